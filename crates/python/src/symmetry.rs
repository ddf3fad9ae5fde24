//! `canonical`, `equivalent` and the transformations of `augment`.

use ninefold_core::Rng;
use ninefold_equiv::{Equivalence, Transformation, equivalence};
use pyo3::prelude::*;

use crate::column::Column;
use crate::job::{Answers, Effort, Job, Status};

/// Grids: the canonical forms. Record: the automorphisms.
#[pyfunction]
pub fn canonical(py: Python<'_>, puzzles: &Column, effort: Effort) -> PyResult<Answers> {
    Job::new(puzzles, effort).with_grids().with_records(8).run(py, |batch, pen, limits| {
        pen.each(&batch, |pen, at, _| {
            let puzzle = &batch.puzzles()[at];
            if limits.stopped() {
                return Status::Unknown;
            }
            let Some(found) = ninefold_equiv::canonical(puzzle) else {
                let shape = puzzle.shape();
                pen.error(format!(
                    "canonical forms go from 4x4 up to 9x9, and this grid is {shape}"
                ));
                return Status::Unknown;
            };
            pen.grid(&found.form, b'.');
            pen.field(found.automorphisms.to_ne_bytes());
            Status::Ok
        });
    })
}

/// Record: whether the two grids are equivalent.
#[pyfunction]
pub fn equivalent(py: Python<'_>, a: &Column, b: Column, effort: Effort) -> PyResult<Answers> {
    Job::new(a, effort).paired_with(&b).with_records(1).run(py, move |batch, pen, limits| {
        pen.each(&batch, |pen, at, row| match b.puzzle(row.line as usize) {
            _ if limits.stopped() => Status::Unknown,
            Err(problem) => {
                pen.error(problem);
                Status::Invalid
            }
            Ok(other) => match equivalence(&batch.puzzles()[at], &other) {
                Equivalence::Unknown => Status::Unknown,
                found => {
                    pen.field([(found != Equivalence::Different).into()]);
                    Status::Ok
                }
            },
        });
    })
}

/// Grids: each under a transformation that depends only on the seed, its row and its size.
/// Record: the side.
#[pyfunction]
pub fn transform(py: Python<'_>, grids: Column, seed: u64, effort: Effort) -> PyResult<Answers> {
    Job::new(&grids, effort).with_grids().with_records(1).run(py, move |batch, pen, _| {
        pen.each(&batch, |pen, at, row| {
            let (grid, rng) = (&batch.puzzles()[at], &mut Rng::stream(seed, row.line));
            // A model that was trained on zeros for blanks should go on seeing zeros.
            let text = grids.buffers().map_or(&[][..], |it| it.bytes(row.line as usize));
            let blank = if text.contains(&b'0') && !text.contains(&b'.') { b'0' } else { b'.' };
            pen.grid(&Transformation::random(grid.shape(), rng).apply(grid), blank);
            pen.field([grid.shape().side() as u8]);
            Status::Ok
        });
    })
}
