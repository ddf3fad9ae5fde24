//! What a puzzle must be on HoDoKu's scale, and how far one is from it.
//!
//! A path takes a technique only where all its *rivals*, those before it in the order, find
//! nothing. So a climb first looks for a step of the technique with the rivals left out, then for
//! one that survives more and more of them, and last for a path with no harder step beside it.

use std::ops::RangeInclusive;

use ninefold_core::Limits;
use ninefold_human::hodoku::Technique::{self, *};
use ninefold_human::hodoku::{Level, Rating, Repertoire, rate_with};

use crate::Generated;
use crate::likeness::{ABSENT, UNLIKE, quad_gap};

/// [`Order::distance`], by a pointer that only a request on this scale takes. So a program that
/// makes none, as the game does not, links none of its techniques.
pub(crate) type Measure = fn(&Order, &Generated, &Limits<'_>) -> u32;

#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub(crate) measure: Measure,
    level: Option<Level>,
    scores: RangeInclusive<u32>,
    technique: Option<Technique>,
    once: bool,
    /// Whether harder steps may stand beside the technique.
    lenient: bool,
    /// The scale's order, up to the last technique that a wanted puzzle can take.
    repertoire: Repertoire,
    /// The wanted technique, and those before it that are no obstacle.
    welcome: Repertoire,
    /// The others before it.
    rivals: Vec<Technique>,
}

/// A puzzle to rate with different repertoires.
struct Trial<'a>(&'a Generated, &'a Limits<'a>);

impl Trial<'_> {
    fn rate(&self, repertoire: Repertoire) -> Option<Rating> {
        rate_with(&self.0.puzzle, &self.0.solution, repertoire, self.1)
    }

    /// The rating, if its path takes a technique.
    fn taking(&self, technique: Technique, repertoire: Repertoire) -> Option<Rating> {
        self.rate(repertoire).filter(|rating| rating.techniques.get(technique) > 0)
    }
}

fn count_steps(rating: &Rating, counts: impl Fn(Technique) -> bool) -> u32 {
    rating.techniques.iter().filter(|&(own, _)| counts(own)).map(|(_, count)| count as u32).sum()
}

impl Order {
    pub(crate) fn new(
        measure: Measure,
        level: Option<Level>,
        scores: RangeInclusive<u32>,
        technique: Option<Technique>,
        once: bool,
    ) -> Order {
        // These two are so rare, and score so little, that no search has found them the hardest.
        let lenient = !once && matches!(technique, Some(Uniqueness5 | AvoidableRectangle2));
        let is_on = |own: Technique| own.is_default() || Some(own) == technique;
        let is_within = |own: &Technique| match technique {
            Some(wanted) if once => *own == wanted,
            Some(wanted) => is_on(*own) && own.hardness() <= wanted.hardness(),
            None => level.is_none_or(|level| is_on(*own) && own.level() <= level),
        };
        let last = Technique::ALL.iter().copied().rfind(|own| lenient || is_within(own));
        let repertoire = Repertoire::of(|own| is_on(own) && Some(own) <= last);
        let welcome = Repertoire::of(|own| {
            own.level() <= Level::Medium || Some(own) <= technique && is_within(&own)
        });
        let is_rival = |own: &Technique| {
            own.is_default()
                && Some(*own) < technique
                && !own.is_single()
                && !welcome.contains(*own)
        };
        let rivals = Technique::ALL.iter().copied().filter(is_rival).collect();
        Order { measure, level, scores, technique, once, lenient, repertoire, welcome, rivals }
    }

    /// What sets its seed apart from that of any other order.
    pub(crate) fn seed_parts(&self) -> impl Iterator<Item = u64> {
        let names = [self.level.map(Level::name), self.technique.map(Technique::name)];
        let letters = names.into_iter().flatten().flat_map(str::bytes).map(u64::from);
        letters.chain([*self.scores.start(), *self.scores.end()].map(u64::from))
    }

    /// 0 if a proper puzzle meets the order.
    pub(crate) fn distance(&self, made: &Generated, limits: &Limits<'_>) -> u32 {
        let trial = Trial(made, limits);
        let Some(wanted) = self.technique else {
            let rating = trial.rate(self.repertoire).filter(|rating| rating.complete);
            return rating.map_or(u32::MAX, |rating| self.miss(&rating));
        };
        let found = match wanted < NiceLoop {
            true => self.find_pattern(wanted, &trial),
            false => self.find_chain(wanted, &trial),
        };
        match found {
            Ok(rating) => match self.surplus(wanted, &rating, &trial) {
                0 => self.miss(&rating),
                surplus => surplus,
            }
            .min(ABSENT - 1),
            Err(distance) => ABSENT + distance,
        }
    }

    /// How far the level and the score are off.
    fn miss(&self, rating: &Rating) -> u32 {
        let nearest = rating.score.clamp(*self.scores.start(), *self.scores.end());
        let levels = self.level.map_or(0, |level| (level as u32).abs_diff(rating.level as u32));
        4 * levels + rating.score.abs_diff(nearest).div_ceil(50)
    }

    /// The rating if the path takes a small pattern, or else how far it is from doing so.
    fn find_pattern(&self, wanted: Technique, trial: &Trial<'_>) -> Result<Rating, u32> {
        let survives = |count: usize| {
            let rivals = &self.rivals[..count];
            let repertoire =
                Repertoire::of(|own| self.welcome.contains(own) || rivals.contains(&own));
            trial.taking(wanted, repertoire).is_some()
        };
        let (real, rivals) = (|| trial.taking(wanted, self.repertoire), self.rivals.len() as u32);
        if survives(0) {
            let counts: Vec<usize> = (1..self.rivals.len()).collect();
            return real()
                .ok_or_else(|| rivals - counts.partition_point(|&own| survives(own)) as u32);
        }
        if wanted == HiddenQuadruple {
            return Err(rivals + 1 + quad_gap(&trial.0.puzzle));
        }
        // It may be open further on, after other steps.
        let eager = self.welcome.or_else(Repertoire::of(|own| own.is_default() && own <= XyChain));
        let rating = trial.taking(wanted, eager).ok_or(UNLIKE)?;
        let others = count_steps(&rating, |own| !own.is_single() && !self.welcome.contains(own));
        self.lenient.then(real).flatten().ok_or(rivals + 1 + others)
    }

    /// The same for the later techniques. They are nearly always open, so what counts is whether the
    /// path gets far enough to try them.
    fn find_chain(&self, wanted: Technique, trial: &Trial<'_>) -> Result<Rating, u32> {
        let rating = trial.rate(self.repertoire).ok_or(UNLIKE)?;
        if rating.techniques.get(wanted) > 0 {
            return Ok(rating);
        }
        let furthest = rating.techniques.iter().last().map_or(wanted, |(own, _)| own);
        let is_untried = |own: &&Technique| own.is_default() && (furthest..wanted).contains(own);
        Err(if rating.complete {
            Technique::ALL.iter().filter(is_untried).count() as u32
        } else {
            0
        })
    }

    /// How much a path that takes the technique has too much.
    fn surplus(&self, wanted: Technique, rating: &Rating, trial: &Trial<'_>) -> u32 {
        let steps = match self.once {
            true => count_steps(rating, |own| own >= wanted || !own.is_single()) - 1,
            false => count_steps(rating, |own| !self.lenient && own.hardness() > wanted.hardness()),
        };
        let surplus = steps + if rating.complete { 0 } else { 6 };
        let is_easier =
            |own: Technique| own.is_default() && (own < wanted || own.level() < wanted.level());
        let is_needless = || trial.rate(Repertoire::of(is_easier)).is_some_and(|own| own.complete);
        surplus + u32::from(surplus == 0 && self.once && !wanted.is_single() && is_needless())
    }
}
