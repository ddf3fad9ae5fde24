//! Numbers on the Sudoku Explainer scale.

use std::fmt;
use std::str::FromStr;

use crate::ParseError;

/// A number on the Sudoku Explainer scale, held exactly in tenths. It reads and writes as `7.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u8);

impl Score {
    /// The score of this many tenths: 72 is 7.2.
    pub const fn from_tenths(tenths: u8) -> Score {
        Score(tenths)
    }

    /// The score in tenths.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The nearest floating-point number, which prints with one decimal.
    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for Score {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Score, ParseError> {
        let (whole, decimals) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let tenths = match *decimals.trim_end_matches('0').as_bytes() {
            [] => Some(0),
            [tenth @ b'0'..=b'9'] => Some(tenth - b'0'),
            _ => None,
        };
        let score = || whole.parse::<u8>().ok()?.checked_mul(10)?.checked_add(tenths?);
        score().map(Score).ok_or_else(|| {
            ParseError::new(text, "a rating from 0 to 25.5 with at most one decimal, such as 7.2")
        })
    }
}
