//! `solve`, `count` and `check`.

use ninefold::score::score;
use ninefold::solve::{Solutions, registry, solver_named};
use ninefold::{End, Grid, Solver};
use pyo3::prelude::*;

use crate::answers::Status;
use crate::column::Column;
use crate::encoding::Role;
use crate::errors::value_error;
use crate::job::{Answers, Job};
use crate::signals::Effort;

fn named(name: &str) -> PyResult<&'static dyn Solver> {
    solver_named(name).ok_or_else(|| {
        let names: Vec<_> = registry().iter().map(|it| it.solver.name()).collect();
        value_error(format!("{name:?} is not a solver; they are auto, {}", names.join(", ")))
    })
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
    let (solver, solve) =
        (named(solver)?, if first { Solutions::first } else { Solutions::unique });
    Job::new(puzzles, effort).with_grids().run(py, move |batch, out, bulk| {
        let solutions = solve(solver, batch.puzzles(), bulk);
        out.each(&batch, |out, at, _| {
            solutions.get(at).inspect(|solution| out.grid(solution, b'.'));
            out.verdict(&batch.puzzles()[at], solutions.verdict(at))
        });
    })
}

#[pyfunction]
pub fn count(
    py: Python<'_>,
    puzzles: &Column,
    solver: &str,
    limit: u64,
    effort: Effort,
) -> PyResult<Answers> {
    let solver = named(solver)?;
    Job::new(puzzles, effort).with_fields([("count", 'i', 8)]).run(py, move |batch, out, bulk| {
        // One solution does not tell a status.
        let outcomes = bulk.solve(solver, batch.puzzles(), limit.max(2));
        out.each(&batch, |out, at, _| {
            if outcomes[at].end() == End::GaveUp {
                return Status::Unknown;
            }
            out.field(outcomes[at].count().min(limit).to_ne_bytes());
            out.verdict(&batch.puzzles()[at], outcomes[at].verdict())
        });
    })
}

#[pyfunction]
pub fn check(
    py: Python<'_>,
    puzzles: &Column,
    answers: Column,
    effort: Effort,
) -> PyResult<Answers> {
    let fields =
        [("marked", 'b', 1), ("valid", 'b', 1), ("accuracy", 'f', 8), ("blank_accuracy", 'f', 8)];
    let job = Job::new(puzzles, effort).paired_with(&answers).with_fields(fields);
    job.run(py, move |batch, out, bulk| {
        // An answer that does not fit its puzzle is marked as an empty one.
        let read = |(line, puzzle): (u64, &Grid)| {
            let shape = puzzle.shape();
            let cause = match answers.grid(line as usize, Role::Answer) {
                Ok(answer) if answer.shape() == shape => return (answer, None),
                Ok(answer) => {
                    format!("the answer is {}, but the puzzle is {shape}", answer.shape())
                }
                Err(problem) => format!("the answer cannot be read: {problem}"),
            };
            (Grid::empty(shape), Some(cause))
        };
        let lines = batch.rows().filter(|row| row.puzzle.is_ok()).map(|row| row.line);
        let (answers, causes): (Vec<_>, Vec<_>) = lines.zip(batch.puzzles()).map(read).unzip();
        let marks = score(batch.puzzles(), &answers, bulk);
        out.each(&batch, |out, at, _| {
            causes[at].iter().for_each(|cause| out.error(cause));
            let (verdict, mark) = marks[at];
            if let Some(mark) = mark {
                out.field([true, mark.valid].map(u8::from));
                out.field(mark.accuracy.to_ne_bytes());
                out.field(mark.blank_accuracy.to_ne_bytes());
            }
            verdict.into()
        });
    })
}
