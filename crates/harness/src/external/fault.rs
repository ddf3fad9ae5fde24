//! How a program fails.

use std::time::Duration;

/// The ways in which a program can fail as a solver. Each displays as a predicate: "crashed…".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It could not be started.
    #[error("could not be started: {0}")]
    NotStarted(String),
    /// It went quiet for this long.
    #[error("hung: no answer for {0:.1?}")]
    Hung(Duration),
    /// It ended before it had answered everything.
    #[error("crashed or quit early ({0})")]
    Crashed(String),
    /// It printed more than an answer for each puzzle.
    #[error("flooded its output: {0}")]
    Flooded(&'static str),
    /// It printed a line that is no answer.
    #[error("printed nonsense: {line:?} for {puzzle}")]
    Nonsense {
        /// The start of the line.
        line: String,
        /// The puzzle that it stood for.
        puzzle: String,
    },
}
