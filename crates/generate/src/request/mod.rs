//! What a setter asks for, and why it may be refused.

use std::fmt;
use std::ops::RangeInclusive;

use ninefold_core::{Cell, Digit, Grid, HouseKind, Shape};
use ninefold_human::{Level, Score, Technique};

use crate::target::Target;
use crate::{Generator, Symmetry};

/// Why no puzzle can meet a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Refusal {}

macro_rules! refuse_if {
    ($condition:expr, $($message:tt)*) => {
        if $condition {
            return Err(Refusal(format!($($message)*)));
        }
    };
}

mod counts;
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

    /// The generator for a seed, unless the request is impossible.
    pub fn generator(&self, seed: u64) -> Result<Generator, Refusal> {
        let shape = self.shape.or(self.pattern.as_ref().map(Grid::shape)).unwrap_or(Shape::CLASSIC);
        refuse_if!(shape.box_height().min(shape.box_width()) < 2, "a {shape} grid makes no puzzle");
        refuse_if!(
            self.minimal && shape.side() > 16,
            "proving a {shape} puzzle minimal takes too long"
        );
        let pattern = self.checked_pattern(shape)?;
        let symmetry =
            if pattern.is_some() { Symmetry::None } else { self.symmetry.unwrap_or_default() };
        let orbits = symmetry.orbits(shape);
        let scores = self.scores(shape)?;
        let (counts, free) = self.counts(shape, &orbits, scores.as_ref())?;
        let exhaustive = pattern.is_none() && (free || self.minimal || self.is_usual_expert());
        let Request { minimal, level, technique, .. } = *self;
        let target = Target {
            shape,
            orbits,
            pattern,
            counts,
            exhaustive,
            minimal,
            level,
            scores,
            technique,
        };
        Ok(Generator { target, seed })
    }

    fn is_usual_expert(&self) -> bool {
        self.level == Some(Level::Expert) && self.clues.is_none()
    }

    fn checked_pattern(&self, shape: Shape) -> Result<Option<Vec<Cell>>, Refusal> {
        let Some(pattern) = &self.pattern else { return Ok(None) };
        refuse_if!(pattern.shape() != shape, "the pattern is {}, not {shape}", pattern.shape());
        if let Some(symmetry) = self.symmetry {
            refuse_if!(
                !symmetry.holds_for(pattern),
                "the pattern does not have {symmetry} symmetry"
            );
        }
        let is_empty = |house: &_| shape.cells_of(*house).all(|cell| pattern.get(cell).is_none());
        let empty: Vec<_> =
            shape.houses().filter(is_empty).filter(|h| h.kind() != HouseKind::Box).collect();
        for &[a, b] in empty.array_windows() {
            let group =
                if a.kind() == HouseKind::Row { shape.box_height() } else { shape.box_width() };
            let alike = a.kind() == b.kind() && a.index() / group == b.index() / group;
            refuse_if!(
                alike,
                "the pattern leaves {a} and {b} empty, so swapping them gives a second solution"
            );
        }
        Ok(Some(pattern.clues().map(|(cell, _)| cell).collect()))
    }
}
