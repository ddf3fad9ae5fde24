//! `solve`, `count` and `check`.

use ninefold_core::{Cell, End, Grid, Limits, Outcome, Solver, Verdict};
use ninefold_harness::{solve_batch_within, within};
use ninefold_solve::{Auto, Bitmask, solver_named};
use pyo3::prelude::*;

use crate::column::Column;
use crate::encoding::Role;
use crate::job::{Answers, Effort, Job, Pen, Status};
use crate::value_error;

/// A wrong answer is compared with this many of its puzzle's solutions, at most.
const COMPARED: u64 = 1000;

fn named(name: &str) -> PyResult<&'static dyn Solver> {
    solver_named(name).ok_or_else(|| {
        let names: Vec<_> = ninefold_solve::registry().iter().map(|it| it.solver.name()).collect();
        value_error(format!("{name:?} is not a solver; they are auto, {}", names.join(", ")))
    })
}

/// The status of a row, with the cause if its givens clash.
#[inline]
pub fn judge(pen: &mut Pen<'_>, puzzle: &Grid, verdict: Verdict) -> Status {
    if verdict == Verdict::None {
        puzzle.clash().into_iter().for_each(|clash| pen.error(clash));
    }
    verdict.into()
}

/// Grids: the solutions.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    puzzles: &Column,
    solver: &str,
    first: bool,
    effort: Effort,
) -> PyResult<Answers> {
    let solver = named(solver)?;
    Job::new(puzzles, effort).with_grids().run(py, move |batch, pen, limits| {
        let outcomes = solve_batch_within(solver, batch.puzzles(), limits, effort.timeout);
        pen.each(&batch, |pen, at, _| {
            let (puzzle, outcome) = (&batch.puzzles()[at], &outcomes[at]);
            if let Some(solution) = outcome.unique_solution() {
                pen.grid(solution, b'.');
            } else if first && outcome.verdict() == Verdict::Multiple {
                let found =
                    within(effort.timeout, limits, |it| Bitmask.first_solution(puzzle, &it));
                let Some(solution) = found.solution() else { return Status::Unknown };
                pen.grid(solution, b'.');
            }
            judge(pen, puzzle, outcome.verdict())
        });
    })
}

/// Record: the count.
#[pyfunction]
pub fn count(
    py: Python<'_>,
    puzzles: &Column,
    solver: &str,
    limit: u64,
    effort: Effort,
) -> PyResult<Answers> {
    let solver = named(solver)?;
    Job::new(puzzles, effort).with_records(8).run(py, move |batch, pen, limits| {
        // One solution does not tell a status.
        let limits = limits.with_max_solutions(limit.max(2));
        let outcomes = solve_batch_within(solver, batch.puzzles(), &limits, effort.timeout);
        pen.each(&batch, |pen, at, _| {
            if outcomes[at].end() == End::GaveUp {
                return Status::Unknown;
            }
            pen.field(outcomes[at].count().min(limit).to_ne_bytes());
            judge(pen, &batch.puzzles()[at], outcomes[at].verdict())
        });
    })
}

/// Record: whether the answer is valid; the right cells, all cells; the right blanks, all blanks.
#[pyfunction]
pub fn check(
    py: Python<'_>,
    puzzles: &Column,
    answers: Column,
    effort: Effort,
) -> PyResult<Answers> {
    let job = Job::new(puzzles, effort).paired_with(&answers).with_records(10);
    job.run(py, move |batch, pen, limits| {
        let outcomes = solve_batch_within(&Auto, batch.puzzles(), limits, effort.timeout);
        pen.each(&batch, |pen, at, row| {
            let (puzzle, outcome) = (&batch.puzzles()[at], &outcomes[at]);
            let (shape, status) = (puzzle.shape(), outcome.verdict().into());
            let answer = match answers.grid(row.line as usize, Role::Answer) {
                Ok(answer) if answer.shape() == shape => answer,
                other => {
                    pen.error(match other {
                        Ok(answer) => {
                            format!("the answer is {}, but the puzzle is {shape}", answer.shape())
                        }
                        Err(problem) => format!("the answer cannot be read: {problem}"),
                    });
                    Grid::empty(shape)
                }
            };
            let valid = answer.solves(puzzle);
            let truth = match valid {
                true => Some(answer.clone()),
                false => {
                    within(effort.timeout, limits, |it| nearest(puzzle, outcome, &answer, &it))
                }
            };
            if let Some(truth) = truth {
                let (right, kept) = (agreement(&answer, &truth), agreement(&answer, puzzle));
                let (cells, blanks) =
                    (shape.cell_count(), shape.cell_count() - puzzle.clue_count());
                for number in [valid.into(), right, cells, right - kept, blanks] {
                    pen.field((number as u16).to_ne_bytes());
                }
            }
            status
        });
    })
}

/// The cells that hold the same digit in both grids.
fn agreement(a: &Grid, b: &Grid) -> usize {
    a.values().iter().zip(b.values()).filter(|&(a, b)| a == b && *a != 0).count()
}

/// The solution that agrees most with `answer`; among very many, one that agrees well.
fn nearest(puzzle: &Grid, outcome: &Outcome, answer: &Grid, limits: &Limits<'_>) -> Option<Grid> {
    let mut best = outcome.solution()?.clone();
    if outcome.verdict() == Verdict::Unique {
        return Some(best);
    }
    let mut consider = |solution: &Grid| {
        if agreement(answer, solution) > agreement(answer, &best) {
            best = solution.clone();
        }
    };
    if Bitmask.visit(puzzle, &limits.with_max_solutions(COMPARED), &mut consider).end()
        != End::Complete
    {
        keep_what_fits(puzzle, answer, limits).iter().for_each(consider);
    }
    Some(best)
}

/// Takes over each digit of `answer` that leaves the puzzle a solution, the least disputed first.
fn keep_what_fits(puzzle: &Grid, answer: &Grid, limits: &Limits<'_>) -> Option<Grid> {
    let limits = limits.with_max_solutions(1).with_max_guesses(10_000);
    let mut entries: Vec<_> =
        answer.clues().filter(|&(cell, _)| puzzle.get(cell).is_none()).collect();
    entries.sort_by_cached_key(|&(cell, digit)| {
        puzzle.shape().peers(cell).filter(|&peer: &Cell| answer.get(peer) == Some(digit)).count()
    });
    let (mut kept, mut solution) = (puzzle.clone(), None::<Grid>);
    for (cell, digit) in entries.into_iter().take_while(|_| !limits.stopped()) {
        kept.set(cell, Some(digit));
        if solution.as_ref().is_none_or(|solution| solution.get(cell) != Some(digit)) {
            match Bitmask.solve(&kept, &limits).solution() {
                Some(found) => solution = Some(found.clone()),
                None => kept.set(cell, None),
            }
        }
    }
    solution
}
