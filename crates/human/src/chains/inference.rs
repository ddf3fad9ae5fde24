//! The patterns and inner chains that restart a dynamic chain when it runs dry: rows 20 and 21.

use std::ops::Range;

use ninefold_core::{Cell, DigitSet, Limits};

use super::graph::{Graph, Vertex};
use super::row::{Row, Stopped};
use crate::classic::*;
use crate::patterns::{fish, locked, sets};
use crate::{Chain, Support, Technique};

/// A chain that holds within a branch of another.
pub struct InnerChain {
    pub technique: Technique,
    /// The candidates that it removes.
    pub removals: Box<[u16]>,
    /// The slots whose deletions it depends on.
    pub slots: Box<[u16]>,
    /// Equal chains in different branches count once.
    pub identity: u64,
    pub complexity: u32,
}

/// The search that a nested chain calls on, and which is itself a search for chains.
pub trait InnerSearch {
    /// The simplest chain of a row for each conclusion, in the scale's order.
    fn chains(
        &mut self,
        board: &Board,
        row: Row,
        limits: &Limits<'_>,
    ) -> Result<&[InnerChain], Stopped>;
}

/// A pattern or inner chain that removed something in a branch.
pub struct Inference {
    pub technique: Technique,
    parents: Range<usize>,
    /// An inner chain's identity and complexity.
    pub inner: Option<(u64, u32)>,
    basis: Basis,
}

/// Enough to say which pattern or chain an inference is.
enum Basis {
    Pattern {
        cells: Cells,
        digits: u16,
        houses: u32,
        covers: u32,
    },
    /// Few inner chains are ever shown, so one is found again then: it is the `nth` of its row on
    /// one of the branch's [`Inferences::boards`].
    Chain {
        board: usize,
        row: Row,
        nth: usize,
    },
}

/// Finds the `nth` chain of a row on a board again, if it is wanted.
pub type Recall<'a> = dyn FnMut(&Board, Row, usize) -> Option<Chain> + 'a;

/// The inferences of one branch.
#[derive(Default)]
pub struct Inferences {
    list: Vec<Inference>,
    parents: Vec<Vertex>,
    boards: Vec<Board>,
}

/// Turns a vertex OFF by the inference of an index, and says whether that is news.
type Remove<'a> = dyn FnMut(Vertex, u16) -> bool + 'a;

impl Inferences {
    pub fn clear(&mut self) {
        self.list.clear();
        self.parents.clear();
        self.boards.clear();
    }

    pub fn get(&self, index: u16) -> &Inference {
        &self.list[usize::from(index)]
    }

    /// The pattern or chain of an inference, as data.
    pub fn support(&self, index: u16, recall: &mut Recall<'_>) -> Support {
        match self.get(index).basis {
            Basis::Pattern { cells: set, digits, houses, covers } => Support {
                cells: cells(set).map(Cell::new).collect(),
                digits: DigitSet::from_bits(digits.into()),
                houses: bits(houses).map(to_house).collect(),
                covers: bits(covers).map(to_house).collect(),
                chain: None,
            },
            Basis::Chain { board, row, nth } => {
                Support { chain: recall(&self.boards[board], row, nth), ..Support::default() }
            }
        }
    }

    pub fn parents(&self, index: u16) -> &[Vertex] {
        &self.parents[self.get(index).parents.clone()]
    }
}

/// What restarts a branch.
pub struct Restart<'a> {
    pub inferences: &'a mut Inferences,
    pub inner: &'a mut dyn InnerSearch,
    pub limits: &'a Limits<'a>,
}

impl Restart<'_> {
    /// Applies every hint of the first technique that has any. False if none has.
    pub fn extend(
        &mut self,
        graph: &Graph,
        working: &Board,
        level: u8,
        remove: &mut Remove<'_>,
    ) -> Result<bool, Stopped> {
        let known = self.inferences.list.len();
        let mut stall = Stall { inferences: self.inferences, graph, working, remove };
        for pattern in 0..4 {
            let take = |hint| stall.pattern(&hint);
            match pattern {
                0 => locked::find(working, take),
                1 => sets::hidden(working, 2, take),
                2 => sets::naked(working, 2, take),
                _ => fish::find(working, 2, take),
            };
            if stall.inferences.list.len() > known {
                return Ok(true);
            }
        }
        let rows: &[Row] = match level {
            ..=1 => return Ok(false),
            2 => &[Row::Simple],
            3 => &[Row::Simple, Row::Static],
            4 => &[Row::Dynamic(0)],
            _ => &[Row::Dynamic(0), Row::Dynamic(2)],
        };
        let board = stall.inferences.boards.len();
        stall.inferences.boards.push(working.clone());
        for &row in rows {
            for (nth, chain) in self.inner.chains(working, row, self.limits)?.iter().enumerate() {
                stall.chain(chain, Basis::Chain { board, row, nth });
            }
            if stall.inferences.list.len() > known {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A branch that has run dry, while hints are added to it.
struct Stall<'a, 'b> {
    inferences: &'a mut Inferences,
    graph: &'a Graph,
    working: &'a Board,
    remove: &'a mut Remove<'b>,
}

impl Stall<'_, '_> {
    /// Makes parents of what the branch has deleted from a slot, outside some cells.
    fn depend_on(&mut self, slot: usize, except: Cells) {
        let deleted = self.graph.board.slots[slot] & !self.working.slots[slot];
        let deleted = bits(deleted).map(|bit| member(slot, bit));
        let needed = deleted.filter(|candidate| except >> (candidate / 9) & 1 == 0);
        self.inferences.parents.extend(needed.map(|candidate| self.graph.vertex(candidate)));
    }

    /// Always asks for more hints.
    fn pattern(&mut self, hint: &Hint) -> Option<Hint> {
        let first_parent = self.inferences.parents.len();
        if hint.technique == Technique::NakedPair {
            cells(hint.cells).for_each(|cell| self.depend_on(CELL_SLOTS + cell, 0));
        } else {
            let within = bits(hint.covers).fold(hint.cells, |set, house| set | HOUSES[house]);
            for house in bits(hint.houses) {
                bits(hint.digits).for_each(|digit| self.depend_on(house * 9 + digit, within));
            }
        }
        let Hint { cells, digits, houses, covers, .. } = *hint;
        let basis = Basis::Pattern { cells, digits, houses, covers };
        self.record(hint.technique, hint.removals.candidates(), first_parent, None, basis);
        None
    }

    fn chain(&mut self, chain: &InnerChain, basis: Basis) {
        let first_parent = self.inferences.parents.len();
        chain.slots.iter().for_each(|&slot| self.depend_on(slot.into(), 0));
        let removals = chain.removals.iter().map(|&candidate| candidate.into());
        self.record(
            chain.technique,
            removals,
            first_parent,
            Some((chain.identity, chain.complexity)),
            basis,
        );
    }

    /// Keeps a hint if it depends on the assumption and removes something new.
    fn record(
        &mut self,
        technique: Technique,
        removals: impl Iterator<Item = usize>,
        first_parent: usize,
        inner: Option<(u64, u32)>,
        basis: Basis,
    ) {
        let Inferences { list, parents, .. } = self.inferences;
        let mut news = false;
        if parents.len() > first_parent {
            for candidate in removals {
                news |= (self.remove)(self.graph.vertex(candidate), list.len() as u16);
            }
        }
        if news {
            let parents = first_parent..parents.len();
            list.push(Inference { technique, parents, inner, basis });
        } else {
            parents.truncate(first_parent);
        }
    }
}
