//! Cycles and chains: rows 15 and 17 to 21 of the scale.
//!
//! The scale wants the simplest chain of a kind, where a node keeps the first derivation that a
//! breadth-first search gives it. The searches here keep that order, and skip only what provably
//! cannot outrank the best chain so far.

mod finds;
mod forcing;
mod graph;
mod inference;
mod inner;
mod net;
mod path;
mod propagate;
mod record;
mod simple;

use ninefold_core::Limits;

use crate::classic::{Board, Hint};
use crate::{Chain, Score};
use finds::{Find, Finds, Origin};
use forcing::Forcing;
use graph::Graph;
use net::Net;
use simple::Simple;

/// A row of the scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Row {
    Simple,
    Nishio,
    Static,
    /// Dynamic chains of a level: 0 is plain, 1 adds patterns, and 2 to 5 add inner chains.
    Dynamic(u8),
}

impl Row {
    pub fn lowest_rating(self) -> Score {
        Score::from_tenths(match self {
            Row::Simple => 65,
            Row::Nishio => 75,
            Row::Static => 80,
            Row::Dynamic(level) => 85 + 5 * level,
        })
    }
}

/// The caller's stop signal ended a search, so what it found may not be the simplest.
pub(crate) struct Stopped;

#[cfg(test)]
impl Chains {
    /// Like [`best`](Self::best), by the search that no earlier find cuts short.
    pub fn best_unpruned(&mut self, row: Row) -> Option<Hint> {
        let (limits, Chains { graph, forcing, finds, .. }) = (&Limits::UNIQUE, &mut *self);
        if row == Row::Static {
            finds.reset(true, graph);
            forcing.search(graph, row, &[true; _], limits, finds).ok()?;
            finds.sort();
        } else {
            self.search(row, true, limits).ok()?;
        }
        self.finds.sorted().first().map(|find| find.hint(&self.graph))
    }
}

/// The memory of the searches, reused from step to step.
#[derive(Default)]
pub(crate) struct Chains {
    graph: Graph,
    /// The hops over every link.
    net: Net,
    simple: Simple,
    forcing: Forcing,
    finds: Finds,
}

impl Chains {
    /// Takes the board that the next searches are about.
    pub fn load(&mut self, board: &Board) {
        self.graph.load(board);
        self.net.build(&self.graph, true, true);
    }

    /// The simplest chain of a row.
    pub fn best(&mut self, row: Row, limits: &Limits<'_>) -> Result<Option<Hint>, Stopped> {
        self.search(row, false, limits)?;
        Ok(self.finds.sorted().first().map(|find| find.hint(&self.graph)))
    }

    /// The argument for the hint that [`best`](Self::best) last gave.
    pub fn last_chain(&self) -> Option<Chain> {
        self.finds.sorted().first().map(|find| self.chain(find))
    }

    /// Finds the simplest chain or, with `each`, the simplest for each conclusion.
    fn search(&mut self, row: Row, each: bool, limits: &Limits<'_>) -> Result<(), Stopped> {
        self.finds.reset(each, &self.graph);
        if limits.stopped() {
            return Err(Stopped);
        }
        let Chains { graph, net, simple, forcing, finds } = self;
        match row {
            Row::Simple => simple.search(graph, net, finds),
            Row::Static => {
                forcing.search(graph, row, &net.converging_slots(graph), limits, finds)?
            }
            _ => forcing.search(graph, row, &[true; _], limits, finds)?,
        }
        self.finds.sort();
        Ok(())
    }

    fn chain(&self, find: &Find) -> Chain {
        let (kind, branches) = match &find.origin {
            Origin::Path(path) => path.explain(&self.graph),
            Origin::Forcing(source, conclusion) => {
                self.forcing.explain(&self.graph, *source, *conclusion)
            }
        };
        Chain { kind, branches, complexity: find.rank.complexity as usize }
    }
}
