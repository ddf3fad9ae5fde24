//! What a puzzle must be on HoDoKu's scale, and how far one is from it.

use std::ops::RangeInclusive;

use ninefold_core::Limits;
use ninefold_human::hodoku::Technique::{self, *};
use ninefold_human::hodoku::{Level, Repertoire, rate_with};

use crate::Generated;
use crate::likeness::{ABSENT, quad_gap};

#[derive(Clone, Debug)]
pub(crate) struct Order {
    level: Option<Level>,
    scores: RangeInclusive<u32>,
    technique: Option<Technique>,
    once: bool,
    /// The scale's order, up to the last technique that a wanted puzzle can take.
    repertoire: Repertoire,
    /// The techniques above the medium level that the scale tries before the wanted one.
    rivals: Vec<Technique>,
}

impl Order {
    pub(crate) fn new(
        level: Option<Level>,
        scores: RangeInclusive<u32>,
        technique: Option<Technique>,
        once: bool,
    ) -> Order {
        let is_on = |own: Technique| own.is_default() || Some(own) == technique;
        let may_occur = |own: &Technique| match technique {
            Some(wanted) if once => *own == wanted,
            Some(wanted) => is_on(*own) && own.hardness() <= wanted.hardness(),
            None => level.is_none_or(|level| is_on(*own) && own.level() <= level),
        };
        let last = Technique::ALL.iter().copied().rfind(may_occur);
        let repertoire = Repertoire::of(|own| is_on(own) && Some(own) <= last);
        let is_rival = |own: &Technique| {
            own.is_default() && own.level() > Level::Medium && Some(*own) < technique
        };
        let rivals = Technique::ALL.iter().copied().filter(is_rival).collect();
        Order { level, scores, technique, once, repertoire, rivals }
    }

    /// Whether a path takes a technique if only the first `count` of its rivals are tried.
    fn is_taken_before(
        &self,
        count: usize,
        wanted: Technique,
        made: &Generated,
        limits: &Limits<'_>,
    ) -> bool {
        let rivals = &self.rivals[..count];
        let repertoire = Repertoire::of(|own| {
            own == wanted || own.level() <= Level::Medium || rivals.contains(&own)
        });
        rate_with(&made.puzzle, &made.solution, repertoire, limits)
            .is_some_and(|rating| rating.techniques.get(wanted) > 0)
    }

    /// What sets its seed apart from that of any other order.
    pub(crate) fn seed_parts(&self) -> impl Iterator<Item = u64> {
        let names = [self.level.map(Level::name), self.technique.map(Technique::name)];
        let letters = names.into_iter().flatten().flat_map(str::bytes).map(u64::from);
        letters.chain([*self.scores.start(), *self.scores.end()].map(u64::from))
    }

    /// 0 if a proper puzzle meets the order.
    pub(crate) fn distance(&self, made: &Generated, limits: &Limits<'_>) -> u32 {
        let rate = |repertoire| rate_with(&made.puzzle, &made.solution, repertoire, limits);
        // Most puzzles have no step of a small pattern even with its rivals left out, which is quick
        // to see.
        let small = self.technique.filter(|&wanted| wanted < NiceLoop);
        if let Some(wanted) = small.filter(|&wanted| !self.is_taken_before(0, wanted, made, limits))
        {
            let gap = if wanted == HiddenQuadruple { quad_gap(&made.puzzle) } else { 0 };
            return ABSENT + self.rivals.len() as u32 + 1 + gap;
        }
        let Some(rating) = rate(self.repertoire) else { return u32::MAX };
        if let Some(wanted) = self.technique {
            if rating.techniques.get(wanted) == 0 && small.is_none() {
                // Chains and sets are nearly always there. The path must get far enough to try them.
                let furthest = rating.techniques.iter().last().map_or(wanted, |(own, _)| own);
                let is_untried = |own: &&Technique| rating.complete && **own >= furthest;
                return ABSENT + self.rivals.iter().filter(is_untried).count() as u32;
            }
            if rating.techniques.get(wanted) == 0 {
                // The more rivals the step survives, the nearer it is to being needed.
                let counts: Vec<usize> = (1..self.rivals.len()).collect();
                let survived = counts
                    .partition_point(|&count| self.is_taken_before(count, wanted, made, limits));
                return ABSENT + (self.rivals.len() - survived) as u32;
            }
            let is_surplus = |own: Technique| match self.once {
                true => own == wanted || !own.is_single(),
                false => own.hardness() > wanted.hardness(),
            };
            let surplus = rating.techniques.iter().filter(|&(own, _)| is_surplus(own));
            let surplus =
                surplus.map(|(_, count)| count as u32).sum::<u32>() - u32::from(self.once);
            if surplus > 0 || !rating.complete {
                return (surplus + if rating.complete { 0 } else { 6 }).min(ABSENT - 1);
            }
            let is_easier =
                |own: Technique| own.is_default() && (own < wanted || own.level() < wanted.level());
            if self.once
                && !wanted.is_single()
                && rate(Repertoire::of(is_easier)).is_some_and(|own| own.complete)
            {
                return 1;
            }
        }
        if !rating.complete {
            return ABSENT;
        }
        let miss =
            rating.score.abs_diff(rating.score.clamp(*self.scores.start(), *self.scores.end()));
        let levels = self.level.map_or(0, |level| (level as u32).abs_diff(rating.level as u32));
        // A path with the right technique stays nearer than any without it.
        let distance = 4 * levels + miss.div_ceil(50);
        if self.technique.is_some() { distance.min(ABSENT - 1) } else { distance }
    }
}
