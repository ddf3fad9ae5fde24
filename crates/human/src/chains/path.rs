//! A chain or cycle with no branches.

use super::graph::{Claim, Graph, Vertex, last_in};
use crate::classic::{Cells, PEERS, Removals};
use crate::{Branch, ChainKind, Reason};

/// From an ON vertex, over a weak link to `off`, then over the strong link of `slot` to `on`.
#[derive(Clone, Copy, Default)]
pub struct Hop {
    pub off: Vertex,
    pub on: Vertex,
    pub slot: u16,
}

/// If the start is OFF, it is the `off` of the first hop.
pub struct Path {
    pub start: Claim,
    pub hops: Vec<Hop>,
    pub is_cycle: bool,
}

impl Path {
    pub fn conclusion(&self) -> Option<Claim> {
        (!self.is_cycle).then_some(self.start.opposite())
    }

    pub fn removals(&self, graph: &Graph) -> Removals {
        cycle_removals(graph, self.hops.iter().copied())
    }

    pub fn explain(&self, graph: &Graph) -> (ChainKind, Vec<Branch>) {
        let hops = self.hops.iter().flat_map(|hop| {
            [(Claim::off(hop.off), Reason::Excluded), (Claim::on(hop.on), last_in(hop.slot))]
        });
        let end = self.conclusion().filter(|end| !end.on).map(|end| (end, Reason::Excluded));
        let claims = (std::iter::once((self.start, Reason::Assumed)))
            .chain(hops.skip(usize::from(!self.start.on)))
            .chain(end);
        let nodes = claims.enumerate().map(|(index, (claim, reason))| {
            graph.node(claim, reason, index.checked_sub(1).into_iter().collect())
        });
        let kind = if self.is_cycle { ChainKind::Cycle } else { ChainKind::Contradiction };
        (kind, vec![Branch { nodes: nodes.collect() }])
    }
}

/// Either a cycle's ON nodes are all true or its OFF nodes are, so a cell that sees one of each
/// loses their digit. The scale spares the cycle's own cells.
#[inline]
pub fn cycle_removals(graph: &Graph, hops: impl Iterator<Item = Hop>) -> Removals {
    let (mut seen, mut inside): ([[Cells; 9]; 2], Cells) = Default::default();
    for hop in hops {
        for (seen, vertex) in seen.iter_mut().zip([hop.off, hop.on]) {
            let candidate = graph.candidate(vertex);
            seen[candidate % 9] |= PEERS[candidate / 9];
            inside |= 1 << (candidate / 9);
        }
    }
    Removals(std::array::from_fn(|d| seen[0][d] & seen[1][d] & !inside & graph.holders[d]))
}
