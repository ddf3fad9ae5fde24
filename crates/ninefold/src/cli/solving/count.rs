//! `count`.

use std::io::{self, Write};
use std::sync::OnceLock;

use ninefold_core::{End, Grid, Limits, Solver};
use ninefold_corpus::{Batch, Row};
use ninefold_harness::{solve_batch_within, within};
use ninefold_solve::Bitmask;
use serde::Serialize;

use crate::cli::Status;
use crate::cli::bulk::Bulk;
use crate::cli::flags::{Timeout, solver_parser};
use crate::cli::lines::{Lines, Text};
use crate::cli::output::Output;

/// Print each puzzle's number of solutions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold count --limit 1000 puzzles.txt")]
pub(in crate::cli) struct Args {
    /// Stop at this many solutions, and print `N+`
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Print the solutions in lexicographic order, with an empty line between puzzles
    #[arg(long)]
    all: bool,
    /// The solver; `auto` picks the fastest for the input
    #[arg(long, default_value = "auto", value_parser = solver_parser())]
    solver: &'static dyn Solver,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    bulk: Bulk,
}

#[derive(Serialize)]
struct Count<'a> {
    puzzle: Text<&'a Grid>,
    /// Null if the solver gave up.
    count: Option<u64>,
    complete: bool,
}

#[derive(Serialize)]
struct Solution<'a> {
    puzzle: Text<&'a Grid>,
    solution: Text<&'a Grid>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        if !self.all {
            return self.bulk.write_lines(|batch| self.count(batch));
        }
        super::ensure_ordered(self.solver, "--all")?;
        // One puzzle's solutions may not fit in memory, so the writer finds them as it goes.
        let mut output = self.bulk.output.create(&self.bulk.input.everything())?;
        let mut started = false;
        let list_batch = |batch: Batch| {
            batch.rows().try_fold(Status::Fine, |status, row| {
                if std::mem::replace(&mut started, true) && !self.bulk.output.json {
                    writeln!(output)?;
                }
                Ok(status.max(self.list(&batch, row, &mut output)?))
            })
        };
        let status = self.bulk.stream(|batch| batch, list_batch)?;
        output.finish(status)
    }

    fn count(&self, batch: &Batch) -> Lines {
        let (puzzles, limits) = (batch.puzzles(), Limits::solutions(self.limit));
        let outcomes = solve_batch_within(self.solver, puzzles, &limits, self.timeout.timeout);
        Lines::for_each_row(batch, self.bulk.output.json, |lines, row, at| {
            let (puzzle, outcome) = (&puzzles[at], &outcomes[at]);
            let count = (outcome.end() != End::GaveUp).then_some(outcome.count());
            let complete = count.is_some_and(|count| count < self.limit);
            match count {
                None => lines.complain(batch, row, super::why_unknown(self.solver, puzzle)),
                Some(0) => {
                    puzzle.clash().into_iter().for_each(|clash| lines.note(batch, row, clash))
                }
                Some(_) => {}
            }
            match count {
                _ if self.bulk.output.json => {
                    lines.json(&Count { puzzle: Text(puzzle), count, complete })
                }
                Some(count) => {
                    lines.line(format_args!("{count}{}", if complete { "" } else { "+" }))
                }
                None => lines.line("unknown"),
            }
        })
    }

    /// Writes the solutions of one row.
    fn list(&self, batch: &Batch, row: Row<'_>, output: &mut Output) -> io::Result<Status> {
        let (mut lines, json) = (Lines::new(), self.bulk.output.json);
        let puzzle = match row.puzzle {
            Ok(at) => &batch.puzzles()[at],
            Err(problem) => {
                lines.invalid(batch, row, problem, json);
                return lines.write_to(output);
            }
        };
        let failure = OnceLock::new();
        let mut print = |solution: &Grid| {
            match json {
                true => lines.json(&Solution { puzzle: Text(puzzle), solution: Text(solution) }),
                false => lines.grid(solution),
            }
            if let Err(error) = output.write_all(&std::mem::take(&mut lines.text)) {
                failure.get_or_init(|| error);
            }
        };
        let failed = || failure.get().is_some();
        let limits = Limits::solutions(self.limit).with_stop(&failed);
        let outcome = within(self.timeout.timeout, &limits, |limits| {
            Bitmask.visit_in_order(puzzle, &limits, &mut print)
        });
        failure.into_inner().map_or(Ok(()), Err)?;
        match outcome.end() {
            End::GaveUp => lines.complain(batch, row, super::why_unknown(&Bitmask, puzzle)),
            End::LimitReached => lines.note(batch, row, "stopped at --limit; there may be more"),
            _ => {}
        }
        lines.write_to(output)
    }
}
