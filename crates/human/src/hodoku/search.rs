//! Where a finder leaves its steps.

use std::collections::HashMap;
use std::ops::ControlFlow;

use ninefold_core::Limits;

use super::board::Board;
use super::{Evidence, Step, Technique, Variant};
use crate::classic::{Cells, GRID, Removals, bits, to_candidate};

/// Breaks when the search has what it wants, or is stopped.
pub type Flow = ControlFlow<()>;
pub const GO_ON: Flow = ControlFlow::Continue(());

/// The lowest wins.
pub type Rank = [i32; 3];

/// Of chains, the scale takes the one that removes most, then the shortest, then the one whose
/// removals come first.
#[inline]
pub fn chain_rank(removals: &Removals, length: i32) -> Rank {
    let losers = removals.0.iter().fold(1, |all, cells| all | cells);
    [-removals.len(), length, losers.ilog2() as i32]
}

/// One look for one technique: for the step that the scale takes or, with `all`, for a step for
/// each result that the technique can reach.
pub struct Search<'a> {
    pub technique: Technique,
    pub all: bool,
    pub limits: &'a Limits<'a>,
    /// For each digit, the cells that have lost it since the technique last found nothing. A
    /// pattern that none of them bears on would have been found then.
    changes: [Cells; 9],
    found: Vec<(Rank, Step)>,
    /// With `all`, where the step for each result is.
    by_result: Option<HashMap<(Option<Variant>, Removals), usize>>,
}

impl<'a> Search<'a> {
    pub fn new(technique: Technique, all: bool, limits: &'a Limits<'a>) -> Search<'a> {
        Search {
            technique,
            all,
            limits,
            changes: [GRID; 9],
            found: Vec::new(),
            by_result: all.then(HashMap::new),
        }
    }

    /// This search, knowing that the technique found nothing when the candidates were `before`.
    pub fn since(self, before: &[Cells; 9], board: &Board) -> Search<'a> {
        Search {
            changes: std::array::from_fn(|digit| before[digit] ^ board.holders[digit]),
            ..self
        }
    }

    /// The cells that a new pattern must bear on.
    pub fn changed(&self) -> Cells {
        self.changes.iter().fold(0, |all, cells| all | cells)
    }

    /// The digits that may have a new pattern of their own that removes something.
    pub fn digits<'b>(&self, board: &'b Board) -> impl Iterator<Item = usize> + use<'b> {
        let changed =
            (0..9).fold(0u16, |set, digit| set | u16::from(self.changes[digit] != 0) << digit);
        bits(changed).filter(|&digit| board.doomed(digit) != 0)
    }

    /// Breaks if the caller wants the search to end.
    pub fn heed(&self) -> Flow {
        if self.limits.stopped() { Flow::Break(()) } else { GO_ON }
    }

    /// Takes a pattern of a technique for which the first one found will do.
    #[inline]
    pub fn offer(&mut self, removals: Removals, evidence: impl FnOnce() -> Evidence) -> Flow {
        self.offer_as(None, removals, evidence)
    }

    /// Like [`offer`](Self::offer), for a variant.
    #[inline]
    pub fn offer_as(
        &mut self,
        variant: Option<Variant>,
        removals: Removals,
        evidence: impl FnOnce() -> Evidence,
    ) -> Flow {
        self.weigh(variant, removals, [0; 3], || Some(evidence()));
        self.enough()
    }

    /// Takes a pattern that competes with others. Its evidence is worked out only if it is the
    /// best so far, and may then turn out not to hold.
    #[inline]
    pub fn weigh(
        &mut self,
        variant: Option<Variant>,
        removals: Removals,
        rank: Rank,
        evidence: impl FnOnce() -> Option<Evidence>,
    ) {
        // A step that removes nothing would be found again for ever.
        if removals.is_empty() {
            return;
        }
        let rival = match &self.by_result {
            Some(by_result) => by_result.get(&(variant, removals)).copied(),
            None => self.found.first().map(|_| 0),
        };
        if rival.is_some_and(|rival| self.found[rival].0 <= rank) {
            return;
        }
        let Some(evidence) = evidence() else { return };
        let eliminations = removals.candidates().map(to_candidate).collect();
        let technique = self.technique;
        let step = Step { technique, variant, placements: Vec::new(), eliminations, evidence };
        match rival {
            Some(rival) => self.found[rival] = (rank, step),
            None => {
                if let Some(by_result) = &mut self.by_result {
                    by_result.insert((variant, removals), self.found.len());
                }
                self.found.push((rank, step));
            }
        }
    }

    /// Takes a step that places some candidates, unless it has one that does.
    pub fn place(
        &mut self,
        candidates: impl IntoIterator<Item = usize>,
        evidence: Evidence,
    ) -> Flow {
        let placements: Vec<_> = candidates.into_iter().map(to_candidate).collect();
        let is_new = self.found.iter().all(|(_, step)| step.placements != placements);
        if !placements.is_empty() && is_new {
            let technique = self.technique;
            let step =
                Step { technique, variant: None, placements, eliminations: Vec::new(), evidence };
            self.found.push(([0; 3], step));
        }
        self.enough()
    }

    /// Offers each two patterns that `match` as one step, if that removes more than either.
    pub fn pair_up<K>(
        &mut self,
        variant: Variant,
        patterns: &[(K, Removals, Evidence)],
        matching: impl Fn(&K, &K) -> bool,
    ) {
        for (nth, (key, removals, evidence)) in patterns.iter().enumerate() {
            for (_, more, other) in patterns[..nth].iter().filter(|other| matching(key, &other.0)) {
                let both = *removals | *more;
                if both != *removals && both != *more {
                    let twins = || Evidence::Twins(Box::new([other.clone(), evidence.clone()]));
                    self.weigh(Some(variant), both, [i32::MAX; 3], || Some(twins()));
                }
            }
        }
    }

    /// Breaks if only one step is wanted, and there is one.
    #[inline]
    pub fn enough(&self) -> Flow {
        if self.all || self.found.is_empty() { GO_ON } else { Flow::Break(()) }
    }

    /// The steps, best first.
    pub fn finish(mut self) -> impl Iterator<Item = Step> + use<> {
        self.found.sort_by_key(|(rank, _)| *rank);
        self.found.into_iter().map(|(_, step)| step)
    }
}
