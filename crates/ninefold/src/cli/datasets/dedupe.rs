//! `dedupe`.

use std::io::Write;

use ninefold_audit::{Findings, Kind, Location, Split};
use ninefold_core::Grid;
use serde::Serialize;

use super::auditing::{Session, copy_rows, say_findings};
use crate::cli::Status;
use crate::cli::bulk::Bulk;
use crate::cli::lines::Text;
use crate::cli::output::Output;
use crate::cli::status::say;

/// Keep the first of each class of equivalent puzzles, with its row unchanged
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold dedupe puzzles.csv -o distinct.csv")]
pub(in crate::cli) struct Args {
    /// Drop exact copies only, and keep puzzles that are merely equivalent
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    bulk: Bulk,
}

#[derive(Serialize)]
struct Json {
    #[serde(flatten)]
    location: Location,
    puzzle: Option<Text<Grid>>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let Bulk { output: flags, threads, input } = &self.bulk;
        let mut output = flags.create(&input.everything())?;
        let mut options = ninefold_audit::Options::default();
        options.copies_only = true;
        options.threads = threads.threads;
        // A row that cannot be read may be anything, so it stays.
        options.allow.push(Kind::Unreadable);
        options.allow.extend(self.exact.then_some(Kind::Equivalent));

        let (sources, reading) = (input.sources(), input.reading.options());
        let (mut session, mut inputs) = (Session::new(&options, false), Vec::new());
        if flags.json {
            session.read(&sources, &reading, Split::Audited)?;
        } else {
            inputs = session.read_to_copy(&sources, &reading)?;
        }
        let (findings, status) = session.finish()?;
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
            copy_rows((&inputs, &reading), (&kept, true), flags.output.as_deref(), &mut output)?;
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
