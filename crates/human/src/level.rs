//! The four levels, which follow from the techniques that suffice.

use std::fmt;
use std::str::FromStr;

use ninefold_core::{Grid, Shape};

use crate::reach::{Basics, Reach};
use crate::{ParseError, any_shape, classic};

/// How hard a puzzle is, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Singles suffice, and at least 44% of the cells are given: 36 at 9×9.
    Easy,
    /// Singles suffice, with fewer givens.
    Medium,
    /// Pairs, triples, pointing and claiming suffice.
    Hard,
    /// The puzzle needs more than those.
    Expert,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Expert];

    /// `easy`, `medium`, `hard` or `expert`.
    pub const fn name(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Hard => "hard",
            Level::Expert => "expert",
        }
    }

    /// The fewest givens that an easy puzzle has.
    #[doc(hidden)]
    pub fn easy_givens(shape: Shape) -> usize {
        (shape.cell_count() * 44).div_ceil(100)
    }

    pub(crate) fn of(puzzle: &Grid, reach: Reach) -> Level {
        let generous = puzzle.clue_count() >= Level::easy_givens(puzzle.shape());
        match reach {
            Reach::Singles if generous => Level::Easy,
            Reach::Singles => Level::Medium,
            Reach::Basics => Level::Hard,
            Reach::Stuck => Level::Expert,
        }
    }
}

/// The level of a puzzle of any shape.
///
/// No technique here assumes uniqueness, so a level below `Expert` also proves that the puzzle
/// has exactly one solution. A puzzle with none or several comes out as `Expert`.
pub fn level(puzzle: &Grid) -> Level {
    let reach = match puzzle.as_classic() {
        Some(values) => classic::Board::new(values).map(|mut board| board.run()),
        None => any_shape::Board::new(puzzle).map(|mut board| board.run()),
    };
    Level::of(puzzle, reach.unwrap_or(Reach::Stuck))
}

/// A 9×9 puzzle with every digit that singles give. Any other grid comes back as it is.
#[doc(hidden)]
pub fn after_singles(puzzle: &Grid) -> Grid {
    let Some(mut board) = puzzle.as_classic().and_then(classic::Board::new) else {
        return puzzle.clone();
    };
    board.place_singles();
    board.grid()
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Level, ParseError> {
        let level = Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(text));
        level.ok_or_else(|| ParseError::new(text, "a level: easy, medium, hard or expert"))
    }
}
