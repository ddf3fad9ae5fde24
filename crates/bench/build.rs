//! Records the compiler and the commit, which every report names.

use std::env;
use std::process::Command;

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let compiler = env::var("RUSTC").ok().and_then(|rustc| output(&rustc, &["--version"]));
    println!("cargo::rustc-env=NINEFOLD_COMPILER={}", compiler.unwrap_or_default());

    // A debug build is not for measuring, and need not be redone at each commit. A packaged crate
    // may be unpacked inside somebody else's repository, whose commit is not ours.
    let release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    if release
        && output("git", &["ls-files", "--error-unmatch", "build.rs"]).is_some()
        && let Some(commit) = output("git", &["rev-parse", "--short=12", "HEAD"])
        && let Some(log) = output("git", &["rev-parse", "--git-path", "logs/HEAD"])
    {
        println!("cargo::rerun-if-changed={log}");
        println!("cargo::rustc-env=NINEFOLD_COMMIT={commit}");
    }
}
