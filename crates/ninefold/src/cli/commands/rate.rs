//! `rate`.

use std::io::Write;

use crate::bulk::Bulk;
use crate::cli::files::{Files, stream};
use crate::cli::flags::Effort;
use crate::cli::lines::Lines;
use crate::cli::output::Finish;
use crate::cli::status::Status;
use crate::rating::{RateOptions, Rated, Summary, rate_each};
use crate::read::Batch;

/// Print each puzzle with its Sudoku Explainer rating, its level and its hardest technique
#[derive(clap::Args)]
#[command(after_help = "A rating that ends in + is a lower bound: the puzzle needs --deep, or a \
longer --timeout. Only 9x9 puzzles have a rating.\n\nExample:\n  ninefold rate --summary puzzles.txt")]
pub(in crate::cli) struct Args {
    /// Rate the canonical form, so that equivalent puzzles rate alike
    #[arg(long)]
    canonical: bool,
    /// Print a histogram by rating, level and technique instead
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    files: Files,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let Files { output: flags, threads, input } = &self.files;
        let (mut output, mut summary) = (flags.create(&input.everything())?, Summary::default());
        let work = |batch: Batch, bulk: &Bulk<'_>| {
            let options = RateOptions::default().with_deep(self.effort.deep);
            let rated = rate_each(batch.puzzles(), &options, self.canonical, bulk);
            (self.lines(&batch, &rated), batch.len(), rated)
        };
        let take = |(mut lines, rows, rated): (Lines, usize, Vec<Rated>)| {
            if self.summary {
                summary.add(&rated, rows - rated.len());
                lines.text.clear();
            }
            Ok(lines.write_to(&mut output)?)
        };
        let status = stream(threads.within(self.effort.timeout), &input.rows(), work, take)?;
        match (self.summary, flags.json) {
            (true, true) => output.write_json(&summary)?,
            (true, false) => write!(output, "{summary}")?,
            (false, _) => {}
        }
        output.finish(status)
    }

    fn lines(&self, batch: &Batch, rated: &[Rated]) -> Lines {
        Lines::for_each_row(batch, self.files.output.json, |lines, row, at| {
            lines.improper(batch, row, &rated[at].puzzle, rated[at].verdict());
            if !self.summary {
                lines.show(&rated[at], self.files.output.json);
            }
        })
    }
}
