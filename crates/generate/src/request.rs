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
        let symbols = mask.lines().filter(|line| !is_rule(line)).flat_map(str::chars);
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

    /// The numbers of clues that will do, and whether nothing limits how far to dig.
    fn counts(
        &self,
        shape: Shape,
        orbits: &[Vec<Cell>],
        scores: Option<&RangeInclusive<Score>>,
    ) -> Result<(Vec<usize>, bool), Refusal> {
        let (cells, fewest) = (shape.cell_count(), fewest_clues(shape));
        let given = self.pattern.as_ref().map(Grid::clue_count);
        let (low, high) = self.clues.clone().map_or((0, cells), RangeInclusive::into_inner);
        refuse_if!(low > high, "the range of clues runs backwards");
        refuse_if!(
            given.is_some_and(|given| given < low || given > high),
            "the pattern has another number of clues"
        );
        let (low, high) = given.map_or((low, high), |given| (given, given));
        refuse_if!(
            high < fewest,
            "no {shape} puzzle with fewer than {fewest} clues has a unique solution"
        );
        refuse_if!(low >= cells, "a {shape} puzzle has fewer than {cells} clues");

        let generous = (cells * 44).div_ceil(100);
        let (low, high) = match self.level {
            Some(Level::Easy) => {
                refuse_if!(
                    self.minimal,
                    "an easy puzzle keeps {generous} clues or more, too many for a minimal one"
                );
                refuse_if!(high < generous, "an easy {shape} puzzle has {generous} clues or more");
                (low.max(generous), high)
            }
            Some(Level::Medium) => {
                refuse_if!(
                    low >= generous,
                    "with {generous} clues or more, a {shape} puzzle of singles is easy, not medium"
                );
                (low, high.min(generous - 1))
            }
            _ => (low, high),
        };
        let mut counts = reachable(orbits);
        counts.retain(|count| (low.max(fewest)..=high.min(cells - 1)).contains(count));
        refuse_if!(
            counts.is_empty(),
            "this symmetry cannot make that number of clues; try --symmetry none"
        );

        let usual = match self.level {
            _ if self.clues.is_some() || given.is_some() => return Ok((counts, false)),
            _ if self.minimal => None,
            // Nothing but full houses takes a nearly full grid.
            _ if scores.is_some_and(|scores| scores.end().tenths() < 12)
                && self.level.is_none_or(|l| l == Level::Easy) =>
            {
                Some(66..=70)
            }
            Some(Level::Easy) if shape == Shape::CLASSIC => Some(37..=38),
            Some(Level::Easy) => Some(generous..=generous + cells / 40),
            _ if shape != Shape::CLASSIC => None,
            Some(Level::Medium) => Some(30..=31),
            Some(Level::Hard) => Some(26..=30),
            Some(Level::Expert) => Some(23..=24),
            None => None,
        };
        let Some(usual) = usual else { return Ok((counts, true)) };
        let gap = |count: usize| count.abs_diff(count.clamp(*usual.start(), *usual.end()));
        let nearest = counts.iter().map(|&count| gap(count)).min();
        counts.retain(|&count| Some(gap(count)) == nearest);
        Ok((counts, false))
    }

    /// The ratings that the rating, the technique and the level all allow.
    fn scores(&self, shape: Shape) -> Result<Option<RangeInclusive<Score>>, Refusal> {
        if shape != Shape::CLASSIC {
            refuse_if!(self.rating.is_some(), "only 9x9 puzzles have a rating; ask for a level");
            refuse_if!(
                self.technique.is_some(),
                "only 9x9 puzzles are made by technique; ask for a level"
            );
            let beyond_singles = self.level.is_some_and(|level| level >= Level::Hard);
            refuse_if!(
                shape.side() == 4 && beyond_singles,
                "singles solve every proper 4x4 puzzle, so it is easy or medium"
            );
            return Ok(None);
        }
        refuse_if!(
            self.technique == Some(Technique::DirectClaiming),
            "direct-claiming is never a step: direct-pointing makes the same placement first"
        );
        let mut tenths: Vec<u8> = (10..=119).filter(|&tenths| is_on_scale(tenths)).collect();
        let mut narrow = |range: RangeInclusive<u8>| {
            tenths.retain(|tenths| range.contains(tenths));
            tenths
                .first()
                .zip(tenths.last())
                .map(|(&low, &high)| Score::from_tenths(low)..=Score::from_tenths(high))
        };
        let shown = |range: &RangeInclusive<u8>| {
            let [low, high] =
                [range.start(), range.end()].map(|&tenths| Score::from_tenths(tenths));
            if low == high { low.to_string() } else { format!("from {low} to {high}") }
        };
        let mut scores = None;
        if let Some(rating) = &self.rating {
            scores = narrow(rating.start().tenths()..=rating.end().tenths());
            refuse_if!(
                scores.is_none(),
                "no puzzle is rated from {} to {}",
                rating.start(),
                rating.end()
            );
        }
        if let Some(technique) = self.technique {
            let own = technique_tenths(technique);
            scores = narrow(own.clone());
            refuse_if!(scores.is_none(), "{technique} is rated {}", shown(&own));
        }
        if let (Some(level), Some(_)) = (self.level, &scores) {
            let own = level_tenths(level);
            scores = narrow(own.clone());
            refuse_if!(scores.is_none(), "{level} puzzles are rated {}", shown(&own));
        }
        Ok(scores.or_else(|| narrow(32..=75).filter(|_| self.level == Some(Level::Expert))))
    }
}

/// The fewest clues that a proper puzzle can have: proved for the smallest sizes, and elsewhere
/// no more than the need for all digits but one.
fn fewest_clues(shape: Shape) -> usize {
    match shape.side() {
        4 => 4,
        6 => 8,
        9 => 17,
        side => side - 1,
    }
}

/// The numbers of cells that some of the orbits add up to, ascending.
fn reachable(orbits: &[Vec<Cell>]) -> Vec<usize> {
    let mut sums = vec![true];
    for size in orbits.iter().map(Vec::len) {
        sums.resize(sums.len() + size, false);
        (size..sums.len()).rev().for_each(|sum| sums[sum] |= sums[sum - size]);
    }
    (0..sums.len()).filter(|&sum| sums[sum]).collect()
}

fn is_on_scale(tenths: u8) -> bool {
    let holds = |&technique: &Technique| technique_tenths(technique).contains(&tenths);
    // A hidden single is rated 1.2 in a box and 1.5 in a line, with nothing between; and
    // direct claiming, at 1.9, is always beaten to its placement.
    !matches!(tenths, 13 | 14 | 19) && Technique::ALL.iter().any(holds)
}

fn technique_tenths(technique: Technique) -> RangeInclusive<u8> {
    let lowest = technique.lowest_rating().tenths();
    lowest..=match technique {
        Technique::HiddenSingle => 15,
        Technique::UniqueRectangle => 48,
        Technique::UniqueLoop => 53,
        Technique::Bug => 62,
        Technique::AlignedTriple => lowest,
        Technique::NestedChain => 119,
        // A chain's length adds to its rating.
        _ if lowest >= 65 => lowest + 14,
        _ => lowest,
    }
}

/// The scale's trial order mixes the levels' techniques, so their ranges overlap.
fn level_tenths(level: Level) -> RangeInclusive<u8> {
    match level {
        Level::Easy | Level::Medium => 10..=23,
        Level::Hard => 17..=40,
        Level::Expert => 32..=119,
    }
}
