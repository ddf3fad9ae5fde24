//! Ranking chains, and keeping the best.

use super::graph::{Claim, Graph};
use super::path::Path;
use super::source::Source;
use crate::classic::Hint;
use crate::{Score, Technique};

/// The scale's order among chains of one complexity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Double,
    X,
    Y,
    Mixed,
    Cell,
    Region,
    Contradiction,
}

/// The lowest rank wins. With the rest fixed, it rises with complexity, which is what lets a
/// search stop at a depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub score: Score,
    late: bool,
    pub complexity: u32,
    kind: Kind,
    /// When a plain search would have come upon the chain.
    order: u32,
}

impl Rank {
    #[inline]
    pub fn new(base: Score, complexity: u32, kind: Kind, order: u32) -> Rank {
        let tenths = base.tenths() + length_bonus(complexity);
        // The scale sums in floating point, which leaves these just below their equals.
        let early =
            base == Technique::XChain.lowest_rating() && matches!(tenths, 72 | 74 | 77 | 79);
        Rank { score: Score::from_tenths(tenths), late: !early, complexity, kind, order }
    }
}

/// The tenths that a complexity adds: one for each of 4, 6, 8, 12, 16, 24… below `complexity - 2`.
#[inline]
fn length_bonus(complexity: u32) -> u8 {
    let length = complexity.saturating_sub(3);
    if length < 4 {
        return 0;
    }
    let octave = length.ilog2();
    (2 * octave - 3 + (length >> (octave - 1) & 1)) as u8
}

pub enum Origin {
    Path(Path),
    Forcing(Source, Claim),
}

pub struct Find {
    pub rank: Rank,
    pub technique: Technique,
    pub origin: Origin,
}

impl Find {
    /// What the chain proves. A cycle proves no one claim.
    fn conclusion(&self) -> Option<Claim> {
        match &self.origin {
            Origin::Path(path) => path.conclusion(),
            Origin::Forcing(_, conclusion) => Some(*conclusion),
        }
    }

    /// The step. If it places a digit, its removals are the cell's other candidates.
    pub fn hint(&self, graph: &Graph) -> Hint {
        let mut hint = Hint { score: self.rank.score, ..Hint::new(self.technique, 0, 0) };
        if let Some(Claim { vertex, on }) = self.conclusion() {
            let candidate = graph.candidate(vertex);
            let (cell, digit) = (candidate / 9, 1 << (candidate % 9));
            hint.placement = on.then_some(candidate);
            hint.removals.add(cell, if on { graph.board.digits(cell) & !digit } else { digit });
        } else if let Origin::Path(cycle) = &self.origin {
            hint.removals = cycle.removals(graph);
        }
        hint
    }
}

/// The best chain so far or, for the inner chains of a nested one, the best for each conclusion.
#[derive(Default)]
pub struct Finds {
    finds: Vec<Find>,
    /// Empty unless each conclusion counts: then, where its find is.
    by_claim: Vec<Option<u32>>,
}

impl Finds {
    pub fn reset(&mut self, each: bool, graph: &Graph) {
        self.finds.clear();
        self.by_claim.clear();
        self.by_claim.resize(if each { 2 * graph.len() } else { 0 }, None);
    }

    #[inline]
    pub fn wants_each(&self) -> bool {
        !self.by_claim.is_empty()
    }

    /// The rank that every further chain must beat.
    #[inline]
    pub fn bar(&self) -> Option<Rank> {
        self.finds.first().filter(|_| !self.wants_each()).map(|find| find.rank)
    }

    /// Whether a chain of this rank could be kept.
    #[inline]
    pub fn admits(&self, rank: Rank) -> bool {
        self.bar().is_none_or(|bar| rank < bar)
    }

    /// Whether a chain of this rank and conclusion would be kept.
    #[inline]
    pub fn admits_for(&self, conclusion: Claim, rank: Rank) -> bool {
        match self.by_claim.get(conclusion.index()) {
            Some(rival) => rival.is_none_or(|rival| rank < self.finds[rival as usize].rank),
            None => self.admits(rank),
        }
    }

    /// Keeps a chain that has been admitted.
    pub fn keep(&mut self, find: Find) {
        if !self.wants_each() {
            self.finds.clear();
        } else if let Some(conclusion) = find.conclusion() {
            match &mut self.by_claim[conclusion.index()] {
                Some(rival) => return self.finds[*rival as usize] = find,
                free => *free = Some(self.finds.len() as u32),
            }
        }
        self.finds.push(find);
    }

    /// Ends the search.
    pub fn sort(&mut self) {
        self.finds.sort_by_key(|find| find.rank);
    }

    pub fn sorted(&self) -> &[Find] {
        &self.finds
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_length_bonus_follows_the_scales_table() {
        let limits = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514];
        for complexity in 1..=514 {
            let expected = limits.iter().filter(|&&limit| limit < complexity).count();
            assert_eq!(usize::from(super::length_bonus(complexity)), expected, "{complexity}");
        }
    }
}
