//! Cycles and simple chains: row 15.

use super::finds::{Find, Finds, Kind, Origin, Rank};
use super::graph::{Claim, Graph, Vertex};
use super::net::{NO_CHAIN, Net};
use super::path::{Hop, Path, cycle_removals};
use crate::Technique::{self, *};

/// The links that one pass over the candidates may use.
#[derive(Clone, Copy)]
struct Pass {
    kind: Kind,
    cell_links: bool,
    house_links: bool,
    cycle: Technique,
    chain: Option<Technique>,
}

const X: Pass = Pass {
    kind: Kind::X,
    cell_links: false,
    house_links: true,
    cycle: XCycle,
    chain: Some(XChain),
};
const Y: Pass =
    Pass { kind: Kind::Y, cell_links: true, house_links: false, cycle: YCycle, chain: None };
const MIXED: Pass = Pass {
    kind: Kind::Mixed,
    cell_links: true,
    house_links: true,
    cycle: MixedCycle,
    chain: Some(ForcingChain),
};

impl Pass {
    /// `turn` is 0 for the cycles of a start, 1 for its chain from ON and 2 for that from OFF.
    fn rank(&self, technique: Technique, complexity: u32, start: Vertex, turn: u32) -> Rank {
        Rank::new(technique.lowest_rating(), complexity, self.kind, u32::from(start) * 3 + turn)
    }
}

#[derive(Default)]
pub struct Simple {
    narrow: Net,
    walk: Walk,
}

impl Simple {
    /// `mixed` holds the hops over every link.
    pub fn search(&mut self, graph: &Graph, mixed: &mut Net, finds: &mut Finds) {
        // Whatever a cycle or a narrower pass removes, a mixed chain at most two nodes longer
        // removes too. So the shortest of those bounds them all, and without one there is nothing.
        let shortest = mixed.measure(finds.wants_each());
        if shortest == NO_CHAIN {
            return;
        }
        self.narrow.build(graph, X.cell_links, X.house_links);
        let shortest_x = self.narrow.measure(finds.wants_each());
        self.walk.chains(graph, mixed, MIXED, finds);
        if shortest_x != NO_CHAIN {
            self.walk.chains(graph, &self.narrow, X, finds);
            self.walk.cycles(graph, &self.narrow, X, shortest_x - 2, finds);
        }
        self.narrow.build(graph, Y.cell_links, Y.house_links);
        self.walk.cycles(graph, &self.narrow, Y, shortest - 2, finds);
        self.walk.cycles(graph, mixed, MIXED, shortest - 2, finds);
    }
}

#[derive(Clone, Copy, Default)]
struct Visit {
    hop: Hop,
    /// The index of the visit that the hop left from. The first visit has no hop.
    from: u16,
    /// The nodes from the start to here.
    size: u16,
}

/// One breadth-first search, in the scale's order.
#[derive(Default)]
struct Walk {
    visits: Vec<Visit>,
    len: usize,
    seen: Vec<bool>,
}

impl Walk {
    fn begin(&mut self, graph: &Graph, start: Claim) {
        self.visits.resize(graph.len() + 2, Visit::default());
        self.seen.clear();
        self.seen.resize(graph.len(), false);
        self.seen[usize::from(start.vertex)] = start.on;
        let hop = Hop { on: start.vertex, ..Hop::default() };
        // An OFF start is counted in its first hop.
        (self.visits[0], self.len) = (Visit { hop, from: 0, size: start.on.into() }, 1);
    }

    #[inline]
    fn follow(&mut self, from: usize, hops: impl Iterator<Item = Hop>) {
        let (size, mut len) = (self.visits[from].size + 2, self.len);
        let (visits, seen) = (&mut self.visits[..], &mut self.seen[..]);
        for hop in hops {
            // Writing first and counting after spares a branch that nobody could predict.
            visits[len] = Visit { hop, from: from as u16, size };
            len += usize::from(!std::mem::replace(&mut seen[usize::from(hop.on)], true));
        }
        self.len = len;
    }

    /// The hops that led to a visit, last first.
    fn back_from(&self, mut index: usize) -> impl Iterator<Item = Hop> + Clone {
        std::iter::from_fn(move || {
            let visit = (index != 0).then(|| self.visits[index])?;
            index = visit.from.into();
            Some(visit.hop)
        })
    }

    fn path(&self, start: Claim, end: usize, closing: Option<Hop>) -> Origin {
        let mut hops: Vec<Hop> = closing.into_iter().chain(self.back_from(end)).collect();
        hops.reverse();
        Origin::Path(Path { start, hops, is_cycle: closing.is_some() })
    }

    fn chains(&mut self, graph: &Graph, net: &Net, pass: Pass, finds: &mut Finds) {
        let Some(technique) = pass.chain else { return };
        let length = |vertex: Vertex| net.lengths[usize::from(vertex)];
        for vertex in graph.vertices() {
            // A chain from OFF to ON also refutes the strong partner that it starts with.
            let partners = graph.links(vertex).strong(pass.cell_links, pass.house_links).iter();
            let from_off = partners.map(|strong| length(strong.to)).min().unwrap_or(NO_CHAIN);
            for (turn, least) in [(1, length(vertex)), (2, from_off)] {
                let start = Claim { vertex, on: turn == 1 };
                let rank = |complexity| pass.rank(technique, complexity, vertex, turn);
                if least == NO_CHAIN || !finds.admits_for(start.opposite(), rank(least)) {
                    continue;
                }
                let Some(end) = self.refute(graph, net, pass, start) else { continue };
                let rank = rank(u32::from(self.visits[end].size) + u32::from(start.on));
                if finds.admits_for(start.opposite(), rank) {
                    finds.keep(Find { rank, technique, origin: self.path(start, end, None) });
                }
            }
        }
    }

    /// The first visit that contradicts the start.
    fn refute(&mut self, graph: &Graph, net: &Net, pass: Pass, start: Claim) -> Option<usize> {
        self.begin(graph, start);
        let (links, off) = (graph.links(start.vertex), start.vertex);
        if start.on {
            self.follow(0, net.from(start.vertex).iter().copied());
        } else {
            let strong = links.strong(pass.cell_links, pass.house_links).iter();
            self.follow(0, strong.map(|strong| Hop { off, on: strong.to, slot: strong.slot }));
        }
        let fatal = if start.on { links.weak(pass.cell_links) } else { &[start.vertex] };
        let mut index = 1;
        while index < self.len {
            let vertex = self.visits[index].hop.on;
            if fatal.contains(&vertex) {
                return Some(index);
            }
            self.follow(index, net.from(vertex).iter().copied());
            index += 1;
        }
        None
    }

    /// Finds the cycles that remove something. None has fewer than `least` nodes.
    fn cycles(&mut self, graph: &Graph, net: &Net, pass: Pass, least: u32, finds: &mut Finds) {
        for start in graph.vertices() {
            let rank = |complexity| pass.rank(pass.cycle, complexity, start, 0);
            if !finds.admits(rank(least)) {
                return;
            }
            if graph.links(start).strong(pass.cell_links, pass.house_links).is_empty() {
                continue;
            }
            self.begin(graph, Claim::on(start));
            let (mut index, mut complexity) = (0, 0);
            while index < self.len {
                let Visit { hop, size, .. } = self.visits[index];
                if u32::from(size) + 1 != complexity {
                    complexity = u32::from(size) + 1;
                    if !finds.admits(rank(complexity)) {
                        break;
                    }
                }
                let hops = net.from(hop.on).iter().copied();
                if complexity >= least.max(4) {
                    for closing in hops.clone().filter(|hop| hop.on == start) {
                        if finds.admits(rank(complexity)) && self.removes(graph, index, closing) {
                            let origin = self.path(Claim::on(start), index, Some(closing));
                            finds.keep(Find {
                                rank: rank(complexity),
                                technique: pass.cycle,
                                origin,
                            });
                        }
                    }
                }
                self.follow(index, hops);
                index += 1;
            }
        }
    }

    /// Whether a hop back to the start closes a cycle that removes something.
    fn removes(&self, graph: &Graph, end: usize, closing: Hop) -> bool {
        let hops = self.back_from(end);
        hops.clone().all(|hop| hop.off != closing.off)
            && !cycle_removals(graph, hops.chain([closing])).is_empty()
    }
}
