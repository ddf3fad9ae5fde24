//! What a setter asks for.

use std::ops::RangeInclusive;

use ninefold_core::{Digit, Grid, Shape};
use ninefold_human::{Level, Score, Technique, hodoku};

use crate::Symmetry;
use crate::hodoku::{Measure, Order};
pub use refusal::Refusal;
use refusal::refuse_if;

mod counts;
mod order;
mod plan;
mod refusal;
mod scores;

/// The puzzles wanted. By default: 9×9, half-turn symmetry, dug until no pair of clues can go.
#[derive(Clone, Debug, Default)]
pub struct Request {
    shape: Option<Shape>,
    symmetry: Option<Symmetry>,
    level: Option<Level>,
    rating: Option<RangeInclusive<Score>>,
    technique: Option<Technique>,
    clues: Option<RangeInclusive<usize>>,
    minimal: bool,
    pattern: Option<Grid>,
    once: bool,
    /// Set with any of the three below.
    measure: Option<Measure>,
    hodoku_level: Option<hodoku::Level>,
    hodoku_score: Option<RangeInclusive<u32>>,
    hodoku_technique: Option<hodoku::Technique>,
}

impl Request {
    /// The default request.
    pub fn new() -> Request {
        Request::default()
    }

    /// The size of the grid.
    pub fn shape(self, shape: Shape) -> Request {
        Request { shape: Some(shape), ..self }
    }

    /// The symmetry of the clues.
    pub fn symmetry(self, symmetry: Symmetry) -> Request {
        Request { symmetry: Some(symmetry), ..self }
    }

    /// The level, with its usual number of clues.
    pub fn level(self, level: Level) -> Request {
        Request { level: Some(level), ..self }
    }

    /// The range of the rating.
    pub fn rating(self, rating: RangeInclusive<Score>) -> Request {
        Request { rating: Some(rating), ..self }
    }

    /// The technique of the hardest step.
    pub fn technique(self, technique: Technique) -> Request {
        Request { technique: Some(technique), ..self }
    }

    /// The level on HoDoKu's scale.
    pub fn hodoku_level(self, level: hodoku::Level) -> Request {
        Request { hodoku_level: Some(level), measure: Some(Order::distance), ..self }
    }

    /// The range of the score on HoDoKu's scale.
    pub fn hodoku_score(self, score: RangeInclusive<u32>) -> Request {
        Request { hodoku_score: Some(score), measure: Some(Order::distance), ..self }
    }

    /// The hardest technique on HoDoKu's scale. One that is off by default is switched on, in its
    /// place in the order.
    pub fn hodoku_technique(self, technique: hodoku::Technique) -> Request {
        Request { hodoku_technique: Some(technique), measure: Some(Order::distance), ..self }
    }

    /// Whether the puzzle is to teach its technique, on either scale: it takes one step of that and
    /// otherwise singles, and easier techniques cannot finish it. The easier ones are those that
    /// the scale tries earlier, and those of a lower level.
    pub fn once(self, once: bool) -> Request {
        Request { once, ..self }
    }

    /// The range of the number of clues.
    pub fn clues(self, clues: RangeInclusive<usize>) -> Request {
        Request { clues: Some(clues), ..self }
    }

    /// Whether to leave no clue, or symmetric group of clues, that could go.
    pub fn minimal(self, minimal: bool) -> Request {
        Request { minimal, ..self }
    }

    /// Puts the clues exactly where `pattern` has its own. Its digits do not matter.
    pub fn pattern(self, pattern: Grid) -> Request {
        Request { pattern: Some(pattern), ..self }
    }

    /// Like [`pattern`](Self::pattern), from a character for each cell: `.`, `0`, `_` or `-` for a
    /// blank, and a letter, a digit, `#` or `*` for a clue. Spaces and rules are passed over.
    pub fn mask(self, mask: &str) -> Result<Request, Refusal> {
        let is_rule = |line: &&str| {
            line.contains("--") && line.chars().all(|symbol| "-+|= ".contains(symbol))
        };
        let symbols = mask.split(['\n', '\r']).filter(|line| !is_rule(line)).flat_map(str::chars);
        let symbols: Vec<char> =
            symbols.filter(|&s| !s.is_whitespace() && !"|,\u{feff}".contains(s)).collect();
        let Some(shape) = Shape::of_cell_count(symbols.len()) else {
            return Err(Refusal(format!("the pattern has {} cells; 9x9 has 81", symbols.len())));
        };
        let mut pattern = Grid::empty(shape);
        for (cell, symbol) in
            shape.cells().zip(symbols).filter(|&(_, symbol)| !".0_-".contains(symbol))
        {
            let is_clue = symbol.is_ascii_alphanumeric() || "#*".contains(symbol);
            refuse_if!(
                !is_clue,
                "the pattern has {symbol:?}; write x for a clue and . for a blank"
            );
            pattern.set(cell, Digit::new(1));
        }
        Ok(self.pattern(pattern))
    }
}
