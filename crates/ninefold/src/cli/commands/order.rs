//! The flags that say which puzzles to generate.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Context;

use crate::Shape;
use crate::cli::flags::parse_size;
use crate::cli::input::read_text;
use crate::generate::{Request, Symmetry, clue_range, rating_range};
use crate::rating::{Level, Score, Technique};

/// No drawing of a 25×25 mask comes near this many bytes.
const LARGEST_MASK: u64 = 1 << 16;

#[derive(clap::Args)]
pub(super) struct Order {
    /// easy, medium, hard or expert
    #[arg(long)]
    level: Option<Level>,
    /// The Sudoku Explainer rating, such as 7.0..7.5, 9.0.. or 4.2
    #[arg(long, value_name = "LOW..HIGH", value_parser = rating_range)]
    rating: Option<RangeInclusive<Score>>,
    /// The technique of the hardest step, such as x-wing
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,
    /// The number of clues, such as 24..28, ..22 or 30
    #[arg(long, value_name = "LOW..HIGH", value_parser = clue_range)]
    clues: Option<RangeInclusive<usize>>,
    /// none, half-turn, quarter-turn, horizontal, vertical, diagonal, anti-diagonal or full
    /// [default: half-turn]
    #[arg(long)]
    symmetry: Option<Symmetry>,
    /// Leave no clue, or symmetric group of clues, that could go
    #[arg(long)]
    minimal: bool,
    /// Where the clues go: `x` for a clue and `.` for a blank, typed or in a file
    #[arg(long, value_name = "MASK", allow_hyphen_values = true)]
    pub(super) pattern: Option<PathBuf>,
    /// The side of the grid: 4, 6, 9, 12, 16 or 25 [default: 9]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    size: Option<Shape>,
}

impl Order {
    pub(super) fn request(&self) -> anyhow::Result<Request> {
        let request = Request::new().minimal(self.minimal);
        let request = self.level.into_iter().fold(request, Request::level);
        let request = self.rating.clone().into_iter().fold(request, Request::rating);
        let request = self.technique.into_iter().fold(request, Request::technique);
        let request = self.clues.clone().into_iter().fold(request, Request::clues);
        let request = self.symmetry.into_iter().fold(request, Request::symmetry);
        let request = self.size.into_iter().fold(request, Request::shape);
        match &self.pattern {
            Some(path) if path.exists() => {
                let masked =
                    read_text(path, LARGEST_MASK).and_then(|mask| Ok(request.mask(&mask)?));
                masked.with_context(|| path.display().to_string())
            }
            Some(mask) => request
                .mask(&mask.to_string_lossy())
                .context("--pattern is neither a file nor a mask"),
            None => Ok(request),
        }
    }
}
