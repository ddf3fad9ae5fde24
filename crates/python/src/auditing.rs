//! `verify`, and the keys that let a cluster finish one.

use std::hash::Hasher;

use ninefold_audit::{Audit, Examiner, Kind, Options, Split};
use ninefold_core::Grid;
use ninefold_equiv::canonical;
use ninefold_harness::solve_batch_within;
use ninefold_solve::Auto;
use pyo3::prelude::*;
use siphasher::sip128::{Hash128, Hasher128, SipHasher13};

use crate::column::Column;
use crate::encoding::Role;
use crate::job::{Answers, Effort, Job, Status, interruptible, ranges};

/// A row, the index of its kind of problem, the cause, and the row that it matches.
type Finding = (u64, u8, String, Option<u64>);

/// Every problem of every row, and the number of shared solutions.
#[pyfunction]
pub fn verify(
    py: Python<'_>,
    puzzles: Column,
    solutions: Option<Column>,
    against: Option<Column>,
    effort: Effort,
) -> PyResult<(Vec<Finding>, u64)> {
    let mut options = Options::default();
    (options.threads, options.timeout) = (effort.threads, effort.timeout);
    interruptible(py, move |limits| {
        let (examiner, mut audit) =
            (Examiner::new(&options, against.is_some()), Audit::new(&options));
        let sides = [
            (Some(&puzzles), solutions.as_ref(), "puzzles", Split::Audited),
            (against.as_ref(), None, "against", Split::Against),
        ];
        for (column, solutions, name, split) in sides {
            let Some(column) = column else { continue };
            let examine = |rows: std::ops::Range<usize>| {
                let mut batch = column.batch(name, rows.clone());
                for (at, row) in rows.enumerate() {
                    if let Some(stated) = solutions.and_then(|it| it.get(row, Role::Solution)) {
                        batch.set_solution(at, stated);
                    }
                }
                examiner.examine(&batch, split)
            };
            let rows = ranges(0..column.len(), limits);
            options.pipeline().run(rows, examine, |examined| audit.add(examined))?;
        }
        if limits.stopped() {
            return Ok((Vec::new(), 0));
        }
        let findings = audit.finish()?;
        let index = |kind| Kind::ALL.iter().take_while(|&&own| own != kind).count() as u8;
        let all = findings.select(|_| !limits.stopped());
        let all = all
            .map(|it| (it.location.line, index(it.kind), it.cause, it.matches.map(|it| it.line)));
        Ok((all.collect(), findings.report().shared_solutions))
    })
}

fn digest(grid: &Grid) -> Hash128 {
    let mut hasher = SipHasher13::new();
    hasher.write(grid.values());
    hasher.finish128()
}

/// The digest of the canonical form; above 9×9, of the grid itself, as in an audit.
fn class(grid: &Grid) -> Hash128 {
    digest(canonical(grid).as_ref().map_or(grid, |canonical| &canonical.form))
}

/// Record: 128 bits for the puzzle's class, 64 for the puzzle itself and, if asked for, 128 for the
/// class of its only solution.
#[pyfunction]
pub fn keys(
    py: Python<'_>,
    puzzles: &Column,
    with_solutions: bool,
    effort: Effort,
) -> PyResult<Answers> {
    Job::new(puzzles, effort).with_records(40).run(py, move |batch, pen, limits| {
        let solved = if with_solutions { batch.puzzles() } else { &[] };
        let outcomes = solve_batch_within(&Auto, solved, limits, effort.timeout);
        pen.each(&batch, |pen, at, _| {
            let puzzle = &batch.puzzles()[at];
            pen.field(class(puzzle).as_bytes());
            pen.field(digest(puzzle).h1.to_le_bytes());
            // Any two splits share the two solved 4×4 grids, so an audit leaves them out.
            let solution = outcomes.get(at).and_then(|outcome| outcome.unique_solution());
            let Some(solution) = solution.filter(|it| it.shape().side() > 4) else {
                return Status::Ok;
            };
            pen.field(class(solution).as_bytes());
            Status::Unique
        });
    })
}
