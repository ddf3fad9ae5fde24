//! The commands that audit, compare and convert puzzles.

mod auditing;
mod canon;
mod convert;
mod dedupe;
mod equiv;
mod judge;
mod verify;

use super::Status;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Verify(verify::Args),
    Dedupe(dedupe::Args),
    Convert(convert::Args),
    Canon(canon::Args),
    Equiv(equiv::Args),
    Judge(judge::Args),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Verify(args) => args.run(),
            Command::Dedupe(args) => args.run(),
            Command::Convert(args) => args.run(),
            Command::Canon(args) => args.run(),
            Command::Equiv(args) => args.run(),
            Command::Judge(args) => args.run(),
        }
    }
}
