//! Following one assumption until it contradicts itself or runs dry.

use super::graph::{Claim, Graph, Vertex};
use super::inference::Restart;
use super::row::{Row, Stopped};
use crate::classic::*;

/// What first gave a vertex its state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cause {
    #[default]
    Assumed,
    /// It is OFF because this vertex is ON.
    Excluded(Vertex),
    /// It is ON because the rest of this slot is OFF.
    Last(u16),
    /// It is OFF by the branch's inference of this index.
    Inferred(u16),
}

#[derive(Clone, Copy, Default)]
pub struct Derived {
    pub vertex: Vertex,
    /// The nodes on one path from the assumption: a lower bound on the node's size.
    pub depth: u16,
    pub cause: Cause,
}

/// A node whose opposite was already known.
#[derive(Clone, Copy)]
pub struct Clash {
    pub claim: Claim,
    pub depth: u16,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    On,
    Off,
}

/// Room for every candidate and a speculative write, and a power of two so that a mask can stand
/// in for a bounds check.
const ROOM: usize = 1024;

/// Every node derived, in order. Those from `next` on are still to be expanded.
pub struct Queue {
    nodes: [Derived; ROOM],
    len: usize,
    next: usize,
}

impl Queue {
    fn new() -> Queue {
        Queue { nodes: [Derived::default(); _], len: 0, next: 0 }
    }

    pub fn nodes(&self) -> &[Derived] {
        &self.nodes[..self.len]
    }

    #[inline]
    fn push(&mut self, node: Derived) {
        self.nodes[self.len % ROOM] = node;
        self.len += 1;
    }

    #[inline]
    fn pop(&mut self) -> Option<Derived> {
        let node = (self.next < self.len).then(|| self.nodes[self.next % ROOM])?;
        self.next += 1;
        Some(node)
    }
}

pub struct Propagator {
    pub on: Queue,
    pub off: Queue,
    states: [State; ROOM],
    /// The board without the OFF nodes that have been expanded.
    working: Board,
}

impl Default for Propagator {
    fn default() -> Propagator {
        Propagator {
            on: Queue::new(),
            off: Queue::new(),
            states: [State::Open; _],
            working: Board::BLANK,
        }
    }
}

impl Propagator {
    /// Follows an assumption. Nodes deeper than `max_depth` may be left out.
    pub fn run(
        &mut self,
        graph: &Graph,
        row: Row,
        assumption: Claim,
        max_depth: u16,
        restart: &mut Restart<'_>,
    ) -> Result<Option<Clash>, Stopped> {
        self.assume(graph, assumption);
        restart.inferences.clear();
        let level = match row {
            Row::Nishio => return Ok(self.drain::<false, true>(graph, max_depth)),
            Row::Simple | Row::Static => return Ok(self.drain::<true, false>(graph, max_depth)),
            Row::Dynamic(0) => return Ok(self.drain::<true, true>(graph, max_depth)),
            Row::Dynamic(level) => level,
        };
        loop {
            // An inference can be late and yet shallow, so no depth is safe to stop at.
            if let Some(clash) = self.drain::<true, true>(graph, u16::MAX) {
                return Ok(Some(clash));
            }
            let (states, off) = (&mut self.states, &mut self.off);
            let mut remove = |vertex: Vertex, inference: u16| {
                let fresh = states[usize::from(vertex)] == State::Open;
                if fresh {
                    states[usize::from(vertex)] = State::Off;
                    off.push(Derived { vertex, depth: 2, cause: Cause::Inferred(inference) });
                }
                fresh
            };
            if !restart.extend(graph, &self.working, level, &mut remove)? {
                return Ok(None);
            }
        }
    }

    fn assume(&mut self, graph: &Graph, Claim { vertex, on }: Claim) {
        (self.on.len, self.on.next, self.off.len, self.off.next) = (0, 0, 0, 0);
        self.states[..graph.len()].fill(State::Open);
        self.working.clone_from(&graph.board);
        self.states[usize::from(vertex)] = if on { State::On } else { State::Off };
        let queue = if on { &mut self.on } else { &mut self.off };
        queue.push(Derived { vertex, depth: 1, cause: Cause::Assumed });
    }

    /// Expands every waiting ON node, then one OFF node, and so on. Depth never falls along the
    /// queue of OFF nodes.
    fn drain<const CELL_LINKS: bool, const DYNAMIC: bool>(
        &mut self,
        graph: &Graph,
        max_depth: u16,
    ) -> Option<Clash> {
        loop {
            while let Some(node) = self.on.pop() {
                if let Some(clash) = self.expand_on(graph.links(node.vertex).weak(CELL_LINKS), node)
                {
                    return Some(clash);
                }
            }
            let node = self.off.pop().filter(|node| node.depth <= max_depth)?;
            if let Some(clash) = self.expand_off::<CELL_LINKS, DYNAMIC>(graph, node) {
                return Some(clash);
            }
        }
    }

    #[inline(always)]
    fn expand_on(&mut self, excluded: &[Vertex], node: Derived) -> Option<Clash> {
        let (depth, cause) = (node.depth + 1, Cause::Excluded(node.vertex));
        let mut len = self.off.len;
        for &vertex in excluded {
            let state = &mut self.states[usize::from(vertex) % ROOM];
            if *state == State::On {
                self.off.len = len;
                return Some(Clash { claim: Claim::off(vertex), depth, cause });
            }
            // Writing first and counting after spares a branch that nobody could predict.
            self.off.nodes[len % ROOM] = Derived { vertex, depth, cause };
            len += usize::from(std::mem::replace(state, State::Off) == State::Open);
        }
        self.off.len = len;
        None
    }

    #[inline(always)]
    fn expand_off<const CELL_LINKS: bool, const DYNAMIC: bool>(
        &mut self,
        graph: &Graph,
        node: Derived,
    ) -> Option<Clash> {
        let seats = &SEATS[graph.candidate(node.vertex)];
        for &Seat { slot, bit } in &seats[usize::from(!CELL_LINKS)..] {
            let left = self.working.slots[usize::from(slot)] & !bit;
            if DYNAMIC {
                self.working.slots[usize::from(slot)] = left;
            }
            if !is_single(left) {
                continue;
            }
            let vertex = graph.vertex(member(slot.into(), lowest(left)));
            let (depth, cause) = (node.depth + 1, Cause::Last(slot));
            match &mut self.states[usize::from(vertex) % ROOM] {
                State::On => {}
                State::Off => return Some(Clash { claim: Claim::on(vertex), depth, cause }),
                open => {
                    *open = State::On;
                    self.on.push(Derived { vertex, depth, cause });
                }
            }
        }
        None
    }
}
