//! `dedupe`.

use std::io::Write;

use serde::Serialize;

use super::auditing::{copy_rows, create_copy, open, say_findings};
use crate::Grid;
use crate::audit::{Findings, Kind, Location, Options, audit};
use crate::cli::files::Files;
use crate::cli::lines::Text;
use crate::cli::output::Finish;
use crate::cli::status::{Status, say};
use crate::read::Skipped;
use crate::write::Output;

/// Keep the first of each class of equivalent puzzles, with its row unchanged
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold dedupe puzzles.csv -o distinct.csv")]
pub(in crate::cli) struct Args {
    /// Drop exact copies only, and keep puzzles that are merely equivalent
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    files: Files,
}

#[derive(Serialize)]
struct Json {
    #[serde(flatten)]
    location: Location,
    puzzle: Option<Text<Grid>>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let Files { output: flags, threads, input } = &self.files;
        let mut options = Options::default();
        options.copies_only = true;
        // A row that cannot be read may be anything, so it stays.
        options.allow.push(Kind::Unreadable);
        options.allow.extend(self.exact.then_some(Kind::Equivalent));

        let (reading, mut status) = (input.reading.options(), Status::Fine);
        let (rows, inputs) = match open(&input.sources(), &reading, !flags.json) {
            Ok(opened) => opened,
            Err(error) => return Ok(Status::of_error(&error)),
        };
        let mut output = match flags.json {
            true => flags.create(&input.everything())?,
            false => {
                create_copy(flags.output.as_deref(), (&inputs, &reading), &input.everything())?
            }
        };
        let findings =
            audit(&rows, &[], &options, &threads.bulk(), |it| status.skip(Skipped::File(it)))?;
        say_findings(&findings, |kind| kind == Kind::Unreadable);
        let report = findings.report();
        if !report.complete {
            return Ok(status);
        }
        if report.compared_exactly > 0 && !self.exact {
            say("ninefold: above 9x9, puzzles were compared as exact copies only");
        }
        if flags.json {
            write_json(&findings, &mut output)?;
        } else {
            let kept: Vec<bool> = findings.kept().collect();
            copy_rows((&inputs, &reading), (&kept, true), &mut output)?;
        }
        output.finish(Status::of(report.problems.get(Kind::Unreadable) == 0))
    }
}

fn write_json(findings: &Findings, output: &mut Output) -> anyhow::Result<()> {
    for (location, puzzle) in findings.kept_rows() {
        serde_json::to_writer(&mut *output, &Json { location, puzzle: puzzle.map(Text) })?;
        writeln!(output)?;
    }
    Ok(())
}
