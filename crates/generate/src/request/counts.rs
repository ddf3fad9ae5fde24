//! How many clues a request allows.

use std::ops::RangeInclusive;

use ninefold_core::{Cell, Grid, Shape};
use ninefold_human::{Level, Score, Technique, hodoku};

use super::Request;
use super::refusal::{Refusal, refuse_if};

impl Request {
    /// The numbers of clues that will do, and whether nothing limits how far to dig.
    pub(super) fn counts(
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

        let generous = Level::easy_givens(shape);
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
            _ if self.clues_for_singles().is_some() => self.clues_for_singles(),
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

    /// The clues that suit a puzzle which must do without some singles.
    fn clues_for_singles(&self) -> Option<RangeInclusive<usize>> {
        use hodoku::Technique::{FullHouse, HiddenSingle, NakedSingle};
        match (self.hodoku_technique, self.technique, self.once) {
            (Some(FullHouse), ..) | (Some(NakedSingle), _, true) => Some(64..=68),
            (_, Some(Technique::HiddenSingle), true) => Some(64..=68),
            (Some(NakedSingle), ..) | (Some(HiddenSingle), _, true) => Some(34..=38),
            _ => None,
        }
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
