//! The command line. It only translates arguments and results.

mod commands;
mod files;
mod flags;
mod input;
mod lines;
mod output;
mod progress;
mod shards;
mod signals;
mod status;

use std::ffi::OsString;

use anyhow::Context;
use clap::{CommandFactory, Parser};

use self::commands::Command;
pub use self::status::Status;
use self::status::closed_pipe;
use crate::InstructionSet;

/// A Sudoku engine for people who work with puzzles in bulk.
#[derive(Parser)]
#[command(name = "ninefold", bin_name = "ninefold", version, max_term_width = 100)]
#[command(after_help = "Exit status: 0 all is well, 1 something is wrong with the input, \
2 the command could not run.\n\nExample:\n  ninefold solve puzzles.txt")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

impl Cli {
    /// Runs the command, and reports on standard error why it could not, if so.
    fn run(self) -> Status {
        self.try_run().unwrap_or_else(|error| {
            if let Some(status) = closed_pipe(&error) {
                return status;
            }
            status::say(format_args!("ninefold: {error:#}"));
            Status::Failed
        })
    }

    fn try_run(self) -> anyhow::Result<Status> {
        InstructionSet::cap_from_env().context("NINEFOLD_SIMD")?;
        self.command.run(Cli::command)
    }
}

/// Runs a command line, whose first word is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> Status {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    if let Err(error) = shards::check(&arguments) {
        status::say(format_args!("ninefold: {error}"));
        return Status::Failed;
    }
    match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.run(),
        Err(error) => {
            // With nowhere to print to, the status still tells.
            let _ = error.print();
            if error.use_stderr() { Status::Failed } else { Status::Fine }
        }
    }
}
