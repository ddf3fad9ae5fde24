//! The search for the simplest chain of a row.

use ninefold_core::Limits;

use super::finds::{Find, Finds, Origin};
use super::forcing::Forcing;
use super::graph::Graph;
use super::net::Net;
use super::simple::Simple;
use crate::Chain;
use crate::classic::{Board, Hint};

use super::inference::{InnerSearch, Recall};
use super::row::{Row, Stopped};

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
    pub fn best(
        &mut self,
        row: Row,
        inner: &mut dyn InnerSearch,
        limits: &Limits<'_>,
    ) -> Result<Option<Hint>, Stopped> {
        self.search(row, false, inner, limits)?;
        Ok(self.finds.sorted().first().map(|find| find.hint(&self.graph)))
    }

    /// The argument for the hint that [`best`](Self::best) last gave.
    pub fn last_chain(&self, recall: &mut Recall<'_>) -> Option<Chain> {
        self.finds.sorted().first().map(|find| self.chain(find, recall))
    }

    /// Finds the simplest chain or, with `each`, the simplest for each conclusion.
    pub fn search(
        &mut self,
        row: Row,
        each: bool,
        inner: &mut dyn InnerSearch,
        limits: &Limits<'_>,
    ) -> Result<(), Stopped> {
        self.finds.reset(each, &self.graph);
        if limits.stopped() {
            return Err(Stopped);
        }
        let Chains { graph, net, simple, forcing, finds } = self;
        match row {
            Row::Simple => simple.search(graph, net, finds),
            Row::Static => {
                forcing.search(graph, row, &net.converging_slots(graph), inner, limits, finds)?
            }
            _ => forcing.search(graph, row, &[true; _], inner, limits, finds)?,
        }
        self.finds.sort();
        Ok(())
    }

    /// What the last search found, simplest first.
    pub fn hints(&self) -> impl ExactSizeIterator<Item = Hint> {
        self.finds.sorted().iter().map(|find| find.hint(&self.graph))
    }

    /// The argument for one of the [`hints`](Self::hints).
    pub fn argument(&self, index: usize, recall: &mut Recall<'_>) -> Chain {
        self.chain(&self.finds.sorted()[index], recall)
    }

    fn chain(&self, find: &Find, recall: &mut Recall<'_>) -> Chain {
        let (kind, branches) = match &find.origin {
            Origin::Path(path) => path.explain(&self.graph),
            Origin::Forcing(source, conclusion) => {
                self.forcing.explain(&self.graph, *source, *conclusion, recall)
            }
        };
        Chain { kind, branches, complexity: find.rank.complexity as usize }
    }
}

#[cfg(test)]
impl Chains {
    /// Like [`best`](Self::best), by the search that no earlier find cuts short.
    pub fn best_unpruned(&mut self, row: Row, inner: &mut dyn InnerSearch) -> Option<Hint> {
        let (limits, Chains { graph, forcing, finds, .. }) = (&Limits::UNIQUE, &mut *self);
        if row == Row::Static {
            finds.reset(true, graph);
            forcing.search(graph, row, &[true; _], inner, limits, finds).ok()?;
            finds.sort();
        } else {
            self.search(row, true, inner, limits).ok()?;
        }
        self.finds.sorted().first().map(|find| find.hint(&self.graph))
    }
}
