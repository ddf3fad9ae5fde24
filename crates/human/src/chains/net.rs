//! The hops of one pass of row 15, and the length of every chain in them.

use super::graph::{Graph, Vertex};
use super::path::Hop;
use crate::classic::{SEATS, SLOTS, cells};

pub const NO_CHAIN: u32 = u32::MAX;

#[derive(Default)]
pub struct Net {
    hops: Vec<Hop>,
    /// Where each vertex's hops begin, and where the last ones end.
    starts: Vec<u32>,
    /// For each vertex, the hops that go through it OFF, and how many there are.
    through: Vec<([Hop; 4], u8)>,
    /// The vertices with a strong link: a hop can reach no other.
    core: Vec<Vertex>,
    /// The hops among those, as from and to.
    edges: Vec<(Vertex, Vertex)>,
    waves: Vec<Wave>,
    /// For each vertex, the complexity of the shortest chain from ON to OFF.
    pub lengths: Vec<u32>,
}

/// What a vertex knows of 128 breadth-first searches that run at once, a bit for each.
#[derive(Clone, Copy, Default)]
struct Wave {
    seen: u128,
    front: u128,
    next: u128,
    /// The starts that the vertex excludes.
    excludes: u128,
}

impl Net {
    pub fn build(&mut self, graph: &Graph, cell_links: bool, house_links: bool) {
        self.through.clear();
        self.through.extend(graph.vertices().map(|off| {
            let (strong, mut hops) =
                (graph.links(off).strong(cell_links, house_links), [Hop::default(); 4]);
            for (hop, strong) in hops.iter_mut().zip(strong) {
                *hop = Hop { off, on: strong.to, slot: strong.slot };
            }
            (hops, strong.len() as u8)
        }));
        self.starts.clear();
        let mut len = 0;
        for links in &graph.links {
            self.starts.push(len as u32);
            // Without house links, no other vertex is ever ON.
            if house_links || links.is_bivalue() {
                let weak = links.weak(cell_links);
                if self.hops.len() < len + 4 * weak.len() {
                    self.hops.resize(2 * len + 4 * weak.len(), Hop::default());
                }
                for &off in weak {
                    // Writing four and counting after spares a branch that nobody could predict.
                    let (hops, count) = &self.through[usize::from(off)];
                    self.hops[len..len + 4].copy_from_slice(hops);
                    len += usize::from(*count);
                }
            }
        }
        self.starts.push(len as u32);
        self.find_core();
    }

    fn find_core(&mut self) {
        let (vertices, mut edges) =
            (0..self.through.len() as Vertex, std::mem::take(&mut self.edges));
        self.core.clear();
        self.core.extend(vertices.filter(|&vertex| self.through[usize::from(vertex)].1 > 0));
        edges.clear();
        for &from in &self.core {
            edges.extend(self.from(from).iter().map(|hop| (from, hop.on)));
        }
        self.edges = edges;
    }

    /// The slots whose vertices, each assumed ON, all turn some one vertex OFF without any
    /// dynamic link. No other slot is the source of a static chain.
    pub fn converging_slots(&self, graph: &Graph) -> [bool; SLOTS] {
        let mut converges = [false; _];
        // For each vertex, which of 128 targets it turns OFF.
        let mut reach = vec![0u128; graph.len()];
        for targets in graph.links.chunks(128) {
            reach.fill(0);
            for (lane, target) in targets.iter().enumerate() {
                target.weak(true).iter().for_each(|&v| reach[usize::from(v)] |= 1 << lane);
            }
            let mut grown = u128::MAX;
            while std::mem::take(&mut grown) != 0 {
                for &(from, to) in &self.edges {
                    let (own, further) = (reach[usize::from(from)], reach[usize::from(to)]);
                    grown |= further & !own;
                    reach[usize::from(from)] = own | further;
                }
            }
            let mut common = [u128::MAX; SLOTS];
            for vertex in graph.vertices() {
                let further = self.from(vertex).iter().map(|hop| reach[usize::from(hop.on)]);
                let all = further.fold(reach[usize::from(vertex)], |all, further| all | further);
                SEATS[graph.candidate(vertex)]
                    .iter()
                    .for_each(|seat| common[usize::from(seat.slot)] &= all);
            }
            converges
                .iter_mut()
                .zip(common)
                .for_each(|(converges, common)| *converges |= common != 0);
        }
        converges
    }

    /// A vertex's hops, in the scale's order.
    #[inline]
    pub fn from(&self, vertex: Vertex) -> &[Hop] {
        let vertex = usize::from(vertex);
        &self.hops[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }

    /// Fills `lengths` for the shortest chains, or for `all`, and returns the least.
    pub fn measure(&mut self, all: bool) -> u32 {
        let len = self.through.len();
        self.lengths.clear();
        self.lengths.resize(len, NO_CHAIN);

        let mut shortest = NO_CHAIN;
        for first in (0..len).step_by(128) {
            self.launch(first);
            let (mut open, mut complexity) = (u128::MAX, 4);
            while let Some(refuted) = self.arrive(open) {
                for start in cells(refuted) {
                    self.lengths[first + start] = complexity;
                    shortest = shortest.min(complexity);
                }
                (open, complexity) = (open & !refuted, complexity + 2);
                if complexity > shortest && !all {
                    break;
                }
                self.advance();
            }
        }
        shortest
    }

    /// Starts a search at each of 128 vertices, with its first hop.
    fn launch(&mut self, first: usize) {
        self.waves.clear();
        self.waves.resize(self.through.len(), Wave::default());
        for (lane, range) in self.starts[first..].windows(2).take(128).enumerate() {
            let bit = 1 << lane;
            self.waves[first + lane].seen = bit;
            for hop in &self.hops[range[0] as usize..range[1] as usize] {
                self.waves[usize::from(hop.off)].excludes |= bit;
                self.waves[usize::from(hop.on)].next |= bit;
            }
        }
    }

    /// Ends a hop of the open searches. Returns those that now exclude their own start, unless
    /// all have died out.
    fn arrive(&mut self, open: u128) -> Option<u128> {
        let (mut alive, mut refuted) = (0, 0);
        for &vertex in &self.core {
            let wave = &mut self.waves[usize::from(vertex)];
            wave.front = std::mem::take(&mut wave.next) & !wave.seen & open;
            wave.seen |= wave.front;
            alive |= wave.front;
            refuted |= wave.front & wave.excludes;
        }
        (alive != 0).then_some(refuted)
    }

    fn advance(&mut self) {
        let waves = &mut self.waves[..];
        for &(from, to) in &self.edges {
            waves[usize::from(to)].next |= waves[usize::from(from)].front;
        }
    }
}
