//! Where a command's results go.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::status::Status;
use crate::read::Source;
use crate::write::Output;

/// The flags for a command's results.
#[derive(clap::Args, Clone)]
pub(super) struct OutputFlags {
    /// Write JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Write to this file, which appears only once it is complete
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
}

impl OutputFlags {
    pub(super) fn create(&self, inputs: &[Source]) -> anyhow::Result<Output> {
        Ok(Output::create(self.output.as_deref(), inputs)?)
    }
}

/// How a command ends an output.
pub(super) trait Finish {
    /// Writes a report as one JSON document.
    fn write_json(&mut self, report: &impl Serialize) -> anyhow::Result<()>;

    /// Puts the file in place, unless the command failed: a partial result replaces nothing.
    /// Returns `status`.
    fn finish(self, status: Status) -> anyhow::Result<Status>;
}

impl Finish for Output {
    fn write_json(&mut self, report: &impl Serialize) -> anyhow::Result<()> {
        serde_json::to_writer_pretty(&mut *self, report)?;
        Ok(writeln!(self)?)
    }

    fn finish(mut self, status: Status) -> anyhow::Result<Status> {
        if status == Status::Failed {
            self.flush()?
        } else {
            self.commit()?
        }
        Ok(status)
    }
}
