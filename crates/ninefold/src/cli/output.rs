//! Where a command's results go.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::status::{Status, say};
use crate::read::{Format, Source};
use crate::write::{Output, extensions_of};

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
    /// Opens the output for a report.
    pub(super) fn create(&self, inputs: &[Source]) -> anyhow::Result<Output> {
        self.create_as(inputs, "plain text, unless --json is given", "")
    }

    /// Opens the output for a value a line, which is a table of one column too.
    pub(super) fn create_list(&self, inputs: &[Source]) -> anyhow::Result<Output> {
        self.create_as(
            inputs,
            "lines of text; `convert` writes other formats",
            extensions_of(Format::Line),
        )
    }

    /// Opens the output for JSON if that is asked for, and else for `content`.
    pub(super) fn create_as(
        &self,
        inputs: &[Source],
        content: &str,
        extensions: &str,
    ) -> anyhow::Result<Output> {
        let (content, extensions) =
            if self.json { ("JSON", extensions_of(Format::Jsonl)) } else { (content, extensions) };
        Ok(Output::create_as(self.output.as_deref(), inputs, content, extensions)?)
    }
}

/// How a command ends an output.
pub(super) trait Finish {
    /// Writes a report as one JSON document.
    fn write_json(&mut self, report: &impl Serialize) -> anyhow::Result<()>;

    /// Puts the file in place, unless the command failed or a file was cut short: a partial result replaces nothing.
    /// Returns `status`.
    fn finish(self, status: Status) -> anyhow::Result<Status>;
}

impl Finish for Output {
    fn write_json(&mut self, report: &impl Serialize) -> anyhow::Result<()> {
        serde_json::to_writer_pretty(&mut *self, report)?;
        Ok(writeln!(self)?)
    }

    fn finish(self, status: Status) -> anyhow::Result<Status> {
        match (status, self.pending()) {
            (Status::Partial, Some(name)) => say(format_args!(
                "ninefold: {name} is not written, since an input was not read to its end"
            )),
            (Status::Failed, Some(_)) => {}
            _ => self.commit()?,
        }
        Ok(status)
    }
}
