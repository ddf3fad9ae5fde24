//! `solve`.

use ninefold_core::{Grid, Limits, Outcome, Solver, Verdict};
use ninefold_corpus::Batch;
use ninefold_harness::{map_each, solve_batch_within, within};
use ninefold_solve::Bitmask;
use serde::Serialize;

use crate::cli::Status;
use crate::cli::bulk::Bulk;
use crate::cli::flags::{Timeout, solver_parser};
use crate::cli::lines::{Lines, Text};

/// Print each puzzle's solution, or `none`, `multiple`, `unknown` or `invalid`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold solve puzzles.txt -o solutions.txt")]
pub(in crate::cli) struct Args {
    /// The solver; `auto` picks the fastest for the input
    #[arg(long, default_value = "auto", value_parser = solver_parser())]
    solver: &'static dyn Solver,
    /// Print the lexicographically first solution, unique or not
    #[arg(long)]
    first: bool,
    /// Draw the grids
    #[arg(long, conflicts_with = "json")]
    pretty: bool,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    bulk: Bulk,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: Text<&'a Grid>,
    status: &'a str,
    solution: Option<Text<&'a Grid>>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        self.bulk.write_lines(|batch| self.answer(batch))
    }

    fn answer(&self, batch: &Batch) -> Lines {
        let (puzzles, timeout) = (batch.puzzles(), self.timeout.timeout);
        let outcomes = solve_batch_within(self.solver, puzzles, &Limits::UNIQUE, timeout);
        let mut firsts = self.first_solutions(puzzles, &outcomes).into_iter();
        Lines::for_each_row(batch, self.bulk.output.json, |lines, row, at| {
            let (puzzle, mut verdict) = (&puzzles[at], outcomes[at].verdict());
            let first = (verdict == Verdict::Multiple).then(|| firsts.next()).flatten();
            let solution = first.as_ref().map_or(outcomes[at].unique_solution(), Outcome::solution);
            if solution.is_none() {
                lines.flaw();
                if first.is_some() || verdict == Verdict::Unknown {
                    verdict = Verdict::Unknown;
                    lines.note(batch, row, super::why_unknown(self.solver, puzzle));
                } else if let Some(clash) =
                    (verdict == Verdict::None).then(|| puzzle.clash()).flatten()
                {
                    lines.note(batch, row, clash);
                }
            }
            self.print(lines, puzzle, verdict, solution);
        })
    }

    /// With `--first`, the first solution of each puzzle that has several.
    fn first_solutions(&self, puzzles: &[Grid], outcomes: &[Outcome]) -> Vec<Outcome> {
        if !self.first {
            return Vec::new();
        }
        let several =
            puzzles.iter().zip(outcomes).filter(|(_, o)| o.verdict() == Verdict::Multiple);
        map_each(&several.collect::<Vec<_>>(), |(puzzle, _)| {
            within(self.timeout.timeout, &Limits::FIRST, |limits| {
                Bitmask.first_solution(puzzle, &limits)
            })
        })
    }

    fn print(&self, lines: &mut Lines, puzzle: &Grid, verdict: Verdict, solution: Option<&Grid>) {
        match solution {
            _ if self.bulk.output.json => {
                let (puzzle, solution) = (Text(puzzle), solution.map(Text));
                lines.json(&Json { puzzle, status: verdict.name(), solution });
            }
            Some(solution) if self.pretty => lines.line(format_args!("{solution:#}")),
            Some(solution) => lines.grid(solution),
            None => lines.line(verdict.name()),
        }
    }
}
