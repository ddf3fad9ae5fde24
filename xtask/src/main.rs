//! `cargo xtask <command>`: the `ninefold` commands in release mode, and the project's chores.

use std::process::ExitCode;

fn main() -> ExitCode {
    ninefold::cli::run(std::env::args_os()).into()
}
