//! The two scales.

use std::str::FromStr;

/// A catalogue of techniques, with its order of trial and its numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scale {
    /// Sudoku Explainer's: `se`.
    #[default]
    Se,
    /// HoDoKu's: `hodoku`.
    Hodoku,
}

impl FromStr for Scale {
    type Err = String;

    fn from_str(text: &str) -> Result<Scale, String> {
        match text.to_ascii_lowercase().as_str() {
            "se" => Ok(Scale::Se),
            "hodoku" => Ok(Scale::Hodoku),
            _ => Err(format!("{text:?} is not a scale: se or hodoku")),
        }
    }
}
