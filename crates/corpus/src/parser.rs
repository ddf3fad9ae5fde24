//! What every format's parser is given, and where it puts its rows.

use std::collections::VecDeque;
use std::ops::Range;

use ninefold_core::{Grid, Shape};

use crate::error::Fault;
use crate::input::{Input, Place};
use crate::{Batch, Format, Options, Problem};

pub(crate) type Parsed = Result<Grid, Problem>;

/// What a grid in a file is meant to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Puzzle,
    /// A solution has no blanks, so a 0 in it may be a digit.
    Solution,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub options: Options,
    /// What the file's rows are.
    pub role: Role,
}

impl Settings {
    pub fn shape(&self) -> Option<Shape> {
        self.options.shape
    }

    pub fn names_a_column(&self) -> bool {
        self.options.puzzle_column.is_some() || self.options.solution_column.is_some()
    }
}

#[derive(PartialEq)]
pub(crate) enum Step {
    More,
    /// Nothing can be done until more input arrives.
    Starved,
    End,
}

pub(crate) trait Parser: Send {
    /// Makes some progress with the input that has arrived.
    fn step(&mut self, input: &mut Input, sink: &mut Sink) -> Result<Step, Fault>;

    fn format(&self) -> Format;

    /// Hands over a row that was held back to see what follows, since the reader is about to wait.
    fn release(&mut self, _: &mut Sink) {}

    /// The rows read and the rows in all, if the parser reads the file out of order.
    fn progress(&self) -> Option<(u64, u64)> {
        None
    }
}

/// Collects a batch. Rows past its size wait for the next.
pub(crate) struct Sink {
    pub batch: Batch,
    /// Each row's bytes, if originals are kept.
    pub spans: Vec<Range<u64>>,
    pub rows_seen: u64,
    room: usize,
    surplus: VecDeque<(Place, Parsed, Option<Parsed>)>,
    keep_solutions: bool,
    keep_spans: bool,
}

impl Sink {
    pub fn new(name: &str, options: &Options) -> Sink {
        Sink {
            batch: Batch::new(name),
            spans: Vec::new(),
            rows_seen: 0,
            room: 0,
            surplus: VecDeque::new(),
            keep_solutions: options.keep_solutions,
            keep_spans: options.keep_originals,
        }
    }

    pub fn begin(&mut self, max_rows: usize) {
        self.room = max_rows.max(1);
        self.spans.clear();
        for (place, puzzle, solution) in std::mem::take(&mut self.surplus) {
            self.push(place, puzzle, solution);
        }
    }

    pub fn room(&self) -> usize {
        self.room
    }

    #[inline(always)]
    pub fn push(&mut self, place: Place, puzzle: Parsed, solution: Option<Parsed>) {
        if self.room == 0 {
            return self.surplus.push_back((place, puzzle, solution));
        }
        self.room -= 1;
        self.rows_seen += 1;
        if let Some(solution) = solution.filter(|_| self.keep_solutions) {
            self.batch.set_solution(self.batch.len(), solution);
        }
        self.batch.push(place.line, puzzle);
        if self.keep_spans {
            self.spans.push(place.span);
        }
    }

    pub fn reject(&mut self, place: Place, cause: impl std::fmt::Display) {
        self.push(place, Err(Problem::new(cause)), None);
    }
}
