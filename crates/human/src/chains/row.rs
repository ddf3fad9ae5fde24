//! The kinds of search for chains.

use crate::Score;

/// A row of the scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Row {
    Simple,
    Nishio,
    Static,
    /// Dynamic chains of a level: 0 is plain, 1 adds patterns, and 2 to 5 add inner chains.
    Dynamic(u8),
}

impl Row {
    pub fn lowest_rating(self) -> Score {
        Score::from_tenths(match self {
            Row::Simple => 65,
            Row::Nishio => 75,
            Row::Static => 80,
            Row::Dynamic(level) => 85 + 5 * level,
        })
    }
}

/// The caller's stop signal ended a search, so what it found may not be the simplest.
pub(crate) struct Stopped;
