//! The five levels.

use std::fmt;
use std::str::FromStr;

use crate::ParseError;

/// How hard a technique or a puzzle is, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Singles.
    Easy,
    /// Locked candidates, pairs and triples.
    Medium,
    /// Small fish, wings, uniqueness and colours.
    Hard,
    /// Chains, larger finned fish and almost locked sets.
    Unfair,
    /// Forcing chains and beyond, or very many steps.
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: [Level; 5] =
        [Level::Easy, Level::Medium, Level::Hard, Level::Unfair, Level::Extreme];

    /// `easy`, `medium`, `hard`, `unfair` or `extreme`.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "unfair", "extreme"][self as usize]
    }

    /// The least level of a puzzle with this score.
    pub const fn of_score(score: u32) -> Level {
        match score {
            0..=800 => Level::Easy,
            801..=1000 => Level::Medium,
            1001..=1600 => Level::Hard,
            1601..=1800 => Level::Unfair,
            _ => Level::Extreme,
        }
    }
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
        let expected = "a level of HoDoKu's scale: easy, medium, hard, unfair or extreme";
        level.ok_or_else(|| ParseError::new(text, expected))
    }
}
