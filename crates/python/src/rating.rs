//! `rate`.

use ninefold::rating::{Level, RateOptions, Score, Technique, rate_each};
use pyo3::prelude::*;

use crate::answers::Status;
use crate::column::Column;
use crate::job::{Answers, Job};
use crate::signals::Effort;

/// An item's index, or -1 for none.
fn index<T: PartialEq>(all: &[T], item: Option<T>) -> [u8; 1] {
    all.iter().position(|own| Some(own) == item.as_ref()).map_or(-1, |at| at as i8).to_ne_bytes()
}

/// A size with no numbers has NaN for them. Each technique has a field for its steps.
#[pyfunction]
pub fn rate(
    py: Python<'_>,
    puzzles: &Column,
    canonical: bool,
    deep: bool,
    effort: Effort,
) -> PyResult<Answers> {
    let scores = ["rating", "pearl", "diamond"].map(|name| (name, 'f', 8));
    let others = [("level", 'i', 1), ("hardest", 'i', 1), ("complete", 'b', 1)];
    let steps = Technique::ALL.iter().map(|technique| (technique.name(), 'u', 2));
    let job = Job::new(puzzles, effort).with_fields(scores.into_iter().chain(others).chain(steps));
    job.run(py, move |batch, out, bulk| {
        let options = RateOptions::default().with_deep(deep);
        let rated = rate_each(batch.puzzles(), &options, canonical, bulk);
        out.each(&batch, |out, at, _| match &rated[at].rating {
            Err(verdict) => out.verdict(&rated[at].puzzle, *verdict),
            Ok(it) => {
                for score in [it.rating, it.pearl, it.diamond] {
                    out.field(score.map_or(f64::NAN, Score::as_f64).to_ne_bytes());
                }
                out.field(index(&Level::ALL, Some(it.level)));
                out.field(index(Technique::ALL, it.hardest));
                out.field([it.complete.into()]);
                for &technique in Technique::ALL {
                    out.field((it.techniques.get(technique) as u16).to_ne_bytes());
                }
                Status::Unique
            }
        });
    })
}
