//! The rating commands.

use super::Status;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        match self {}
    }
}
