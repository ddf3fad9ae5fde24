//! The patterns and inner chains that restart a dynamic chain when it runs dry: rows 20 and 21.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use ninefold_core::Limits;

use super::graph::{Graph, Vertex};
use super::{Chains, Row, Stopped};
use crate::classic::*;
use crate::patterns::{fish, locked, sets};
use crate::{Chain, ChainKind, Reason, Technique};

/// A pattern or inner chain that removed something in a branch.
pub struct Inference {
    pub technique: Technique,
    parents: Range<usize>,
    /// An inner chain's identity and complexity.
    pub inner: Option<(u64, u32)>,
}

/// The inferences of one branch.
#[derive(Default)]
pub struct Inferences {
    list: Vec<Inference>,
    parents: Vec<Vertex>,
}

/// Turns a vertex OFF by the inference of an index, and says whether that is news.
type Remove<'a> = dyn FnMut(Vertex, u16) -> bool + 'a;

impl Inferences {
    pub fn clear(&mut self) {
        self.list.clear();
        self.parents.clear();
    }

    pub fn get(&self, index: u16) -> &Inference {
        &self.list[usize::from(index)]
    }

    pub fn parents(&self, index: u16) -> &[Vertex] {
        &self.parents[self.get(index).parents.clone()]
    }

    /// Applies every hint of the first technique that has any. False if none has.
    pub fn extend(
        &mut self,
        graph: &Graph,
        working: &Board,
        level: u8,
        inner: &mut Option<Box<Chains>>,
        limits: &Limits<'_>,
        remove: &mut Remove<'_>,
    ) -> Result<bool, Stopped> {
        let known = self.list.len();
        let mut stall = Stall { inferences: self, graph, working, remove };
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
        let inner = inner.get_or_insert_default();
        inner.load(working);
        for &row in rows {
            inner.search(row, true, limits)?;
            for find in inner.finds.sorted() {
                stall.chain(&find.hint(&inner.graph), || inner.chain(find));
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
        self.record(hint, first_parent, None);
        None
    }

    fn chain(&mut self, hint: &Hint, chain: impl FnOnce() -> Chain) {
        let (chain, first_parent) = (chain(), self.inferences.parents.len());
        match chain.kind {
            ChainKind::Cell(cell) => self.depend_on(CELL_SLOTS + cell.index(), 0),
            ChainKind::Region(house, digit) => {
                self.depend_on(of_house(house) * 9 + digit.index(), 0)
            }
            _ => {}
        }
        for node in chain.branches.iter().flat_map(|branch| &branch.nodes) {
            let (cell, digit) = (node.candidate.cell.index(), node.candidate.digit.index());
            match node.reason {
                Reason::LastDigit => self.depend_on(CELL_SLOTS + cell, 0),
                Reason::LastPlace(house) => self.depend_on(of_house(house) * 9 + digit, 0),
                _ => {}
            }
        }
        let mut identity = DefaultHasher::new();
        chain.branches.hash(&mut identity);
        self.record(hint, first_parent, Some((identity.finish(), chain.complexity as u32)));
    }

    /// Keeps a hint if it depends on the assumption and removes something new.
    fn record(&mut self, hint: &Hint, first_parent: usize, inner: Option<(u64, u32)>) {
        let Inferences { list, parents } = self.inferences;
        let mut news = false;
        if parents.len() > first_parent {
            for candidate in hint.removals.candidates() {
                news |= (self.remove)(self.graph.vertex(candidate), list.len() as u16);
            }
        }
        if news {
            let parents = first_parent..parents.len();
            list.push(Inference { technique: hint.technique, parents, inner });
        } else {
            parents.truncate(first_parent);
        }
    }
}
