//! What the commands that work through files of puzzles share.

use super::flags::Threads;
use super::input::Input;
use super::lines::Lines;
use super::output::{Finish, OutputFlags};
use super::status::Status;
use crate::bulk::Bulk;
use crate::read::{Batch, Rows};

/// The flags of such a command.
#[derive(clap::Args, Clone)]
pub(super) struct Files {
    #[command(flatten)]
    pub(super) output: OutputFlags,
    #[command(flatten)]
    pub(super) threads: Threads,
    #[command(flatten)]
    pub(super) input: Input,
}

impl Files {
    /// Runs a command that has lines to write for each batch.
    pub(super) fn write_lines(
        &self,
        bulk: Bulk<'_>,
        work: impl Fn(&Batch, &Bulk<'_>) -> Lines + Sync,
    ) -> anyhow::Result<Status> {
        let mut output = self.output.create_list(&self.input.everything())?;
        let take = |lines: Lines| Ok(lines.write_to(&mut output)?);
        let status = stream(bulk, &self.input.rows(), |batch, bulk| work(&batch, bulk), take)?;
        output.finish(status)
    }
}

/// [`Bulk::stream`], which reports each file that cannot be read. Returns the worst status.
pub(super) fn stream<R: Send>(
    bulk: Bulk<'_>,
    rows: &Rows<'_>,
    work: impl Fn(Batch, &Bulk<'_>) -> R + Sync,
    mut take: impl FnMut(R) -> anyhow::Result<Status>,
) -> anyhow::Result<Status> {
    let mut status = Status::Fine;
    bulk.stream(rows, work, |result| {
        status = status.max(result.map_or_else(|it| Ok(Status::of_error(&it)), &mut take)?);
        anyhow::Ok(())
    })
    .map_err(|error| status.keep_in(error))?;
    Ok(status)
}
