//! A file's layout, as a value to show the user.

use crate::field::contents::Contents;

/// No file has so many fields that matter, and a message could not list them.
const MAX_LISTED: usize = 32;

/// How a file has been read so far. It is whole once the last row has been read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The column or key that holds the puzzles, in a file that has fields.
    pub puzzle: Option<String>,
    /// The column or key that holds the solutions.
    pub solution: Option<String>,
    /// Each encoding that was inferred from the cells, in words such as `the digits start at 0`.
    pub encodings: Vec<&'static str>,
    /// The fields that hold grids, but were read as neither. They are sought only if solutions are
    /// kept.
    pub unexamined: Vec<String>,
}

impl Layout {
    /// Adds what a further file of the same dataset has shown.
    pub fn merge(&mut self, other: &Layout) {
        self.puzzle = self.puzzle.take().or(other.puzzle.clone());
        self.solution = self.solution.take().or(other.solution.clone());
        other.encodings.iter().for_each(|encoding| self.infer(encoding));
        other.unexamined.iter().for_each(|field| self.pass_over(field));
    }

    pub(crate) fn note(&mut self, row: &Contents) {
        row.encodings.into_iter().flatten().for_each(|encoding| self.infer(encoding));
        if row.has_more {
            self.pass_over("a further grid in the row");
        }
    }

    pub(crate) fn infer(&mut self, encoding: &'static str) {
        if !self.encodings.contains(&encoding) {
            self.encodings.push(encoding);
        }
    }

    pub(crate) fn pass_over(&mut self, field: &str) {
        if self.unexamined.len() < MAX_LISTED && !self.unexamined.iter().any(|it| it == field) {
            self.unexamined.push(field.to_owned());
        }
    }
}
