//! `rate`.

use ninefold_core::Grid;
use ninefold_harness::{map_each, within};
use ninefold_human::{Level, RateOptions, Score, Technique};
use ninefold_solve::prove_and_rate;
use pyo3::prelude::*;

use crate::column::Column;
use crate::job::{Answers, Effort, Job, Status};
use crate::solving::judge;

const ABSENT: u8 = u8::MAX;

fn index<T: PartialEq>(all: &[T], item: Option<T>) -> u8 {
    all.iter().position(|own| Some(own) == item.as_ref()).map_or(ABSENT, |at| at as u8)
}

/// Record: rating, pearl and diamond in tenths; level, hardest, complete; each technique's steps.
#[pyfunction]
pub fn rate(
    py: Python<'_>,
    puzzles: &Column,
    canonical: bool,
    deep: bool,
    effort: Effort,
) -> PyResult<Answers> {
    let job = Job::new(puzzles, effort).with_records(6 + 2 * Technique::ALL.len());
    job.run(py, move |batch, pen, limits| {
        let rate = |puzzle: &Grid| {
            if limits.stopped() {
                return Err(ninefold_core::Verdict::Unknown);
            }
            let canonical = canonical.then(|| ninefold_equiv::canonical(puzzle)).flatten();
            let puzzle = canonical.as_ref().map_or(puzzle, |canonical| &canonical.form);
            within(effort.timeout, limits, |limits| {
                prove_and_rate(puzzle, &RateOptions::default().with_deep(deep).with_limits(limits))
            })
        };
        let ratings = map_each(batch.puzzles(), rate);
        pen.each(&batch, |pen, at, _| match &ratings[at] {
            Err(verdict) => judge(pen, &batch.puzzles()[at], *verdict),
            Ok(it) => {
                pen.field(
                    [it.rating, it.pearl, it.diamond].map(|it| it.map_or(ABSENT, Score::tenths)),
                );
                pen.field([index(&Level::ALL, Some(it.level)), index(Technique::ALL, it.hardest)]);
                pen.field([it.complete.into()]);
                for &technique in Technique::ALL {
                    pen.field((it.techniques.get(technique) as u16).to_ne_bytes());
                }
                Status::Unique
            }
        });
    })
}
