//! `rate`.

use std::fmt::Display;
use std::io::Write;

use serde::Serialize;

use crate::bulk::Bulk;
use crate::cli::files::{Files, stream};
use crate::cli::flags::Effort;
use crate::cli::lines::Lines;
use crate::cli::output::Finish;
use crate::cli::status::Status;
use crate::hodoku::{self, Scored};
use crate::rating::{RateOptions, Rated, Scale, Summary, rate_each};
use crate::read::Batch;
use crate::{Grid, Verdict};

/// Print each puzzle with its rating, its level and its hardest technique
#[derive(clap::Args)]
#[command(after_help = "A rating that ends in + is a lower bound: the puzzle needs --deep, or a \
longer --timeout. Only 9x9 puzzles have a rating.\n\nExample:\n  ninefold rate --summary puzzles.txt")]
pub(in crate::cli) struct Args {
    /// The scale: se (Sudoku Explainer's) or hodoku
    #[arg(long, default_value = "se")]
    scale: Scale,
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
        let options = RateOptions::default().with_deep(self.effort.deep);
        match self.scale {
            Scale::Se => self.rate(
                |puzzles, bulk| rate_each(puzzles, &options, self.canonical, bulk),
                Rated::verdict,
                Summary::add,
            ),
            Scale::Hodoku => self.rate(
                |puzzles, bulk| hodoku::rate_each(puzzles, self.canonical, bulk),
                Scored::verdict,
                Summary::add_scored,
            ),
        }
    }

    fn rate<R: Display + Serialize + Send>(
        &self,
        rate: impl Fn(&[Grid], &Bulk<'_>) -> Vec<R> + Sync,
        verdict: fn(&R) -> Verdict,
        count: fn(&mut Summary, &[R], usize),
    ) -> anyhow::Result<Status> {
        let Files { output: flags, threads, input } = &self.files;
        let (mut output, mut summary) = (flags.create(&input.everything())?, Summary::default());
        let work = |batch: Batch, bulk: &Bulk<'_>| {
            let rated = rate(batch.puzzles(), bulk);
            (self.lines(&batch, &rated, verdict), batch.len(), rated)
        };
        let take = |(mut lines, rows, rated): (Lines, usize, Vec<R>)| {
            if self.summary {
                count(&mut summary, &rated, rows - rated.len());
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

    fn lines<R: Display + Serialize>(
        &self,
        batch: &Batch,
        rated: &[R],
        verdict: fn(&R) -> Verdict,
    ) -> Lines {
        Lines::for_each_row(batch, self.files.output.json, |lines, row, at| {
            lines.improper(batch, row, &batch.puzzles()[at], verdict(&rated[at]));
            if !self.summary {
                lines.show(&rated[at], self.files.output.json);
            }
        })
    }
}
