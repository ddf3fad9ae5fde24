//! `inspect`.

use std::fmt;

use ninefold_core::{Cell, Grid, Limits, Verdict};
use ninefold_corpus::Batch;
use ninefold_generate::{Symmetry, differing_cells, minimize, needless_clues};
use ninefold_harness::{map_each, within};
use ninefold_human::{RateOptions, Rating};
use ninefold_solve::prove_and_rate;
use serde::Serialize;

use crate::cli::Status;
use crate::cli::bulk::Bulk;
use crate::cli::flags::Timeout;
use crate::cli::lines::{Lines, Text};
use crate::cli::rating::Rated;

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
    bulk: Bulk,
}

struct Inspection {
    puzzle: Grid,
    rating: Result<Rating, Verdict>,
    /// The needless clues of a proper puzzle, or the differing cells of one with several solutions.
    /// None if it has no solution, or time ran out.
    cells: Option<Vec<Cell>>,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    rated: Rated<'a>,
    clues: usize,
    symmetries: Vec<&'static str>,
    needless: Option<Vec<String>>,
    differing: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Minimized<'a> {
    puzzle: Text<&'a Grid>,
    status: &'a str,
    minimized: Option<Text<&'a Grid>>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        self.bulk.write_lines(|batch| {
            if self.minimize { self.minimized(batch) } else { self.inspected(batch) }
        })
    }

    fn each<R: Send>(&self, batch: &Batch, work: fn(&Grid, Limits<'_>) -> R) -> Vec<R> {
        map_each(batch.puzzles(), |puzzle| {
            within(self.timeout.timeout, &Limits::UNIQUE, |limits| work(puzzle, limits))
        })
    }

    fn inspected(&self, batch: &Batch) -> Lines {
        let inspections = self.each(batch, Inspection::new);
        Lines::for_each_row(batch, self.bulk.output.json, |lines, row, at| {
            let inspection = &inspections[at];
            if let Err(verdict) = inspection.rating {
                lines.improper(batch, row, &inspection.puzzle, verdict);
            }
            if self.bulk.output.json {
                lines.json(&inspection.json())
            } else {
                lines.line(inspection)
            }
        })
    }

    fn minimized(&self, batch: &Batch) -> Lines {
        let results = self.each(batch, |puzzle, limits| minimize(puzzle, &limits));
        Lines::for_each_row(batch, self.bulk.output.json, |lines, row, at| {
            let (puzzle, result) = (&batch.puzzles()[at], results[at].as_ref());
            let verdict = result.err().copied().unwrap_or(Verdict::Unique);
            lines.improper(batch, row, puzzle, verdict);
            match result {
                _ if self.bulk.output.json => {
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

impl Inspection {
    fn new(puzzle: &Grid, limits: Limits<'_>) -> Inspection {
        let rating = prove_and_rate(puzzle, &RateOptions::default().with_limits(limits));
        let cells = match rating {
            Ok(_) => needless_clues(puzzle, &limits),
            Err(Verdict::Multiple) => differing_cells(puzzle, &limits),
            Err(_) => None,
        };
        Inspection { puzzle: puzzle.clone(), rating, cells }
    }

    fn symmetries(&self) -> Vec<&'static str> {
        let held =
            Symmetry::ALL.iter().filter(|&&s| s != Symmetry::None && s.holds_for(&self.puzzle));
        held.map(|symmetry| symmetry.name()).collect()
    }

    fn cell_names(&self) -> Option<Vec<String>> {
        Some(self.cells.as_ref()?.iter().map(|&cell| self.puzzle.shape().cell_name(cell)).collect())
    }

    fn json(&self) -> Json<'_> {
        Json {
            rated: Rated::new(&self.puzzle, &self.rating),
            clues: self.puzzle.clue_count(),
            symmetries: self.symmetries(),
            needless: self.cell_names().filter(|_| self.rating.is_ok()),
            differing: self.cell_names().filter(|_| self.rating.is_err()),
        }
    }
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let or_none = |words: String| if words.is_empty() { "none".to_owned() } else { words };
        let cells =
            self.cell_names().map_or("unknown".to_owned(), |names| or_none(names.join(" ")));
        writeln!(f, "puzzle     {}", self.puzzle)?;
        writeln!(f, "clues      {}", self.puzzle.clue_count())?;
        writeln!(f, "symmetry   {}", or_none(self.symmetries().join(" ")))?;
        match &self.rating {
            Ok(rating) => {
                let bound = if rating.complete { "" } else { "+" };
                let score =
                    rating.rating.map(|score| format!("{score}{bound} ")).unwrap_or_default();
                let hardest =
                    rating.hardest.map(|hardest| format!(" {hardest}")).unwrap_or_default();
                writeln!(
                    f,
                    "solutions  unique\nrating     {score}{}{hardest}\nneedless   {cells}",
                    rating.level
                )
            }
            Err(Verdict::Multiple) => writeln!(f, "solutions  multiple\ndiffer at  {cells}"),
            Err(verdict) => writeln!(f, "solutions  {}", verdict.name()),
        }
    }
}
