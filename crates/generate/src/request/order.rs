//! What a request asks for on HoDoKu's scale, and which techniques can be asked for once.

use ninefold_core::Shape;
use ninefold_human::hodoku::Level;
use ninefold_human::hodoku::Technique::{self, *};

use super::Request;
use super::refusal::{Refusal, refuse_if};
use crate::hodoku::Order;

impl Request {
    pub(super) fn hodoku_order(&self, shape: Shape) -> Result<Option<Order>, Refusal> {
        let Request { hodoku_level: level, hodoku_technique: technique, once, .. } = *self;
        let names = [technique.map(Technique::name), self.technique.map(|own| own.name())];
        refuse_if!(
            once && names == [None; 2],
            "a puzzle can need a technique once only if one is named"
        );
        refuse_if!(
            once && names.contains(&Some(FullHouse.name())),
            "every puzzle ends in several full houses, so none needs one once"
        );
        let Some(measure) = self.measure else { return Ok(None) };
        refuse_if!(
            self.level.is_some() || self.rating.is_some() || self.technique.is_some(),
            "the level, rating and technique must all be on one scale"
        );
        refuse_if!(shape != Shape::CLASSIC, "only 9x9 puzzles are rated on HoDoKu's scale");
        let scores = self.hodoku_score.clone().unwrap_or(0..=u32::MAX);
        let (low, high) = (*scores.start(), *scores.end());
        refuse_if!(low > high || high < FullHouse.score(), "no puzzle scores from {low} to {high}");
        if let Some(level) = level {
            refuse_if!(
                Level::of_score(low) > level,
                "a puzzle that scores {low} is beyond {level}"
            );
        }
        if let Some(technique) = technique {
            refuse_if!(
                matches!(technique, FrankenSwordfish | FrankenJellyfish),
                "no puzzle is known to need {technique}, since chains get there first; try finned-{technique}"
            );
            // Until one corner is filled, all four keep both digits, so none can be a single.
            refuse_if!(
                once && matches!(technique, AvoidableRectangle1 | AvoidableRectangle2),
                "singles alone never lead to {technique}, so it cannot be the only other step"
            );
            if let Some(rival) = shadow(technique) {
                return Err(Refusal(format!("{technique} is never a step: {rival} comes first")));
            }
            refuse_if!(
                high < technique.score(),
                "one step of {technique} scores {}",
                technique.score()
            );
            let own = technique.level();
            refuse_if!(
                level.is_some_and(|level| level < own),
                "a puzzle with {technique} is at least {own}"
            );
        }
        Ok(Some(Order::new(measure, level, scores, technique, once)))
    }
}

/// What always does the work of a technique before the scale gets to it.
fn shadow(technique: Technique) -> Option<&'static str> {
    Some(match technique {
        Squirmbag | Whale | Leviathan | FinnedSquirmbag | FinnedWhale | FinnedLeviathan
        | SashimiSquirmbag | SashimiWhale | SashimiLeviathan => "a smaller fish on the other lines",
        FrankenXWing => "a step of locked candidates",
        FinnedFrankenXWing | MutantXWing | FinnedMutantXWing => "a chain with two strong links",
        _ => return None,
    })
}
