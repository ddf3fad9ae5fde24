//! What a puzzle must be, and how far one is from it.

use std::ops::RangeInclusive;

use ninefold_core::{Cell, Grid, Limits, Rng, Shape};
use ninefold_human::{Level, RateOptions, Score, Technique, level, rate};

use crate::likeness::unlikeness;
use crate::needless_clues;

/// A clue too many or too few outweighs any miss of the level, and that any miss of the rating.
const CLUE: u32 = 1000;
const LEVEL: u32 = 200;

/// Without nested chains, no rating gets this high.
const NESTED: Score = Score::from_tenths(105);

/// A request with its defaults filled in, and nothing contradictory.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub(crate) shape: Shape,
    /// The groups of cells that come and go together.
    pub(crate) orbits: Vec<Vec<Cell>>,
    pub(crate) pattern: Option<Vec<Cell>>,
    /// The numbers of clues that will do, ascending. Never empty.
    pub(crate) counts: Vec<usize>,
    /// Whether to dig as far as uniqueness allows, rather than stop within `counts`.
    pub(crate) exhaustive: bool,
    /// Whether it must be proved that no orbit can go.
    pub(crate) minimal: bool,
    pub(crate) level: Option<Level>,
    pub(crate) scores: Option<RangeInclusive<Score>>,
    pub(crate) technique: Option<Technique>,
}

impl Target {
    /// A seed for this difficulty alone. The easy and the hard half of a book, made with one seed,
    /// would otherwise be dug from the same solutions.
    pub(crate) fn own_seed(&self, seed: u64) -> u64 {
        let names = [self.level.map(Level::name), self.technique.map(Technique::name)];
        let letters = names.into_iter().flatten().flat_map(str::bytes).map(u64::from);
        let ends = self.scores.iter().flat_map(|scores| [scores.start(), scores.end()]);
        let parts = letters.chain(ends.map(|score| score.tenths().into()));
        parts.fold(seed, |seed, part| Rng::stream(seed, part).next_u64())
    }

    /// No dig goes below this many clues.
    pub(crate) fn floor(&self) -> usize {
        if self.exhaustive { 0 } else { self.counts[0] }
    }

    /// The number of clues at which a dig ends.
    pub(crate) fn goal(&self, rng: &mut Rng) -> usize {
        if self.exhaustive { 0 } else { self.counts[rng.below(self.counts.len())] }
    }

    /// How many variations to try on one loosened puzzle.
    pub(crate) fn breadth(&self) -> usize {
        if self.shape.side() > 9 { 4 } else { 32 }
    }

    /// How far a proper puzzle is from the target: 0 if it meets it. Past `cutoff` the figure may
    /// be too low, which spares the rating of puzzles that nobody will keep.
    pub(crate) fn distance(&self, puzzle: &Grid, cutoff: u32, limits: &Limits<'_>) -> u32 {
        let clues = puzzle.clue_count();
        let off = self.counts.iter().map(|count| count.abs_diff(clues)).min().unwrap_or(0);
        let mut distance = CLUE * off as u32;
        if distance <= cutoff {
            distance += self
                .level
                .map_or(0, |wanted| LEVEL * (wanted as u32).abs_diff(level(puzzle) as u32));
        }
        if distance == 0 && (self.scores.is_some() || self.technique.is_some()) {
            distance = self.rating_distance(puzzle, limits);
        }
        if distance == 0 && self.minimal && self.pattern.is_some() {
            distance = needless_clues(puzzle, limits).map_or(1, |needless| needless.len() as u32);
        }
        distance
    }

    fn rating_distance(&self, puzzle: &Grid, limits: &Limits<'_>) -> u32 {
        let deep = self.technique == Some(Technique::NestedChain)
            || self.scores.as_ref().is_some_and(|scores| *scores.start() >= NESTED);
        let mut options = RateOptions::default().with_limits(*limits).with_deep(deep);
        options.ceiling = self.scores.as_ref().map(|scores| *scores.end());
        let rating = rate(puzzle, &options);
        let (low, high) =
            self.scores.clone().map_or((Score::default(), NESTED), RangeInclusive::into_inner);
        let score = rating.rating.unwrap_or(low);
        let solved = rating.complete && score <= high;
        match self.technique {
            Some(wanted) if rating.techniques.get(wanted) == 0 => {
                20 + unlikeness(wanted, puzzle, &rating)
            }
            // The wanted step is there, beside a harder one.
            Some(wanted) if rating.hardest != Some(wanted) => 10,
            _ if solved => low.tenths().saturating_sub(score.tenths()).into(),
            _ => 10,
        }
    }
}
