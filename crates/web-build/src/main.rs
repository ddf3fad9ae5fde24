//! `cargo xtask web`: builds the browser game, and serves it or writes it to a directory.

mod engine;
mod serve;
mod site;
mod toolchain;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use crate::site::Site;

/// Builds the browser game and serves it on localhost.
#[derive(Parser)]
#[command(bin_name = "cargo xtask web")]
struct Arguments {
    /// Write the site to this directory and exit
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Serve on this port; 0 takes any free one [default: 8080 if it is free]
    #[arg(long, value_name = "N", conflicts_with = "out")]
    port: Option<u16>,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    let root = root.context("cannot find the workspace")?;
    let site = Site::assemble(&root.join("crates/web/site"), &engine::build(root)?)?;
    match arguments.out {
        Some(directory) => {
            site.write(&directory)?;
            println!("Wrote the game to {}", directory.display());
            Ok(())
        }
        None => serve::serve(&site, arguments.port),
    }
}
