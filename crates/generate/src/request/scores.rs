//! Which ratings a request allows.

use std::ops::RangeInclusive;

use ninefold_core::Shape;
use ninefold_human::{Level, Score, Technique};

use super::Request;
use super::refusal::{Refusal, refuse_if};

impl Request {
    /// The ratings that the rating, the technique and the level all allow.
    pub(super) fn scores(&self, shape: Shape) -> Result<Option<RangeInclusive<Score>>, Refusal> {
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
