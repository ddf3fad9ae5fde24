//! What followed from one assumption, kept for comparing with others and for counting nodes.

use super::graph::{Claim, Graph, Vertex, last_in};
use super::inference::{Inferences, Recall};
use super::propagate::{Cause, Clash, Propagator};
use crate::{Branch, Reason};

/// A bit for each [`Claim`], by its index.
pub type Claims = [u64; (2 * 729usize).div_ceil(64)];

#[derive(Clone, Copy, Default)]
pub struct Fact {
    cause: Cause,
    pub depth: u16,
    /// The place in its queue.
    pub order: u16,
    /// The node and its ancestors, or 0 until somebody asks.
    size: u16,
}

/// A vertex has one state at most in a record, since a clash ends it.
#[derive(Default)]
pub struct Record {
    pub reached: Claims,
    /// By vertex; stale unless the vertex was reached.
    facts: Vec<Fact>,
    pub clash: Option<Clash>,
    pub inferences: Inferences,
}

impl Record {
    pub fn fill(&mut self, graph: &Graph, propagator: &Propagator) {
        self.reached.fill(0);
        self.facts.resize(graph.len(), Fact::default());
        for (queue, on) in [(&propagator.on, true), (&propagator.off, false)] {
            for (node, order) in queue.nodes().iter().zip(0..) {
                let index = Claim { vertex: node.vertex, on }.index();
                self.reached[index / 64] |= 1 << (index % 64);
                self.facts[usize::from(node.vertex)] =
                    Fact { cause: node.cause, depth: node.depth, order, size: 0 };
            }
        }
    }

    #[inline]
    pub fn fact(&self, vertex: Vertex) -> Fact {
        self.facts[usize::from(vertex)]
    }

    #[inline]
    fn parents(&self, graph: &Graph, vertex: Vertex, cause: Cause, visit: impl FnMut(Vertex)) {
        match cause {
            Cause::Assumed => {}
            Cause::Excluded(parent) => [parent].into_iter().for_each(visit),
            Cause::Last(slot) => graph.members(slot).filter(|&v| v != vertex).for_each(visit),
            Cause::Inferred(index) => {
                self.inferences.parents(index).iter().copied().for_each(visit)
            }
        }
    }

    /// The ancestors of a node with this cause, in no order.
    fn ancestors<'a>(
        &self,
        graph: &Graph,
        vertex: Vertex,
        cause: Cause,
        list: &'a mut Vec<Vertex>,
    ) -> &'a [Vertex] {
        let mut seen = [0u64; 729usize.div_ceil(64)];
        list.clear();
        let (mut node, mut next) = (Some((vertex, cause)), 0);
        while let Some((vertex, cause)) = node {
            self.parents(graph, vertex, cause, |parent| {
                let (word, bit) = (&mut seen[usize::from(parent) / 64], 1 << (parent % 64));
                if *word & bit == 0 {
                    *word |= bit;
                    list.push(parent);
                }
            });
            node = list.get(next).map(|&vertex| (vertex, self.fact(vertex).cause));
            next += 1;
        }
        list
    }

    /// The number of distinct nodes among a reached vertex and its ancestors.
    pub fn size(&mut self, graph: &Graph, vertex: Vertex, scratch: &mut Vec<Vertex>) -> u32 {
        let Fact { size, cause, .. } = self.fact(vertex);
        if size != 0 {
            return size.into();
        }
        let size = self.size_by(graph, vertex, cause, scratch);
        self.facts[usize::from(vertex)].size = size as u16;
        size
    }

    /// The size of a node with this cause, reached or not.
    pub fn size_by(
        &mut self,
        graph: &Graph,
        vertex: Vertex,
        cause: Cause,
        scratch: &mut Vec<Vertex>,
    ) -> u32 {
        let (mut parents, mut last) = (0, 0);
        self.parents(graph, vertex, cause, |parent| (parents, last) = (parents + 1, parent));
        match parents {
            1 => 1 + self.size(graph, last, scratch),
            _ => 1 + self.ancestors(graph, vertex, cause, scratch).len() as u32,
        }
    }

    /// Adds the inner chains that a node rests on. Without a cause, the node is the reached one.
    pub fn inner_chains(
        &self,
        graph: &Graph,
        (vertex, cause): (Vertex, Option<Cause>),
        scratch: &mut Vec<Vertex>,
        chains: &mut Vec<(u64, u32)>,
    ) {
        let cause = cause.unwrap_or_else(|| self.fact(vertex).cause);
        let ancestors = self.ancestors(graph, vertex, cause, scratch);
        for cause in ancestors.iter().map(|&vertex| self.fact(vertex).cause).chain([cause]) {
            if let Cause::Inferred(index) = cause {
                chains.extend(self.inferences.get(index).inner);
            }
        }
    }

    /// The derivation of a reached vertex and then, if asked, of the clash with it.
    pub fn explain(
        &self,
        graph: &Graph,
        vertex: Vertex,
        clash: Option<Clash>,
        recall: &mut Recall<'_>,
    ) -> Branch {
        let mut writer =
            Writer { record: self, graph, recall, written: Vec::new(), nodes: Vec::new() };
        writer.reached(vertex);
        if let Some(Clash { claim, cause, .. }) = clash {
            writer.derive(claim, cause);
        }
        Branch { nodes: writer.nodes }
    }
}

/// Writes nodes depth first, so that a line of argument reads without a break.
struct Writer<'a, 'b> {
    recall: &'a mut Recall<'b>,
    record: &'a Record,
    graph: &'a Graph,
    written: Vec<Vertex>,
    nodes: Vec<crate::Node>,
}

impl Writer<'_, '_> {
    fn reached(&mut self, vertex: Vertex) -> usize {
        self.written.iter().position(|&written| written == vertex).unwrap_or_else(|| {
            let index = Claim::on(vertex).index();
            let on = self.record.reached[index / 64] >> (index % 64) & 1 == 1;
            self.derive(Claim { vertex, on }, self.record.fact(vertex).cause)
        })
    }

    fn derive(&mut self, claim: Claim, cause: Cause) -> usize {
        let (record, mut parents) = (self.record, Vec::new());
        record
            .parents(self.graph, claim.vertex, cause, |parent| parents.push(self.reached(parent)));
        parents.sort_unstable();
        parents.dedup();
        let reason = match cause {
            Cause::Assumed => Reason::Assumed,
            Cause::Excluded(_) => Reason::Excluded,
            Cause::Last(slot) => last_in(slot),
            Cause::Inferred(index) => Reason::Technique(record.inferences.get(index).technique),
        };
        self.written.push(claim.vertex);
        let support = match cause {
            Cause::Inferred(index) => Some(Box::new(record.inferences.support(index, self.recall))),
            _ => None,
        };
        self.nodes.push(crate::Node { support, ..self.graph.node(claim, reason, parents) });
        self.nodes.len() - 1
    }
}
