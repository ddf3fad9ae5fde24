//! Cycles and simple chains: row 15.

use super::finds::{Find, Finds, Kind, Origin, Rank};
use super::graph::{Claim, Graph, Vertex};
use super::path::{Hop, Path, cycle_removals};
use crate::Technique::{self, *};
use crate::classic::cells;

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

const NO_CHAIN: u32 = u32::MAX;

#[derive(Default)]
pub struct Simple {
    mixed: Net,
    narrow: Net,
    walk: Walk,
}

impl Simple {
    pub fn search(&mut self, graph: &Graph, finds: &mut Finds) {
        // Whatever a cycle or a narrower pass removes, a mixed chain at most two nodes longer
        // removes too. So the shortest of those bounds them all, and without one there is nothing.
        self.mixed.build(graph, MIXED);
        let shortest = self.mixed.measure(graph, MIXED, finds);
        if shortest == NO_CHAIN {
            return;
        }
        self.narrow.build(graph, X);
        let shortest_x = self.narrow.measure(graph, X, finds);
        self.walk.chains(graph, &self.mixed, MIXED, finds);
        if shortest_x != NO_CHAIN {
            self.walk.chains(graph, &self.narrow, X, finds);
            self.walk.cycles(graph, &self.narrow, X, shortest_x - 2, finds);
        }
        self.narrow.build(graph, Y);
        self.walk.cycles(graph, &self.narrow, Y, shortest - 2, finds);
        self.walk.cycles(graph, &self.mixed, MIXED, shortest - 2, finds);
    }
}

/// The hops of one pass.
#[derive(Default)]
struct Net {
    hops: Vec<Hop>,
    /// Where each vertex's hops begin.
    starts: Vec<u32>,
    /// For each vertex, the complexity of the shortest chain from ON to OFF.
    lengths: Vec<u32>,
    waves: Vec<Wave>,
}

/// What a vertex knows of 128 searches that run at once, a bit for each.
#[derive(Clone, Copy, Default)]
struct Wave {
    seen: u128,
    front: u128,
    next: u128,
    /// The starts that the vertex excludes.
    excludes: u128,
}

impl Net {
    fn build(&mut self, graph: &Graph, pass: Pass) {
        self.hops.clear();
        self.starts.clear();
        for (vertex, links) in graph.vertices().zip(&graph.links) {
            self.starts.push(self.hops.len() as u32);
            // The Y pass can never turn any other vertex ON.
            if !pass.house_links && !links.is_bivalue() {
                continue;
            }
            for &off in links.weak(pass.cell_links) {
                for strong in graph.links(off).strong(pass.cell_links, pass.house_links) {
                    if strong.to != vertex {
                        self.hops.push(Hop { off, on: strong.to, slot: strong.slot });
                    }
                }
            }
        }
        self.starts.push(self.hops.len() as u32);
    }

    #[inline]
    fn from(&self, vertex: Vertex) -> &[Hop] {
        let vertex = usize::from(vertex);
        &self.hops[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }

    /// Fills `lengths`, at least for the shortest chains, and returns their complexity.
    fn measure(&mut self, graph: &Graph, pass: Pass, finds: &Finds) -> u32 {
        self.lengths.clear();
        self.lengths.resize(graph.len(), NO_CHAIN);
        let mut shortest = NO_CHAIN;
        for first in (0..graph.len()).step_by(128) {
            self.launch(graph, pass, first);
            let mut open = u128::MAX;
            for complexity in (4..).step_by(2) {
                if complexity > shortest && !finds.wants_each() {
                    break;
                }
                let Some(refuted) = self.advance(open) else { break };
                for start in cells(refuted) {
                    self.lengths[first + start] = complexity;
                    shortest = shortest.min(complexity);
                }
                open &= !refuted;
            }
        }
        shortest
    }

    fn launch(&mut self, graph: &Graph, pass: Pass, first: usize) {
        self.waves.clear();
        self.waves.resize(graph.len(), Wave::default());
        for (lane, links) in graph.links[first..].iter().take(128).enumerate() {
            let bit = 1 << lane;
            (self.waves[first + lane].seen, self.waves[first + lane].front) = (bit, bit);
            for &other in links.weak(pass.cell_links) {
                self.waves[usize::from(other)].excludes |= bit;
            }
        }
    }

    /// Takes the open searches one hop further. Returns those that now exclude their own start,
    /// unless all have died out.
    fn advance(&mut self, open: u128) -> Option<u128> {
        for (vertex, range) in self.starts.windows(2).enumerate() {
            let front = self.waves[vertex].front;
            if front != 0 {
                for hop in &self.hops[range[0] as usize..range[1] as usize] {
                    self.waves[usize::from(hop.on)].next |= front;
                }
            }
        }
        let (mut alive, mut refuted) = (0, 0);
        for wave in &mut self.waves {
            wave.front = std::mem::take(&mut wave.next) & !wave.seen & open;
            wave.seen |= wave.front;
            alive |= wave.front;
            refuted |= wave.front & wave.excludes;
        }
        (alive != 0).then_some(refuted)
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
