//! `explain`.

mod account;
mod json;
mod page;
mod positions;
mod text;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use ninefold_core::{Grid, Solver};
use ninefold_harness::map_each;
use ninefold_solve::Bitmask;

use self::account::{Account, Ending};
use self::page::Page;
use self::positions::{Chunk, Positions};
use super::Effort;
use crate::cli::Status;
use crate::cli::bulk::Bulk;
use crate::cli::input::Source;
use crate::cli::lines::Lines;
use crate::cli::output::Output;

/// Explain a puzzle's steps in words, from the start or from a position with pencil marks
#[derive(clap::Args)]
#[command(after_help = "Pencil marks are 729 characters, or a drawn grid of candidates.\n\n\
Examples:\n  ninefold explain puzzle.txt --report steps.html\n  \
ninefold explain --next --puzzle puzzle.txt my-marks.txt")]
pub(in crate::cli) struct Args {
    /// Give one hint
    #[arg(long)]
    next: bool,
    /// The puzzle that the position comes from, or a file that holds it, to check entries against
    #[arg(long, value_name = "PUZZLE")]
    puzzle: Option<PathBuf>,
    /// End with the pencil marks after the steps, and make the rest comments, so that `explain`
    /// can read the output
    #[arg(long, value_name = "FORM", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "grid")]
    marks: Option<Marks>,
    /// Draw every step in an HTML page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    bulk: Bulk,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Marks {
    /// A drawn grid of candidates
    Grid,
    /// 729 characters
    Line,
}

/// The puzzle of `--puzzle`.
struct Origin {
    puzzle: Grid,
    solution: Grid,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let mut inputs = self.bulk.input.everything();
        inputs.extend(self.puzzle.as_deref().map(Source::of));
        let origin = self.origin().context("--puzzle")?;
        let mut output = self.bulk.output.create(&inputs)?;
        let report = self.open_report(&inputs)?;

        let (sources, options) = (self.bulk.input.sources(), self.bulk.input.reading.options());
        let mut positions = Positions::new(&sources, options);
        let (mut page, mut status, mut started) = (Page::default(), Status::Fine, false);
        self.bulk.threads.pipeline().run(
            |rows| positions.next(rows),
            |chunk| chunk.map(|chunk| self.answer(&chunk, origin.as_ref())),
            |answer| {
                status = status.max(match answer {
                    Ok((lines, own_page)) => {
                        page.append(own_page)?;
                        if std::mem::replace(&mut started, true) && !self.bulk.output.json {
                            writeln!(output)?;
                        }
                        lines.write_to(&mut output)?
                    }
                    Err(error) => positions::report(&error),
                });
                anyhow::Ok(())
            },
        )?;
        if let Some(mut report) = report {
            page.write_to(&mut report)?;
            report.finish(status)?;
        }
        output.finish(status)
    }

    fn open_report(&self, inputs: &[Source]) -> anyhow::Result<Option<Output>> {
        let Some(path) = &self.report else { return Ok(None) };
        let words = self.bulk.output.output.clone().unwrap_or("-".into());
        ensure!(
            std::path::absolute(path).ok() != std::path::absolute(words).ok(),
            "--report needs a file of its own, apart from the output"
        );
        Output::create(Some(path), inputs).map(Some)
    }

    fn origin(&self) -> anyhow::Result<Option<Origin>> {
        let Some(path) = &self.puzzle else { return Ok(None) };
        let mut reader = Source::of(path).open(&Default::default())?;
        let batch = reader.next_batch(2)?.context("it holds no puzzle")?;
        if let Some(problem) = batch.rows().find_map(|row| row.puzzle.err()) {
            bail!("{problem}");
        }
        ensure!(batch.len() == 1 && reader.next_batch(1)?.is_none(), "it holds several puzzles");
        let puzzle = batch.puzzles()[0].clone();
        let outcome = self.effort.spend(|options| Bitmask.solve(&puzzle, &options.limits));
        let solution = outcome.unique_solution().cloned();
        let solution = solution.with_context(|| account::improper(outcome.verdict()))?;
        Ok(Some(Origin { puzzle, solution }))
    }

    fn answer(&self, chunk: &Chunk, origin: Option<&Origin>) -> (Lines, Page) {
        let accounts = map_each(&chunk.positions, |position| {
            let most = if self.next { 1 } else { usize::MAX };
            self.effort.spend(|options| Account::new(position, origin, most, options))
        });
        let (batch, json) = (&chunk.batch, self.bulk.output.json);
        let (mut lines, mut page) = (Lines::new(), Page::default());
        for (index, row) in batch.rows().enumerate() {
            if index > 0 && !json {
                lines.line("");
            }
            let account = match row.puzzle {
                Ok(at) => &accounts[at],
                Err(problem) => {
                    lines.invalid(batch, row, problem, json);
                    self.report.iter().for_each(|_| page.add_unreadable(batch, row.line, problem));
                    continue;
                }
            };
            match (&account.ending, account.start.grid().clash()) {
                (Ending::Improper(..), Some(clash)) => lines.complain(batch, row, clash),
                (Ending::Improper(..) | Ending::Foreign | Ending::Mistaken(_), _) => lines.flaw(),
                _ => {}
            }
            match json {
                true => lines.json(&json::Json::new(account)),
                false => lines.line(text::write(account, self.next, self.marks)),
            }
            self.report.iter().for_each(|_| page.add(account));
        }
        (lines, page)
    }
}
