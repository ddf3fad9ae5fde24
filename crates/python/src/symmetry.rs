//! `canonical`, `equivalent` and the transformations of `augment`.

use ninefold::Rng;
use ninefold::equiv::{Equivalence, Transformation, equivalence};
use pyo3::prelude::*;

use crate::answers::Status;
use crate::column::Column;
use crate::job::{Answers, Job};
use crate::signals::Effort;

/// Grids: the canonical forms.
#[pyfunction]
pub fn canonical(py: Python<'_>, puzzles: &Column, effort: Effort) -> PyResult<Answers> {
    Job::new(puzzles, effort).with_grids().with_fields([("automorphisms", 'i', 8)]).run(
        py,
        |batch, out, bulk| {
            out.each(&batch, |out, at, _| {
                let puzzle = &batch.puzzles()[at];
                if bulk.stopped() {
                    return Status::Unknown;
                }
                let Some(found) = ninefold::equiv::canonical(puzzle) else {
                    let shape = puzzle.shape();
                    out.error(format!(
                        "canonical forms go from 4x4 up to 9x9, and this grid is {shape}"
                    ));
                    return Status::Unknown;
                };
                out.grid(&found.form, b'.');
                out.field(found.automorphisms.to_ne_bytes());
                Status::Ok
            });
        },
    )
}

#[pyfunction]
pub fn equivalent(py: Python<'_>, a: &Column, b: Column, effort: Effort) -> PyResult<Answers> {
    Job::new(a, effort).paired_with(&b).with_fields([("equivalent", 'b', 1)]).run(
        py,
        move |batch, out, bulk| {
            out.each(&batch, |out, at, row| match b.puzzle(row.line as usize) {
                _ if bulk.stopped() => Status::Unknown,
                Err(problem) => {
                    out.error(problem);
                    Status::Invalid
                }
                Ok(other) => match equivalence(&batch.puzzles()[at], &other) {
                    Equivalence::Unknown => Status::Unknown,
                    found => {
                        out.field([(found != Equivalence::Different).into()]);
                        Status::Ok
                    }
                },
            });
        },
    )
}

/// Grids: each under a transformation that deoutds only on the seed, its row and its size.
#[pyfunction]
pub fn transform(py: Python<'_>, grids: Column, seed: u64, effort: Effort) -> PyResult<Answers> {
    Job::new(&grids, effort).with_grids().with_fields([("side", 'u', 1)]).run(
        py,
        move |batch, out, _| {
            out.each(&batch, |out, at, row| {
                let (grid, rng) = (&batch.puzzles()[at], &mut Rng::stream(seed, row.line));
                // A model that was trained on zeros for blanks should go on seeing zeros.
                let text = grids.buffers().map_or(&[][..], |it| it.bytes(row.line as usize));
                let blank = if text.contains(&b'0') && !text.contains(&b'.') { b'0' } else { b'.' };
                out.grid(&Transformation::random(grid.shape(), rng).apply(grid), blank);
                out.field([grid.shape().side() as u8]);
                Status::Ok
            });
        },
    )
}
