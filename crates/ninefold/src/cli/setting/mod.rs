//! The commands that make, examine and print puzzles.

mod generate;
mod inspect;
mod order;
mod print;

use super::Status;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Generate(generate::Args),
    Inspect(inspect::Args),
    Print(print::Args),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Generate(args) => args.run(),
            Command::Inspect(args) => args.run(),
            Command::Print(args) => args.run(),
        }
    }
}
