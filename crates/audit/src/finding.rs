//! One problem of one row.

use std::fmt;

use serde::Serialize;

use crate::Kind;

/// A row's place. It displays as `file:line`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The file's name.
    pub file: String,
    /// The line, from 1; in a binary format, the row's number.
    pub line: u64,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// One problem of one row. It displays as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Where the row is.
    #[serde(flatten)]
    pub location: Location,
    /// The kind of problem.
    pub kind: Kind,
    /// The problem in words.
    pub cause: String,
    /// The row's puzzle, if it can be read.
    pub puzzle: Option<String>,
    /// The row that a copy or a leak matches.
    pub matches: Option<Location>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.location, self.cause)
    }
}
