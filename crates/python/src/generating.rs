//! `generate`, in two halves: attempts that can run anywhere, and a sieve that takes them in order.

use std::fmt::Display;
use std::io;
use std::ops::Range;
use std::str::FromStr;

use ninefold_core::Grid;
use ninefold_generate::{Class, Request};
use ninefold_harness::{Pipeline, within};
use pyo3::prelude::*;

use crate::column::{Column, shape_of};
use crate::job::{Effort, interruptible, map_rows, ranges};
use crate::value_error;

/// The puzzles wanted.
#[derive(FromPyObject)]
struct Order {
    level: Option<String>,
    rating: Option<(String, String)>,
    technique: Option<String>,
    clues: Option<(usize, usize)>,
    symmetry: Option<String>,
    minimal: bool,
    pattern: Option<String>,
    size: Option<usize>,
    seed: u64,
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

fn set<T: FromStr<Err: Display>>(
    request: Request,
    text: Option<String>,
    setter: fn(Request, T) -> Request,
) -> PyResult<Request> {
    Ok(text.as_deref().map(parse).transpose()?.into_iter().fold(request, setter))
}

/// An order that can be met.
#[pyclass(frozen, module = "ninefold._native")]
pub struct Generator(ninefold_generate::Generator);

#[pymethods]
impl Generator {
    #[new]
    fn new(order: Order) -> PyResult<Generator> {
        let mut request = set(Request::new().minimal(order.minimal), order.level, Request::level)?;
        request = set(request, order.technique, Request::technique)?;
        request = set(request, order.symmetry, Request::symmetry)?;
        request = shape_of(order.size)?.into_iter().fold(request, Request::shape);
        if let Some((low, high)) = order.rating {
            request = request.rating(parse(&low)?..=parse(&high)?);
        }
        if let Some((low, high)) = order.clues {
            request = request.clues(low..=high);
        }
        if let Some(mask) = order.pattern {
            request = request.mask(&mask).map_err(value_error)?;
        }
        request.generator(order.seed).map(Generator).map_err(value_error)
    }

    /// Each attempt's puzzle, if it found one. A timeout leaves only the start of the range.
    fn attempts(
        &self,
        py: Python<'_>,
        start: usize,
        stop: usize,
        effort: Effort,
    ) -> PyResult<Vec<Option<String>>> {
        let generator = self.0.clone();
        interruptible(py, move |limits| {
            within(effort.timeout, limits, |limits| {
                let work = |range: Range<usize>| {
                    let made = generator.attempts(range.start as u64..range.end as u64, &limits);
                    let lines = made.into_iter().map(|made| Some(made?.puzzle.to_string()));
                    (range.start, lines.collect::<Vec<_>>())
                };
                let mut all = Vec::new();
                let write = |(first, lines)| {
                    // Nothing after a gap is kept, so a run cut short is the start of the full one.
                    if first == start + all.len() {
                        all.extend(lines);
                    }
                    io::Result::Ok(())
                };
                Pipeline::new(effort.threads).run(ranges(start..stop, &limits), work, write)?;
                Ok(all)
            })
        })
    }
}

/// The classes of puzzle that a run must not bring again.
#[pyclass(module = "ninefold._native")]
pub struct Sieve(ninefold_generate::Sieve);

#[pymethods]
impl Sieve {
    #[new]
    fn new(generator: &Generator, repeats_allowed: bool) -> Sieve {
        Sieve(ninefold_generate::Sieve::new(generator.0.shape(), repeats_allowed))
    }

    /// Keeps out what is equivalent to these puzzles. Each must be readable, or it could leak.
    fn exclude(&mut self, py: Python<'_>, puzzles: Column, effort: Effort) -> PyResult<()> {
        let classes = interruptible(py, move |limits| {
            let class = |row| puzzles.puzzle(row).map(|it| Class::of(&it)).map_err(|it| (row, it));
            map_rows(puzzles.len(), effort, limits, class)
        })?;
        for class in classes {
            self.0.exclude(class.map_err(|(row, problem)| {
                value_error(format!(
                    "row {row} of exclude cannot be read, so it could leak: {problem}"
                ))
            })?);
        }
        Ok(())
    }

    /// Up to `most` new puzzles from the next attempts.
    fn admit(
        &mut self,
        py: Python<'_>,
        attempts: Vec<Option<String>>,
        most: usize,
    ) -> PyResult<Vec<String>> {
        py.detach(|| {
            let mut admitted = Vec::new();
            for line in attempts {
                if admitted.len() == most || self.0.has_run_dry() {
                    break;
                }
                let puzzle: Option<Grid> = line.as_deref().map(parse).transpose()?;
                if self.0.admit(puzzle.as_ref().map(Class::of)) {
                    admitted.extend(line);
                }
            }
            Ok(admitted)
        })
    }

    fn has_run_dry(&self) -> bool {
        self.0.has_run_dry()
    }
}
