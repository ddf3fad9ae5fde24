//! `inspect`.

use serde::Serialize;

use crate::bulk::Bulk;
use crate::cli::files::Files;
use crate::cli::flags::Timeout;
use crate::cli::lines::{Lines, Text};
use crate::cli::status::Status;
use crate::generate::minimize;
use crate::inspect::inspect;
use crate::read::Batch;
use crate::{Grid, Verdict};

/// Show a setter's view of each puzzle: clues, symmetry, rating, needless clues, ambiguous cells
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold inspect --minimize draft.sdk")]
pub(in crate::cli) struct Args {
    /// Print each puzzle with no needless clue instead
    #[arg(long)]
    minimize: bool,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    files: Files,
}

#[derive(Serialize)]
struct Minimized<'a> {
    puzzle: Text<&'a Grid>,
    status: &'a str,
    minimized: Option<Text<&'a Grid>>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let answer = if self.minimize { Args::minimized } else { Args::inspected };
        let bulk = self.files.threads.within(self.timeout);
        self.files.write_lines(bulk, |batch, bulk| answer(&self, batch, bulk))
    }

    fn inspected(&self, batch: &Batch, bulk: &Bulk<'_>) -> Lines {
        let inspections = bulk.map(batch.puzzles(), |puzzle, limits| inspect(puzzle, &limits));
        Lines::for_each_row(batch, self.files.output.json, |lines, row, at| {
            lines.improper(batch, row, &batch.puzzles()[at], inspections[at].rated.verdict());
            lines.show(&inspections[at], self.files.output.json);
        })
    }

    fn minimized(&self, batch: &Batch, bulk: &Bulk<'_>) -> Lines {
        let results = bulk.map(batch.puzzles(), |puzzle, limits| minimize(puzzle, &limits));
        Lines::for_each_row(batch, self.files.output.json, |lines, row, at| {
            let (puzzle, result) = (&batch.puzzles()[at], results[at].as_ref());
            let verdict = result.err().copied().unwrap_or(Verdict::Unique);
            lines.improper(batch, row, puzzle, verdict);
            match result {
                _ if self.files.output.json => {
                    let minimized = result.ok().map(Text);
                    lines.json(&Minimized {
                        puzzle: Text(puzzle),
                        status: verdict.name(),
                        minimized,
                    });
                }
                Ok(minimized) => lines.grid(minimized),
                Err(verdict) => lines.line(verdict.name()),
            }
        })
    }
}
