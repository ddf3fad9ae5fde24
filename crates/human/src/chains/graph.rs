//! A board's candidates, numbered without gaps, and the links between them.

use crate::classic::*;
use crate::{Node, Reason};

/// A candidate's number in the graph. The numbers run by cell, then digit.
pub type Vertex = u16;

/// A vertex claimed true (ON) or false (OFF).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    pub vertex: Vertex,
    pub on: bool,
}

impl Claim {
    pub fn on(vertex: Vertex) -> Claim {
        Claim { vertex, on: true }
    }

    pub fn off(vertex: Vertex) -> Claim {
        Claim { vertex, on: false }
    }

    pub fn opposite(self) -> Claim {
        Claim { on: !self.on, ..self }
    }

    pub fn index(self) -> usize {
        usize::from(self.vertex) * 2 + usize::from(self.on)
    }

    pub fn from_index(index: usize) -> Claim {
        Claim { vertex: (index / 2) as Vertex, on: index % 2 == 1 }
    }
}

/// The other candidate of a slot that has two.
#[derive(Clone, Copy, Default)]
pub struct Strong {
    pub to: Vertex,
    pub slot: u16,
}

/// A vertex's links, each list in the scale's order: cell, box, row, column.
#[derive(Clone, Default)]
pub struct Links {
    pub candidate: u16,
    /// At most 8 cell mates and 20 peers.
    weak: [Vertex; 28],
    mates: u8,
    weak_len: u8,
    strong: [Strong; 4],
    strong_len: u8,
}

impl Links {
    /// The vertices that are OFF if this one is ON, with or without its cell mates.
    #[inline]
    pub fn weak(&self, cell_links: bool) -> &[Vertex] {
        &self.weak[if cell_links { 0 } else { self.mates.into() }..self.weak_len.into()]
    }

    /// The vertices that are ON if this one is OFF.
    #[inline]
    pub fn strong(&self, cell_links: bool, house_links: bool) -> &[Strong] {
        let split = usize::from(self.is_bivalue());
        let end = if house_links { self.strong_len.into() } else { split };
        &self.strong[if cell_links { 0 } else { split }..end]
    }

    #[inline]
    pub fn is_bivalue(&self) -> bool {
        self.mates == 1
    }
}

pub struct Graph {
    pub board: Board,
    pub links: Vec<Links>,
    /// For each digit, the cells that have it.
    pub holders: [Cells; 9],
    vertices: [Vertex; 729],
}

impl Default for Graph {
    fn default() -> Graph {
        Graph { board: Board::BLANK, links: Vec::new(), holders: [0; _], vertices: [0; _] }
    }
}

impl Graph {
    pub fn load(&mut self, board: &Board) {
        self.board.clone_from(board);
        self.holders = std::array::from_fn(|digit| board.cells_with(digit));
        self.links.clear();
        // Inside a chain, a cell with one candidate is as good as filled: nothing links to it.
        for cell in (0..81).filter(|&cell| count(board.digits(cell)) > 1) {
            for candidate in bits(board.digits(cell)).map(|digit| cell * 9 + digit) {
                self.vertices[candidate] = self.links.len() as Vertex;
                self.links.push(Links { candidate: candidate as u16, ..Links::default() });
            }
        }
        for links in &mut self.links {
            link(links, board, &self.vertices);
        }
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vertex> + Clone + use<> {
        0..self.len() as Vertex
    }

    #[inline]
    pub fn links(&self, vertex: Vertex) -> &Links {
        &self.links[usize::from(vertex)]
    }

    #[inline]
    pub fn candidate(&self, vertex: Vertex) -> usize {
        self.links(vertex).candidate.into()
    }

    #[inline]
    pub fn vertex(&self, candidate: usize) -> Vertex {
        self.vertices[candidate]
    }

    /// The vertices of a slot, ascending.
    #[inline]
    pub fn members(&self, slot: u16) -> impl Iterator<Item = Vertex> + Clone {
        let slot = usize::from(slot);
        bits(self.board.slots[slot]).map(move |bit| self.vertex(member(slot, bit)))
    }

    pub fn node(&self, claim: Claim, reason: Reason, parents: Vec<usize>) -> Node {
        let candidate = to_candidate(self.candidate(claim.vertex));
        Node::new(candidate, claim.on, reason, parents)
    }
}

fn link(links: &mut Links, board: &Board, vertices: &[Vertex; 729]) {
    let seats = SEATS[usize::from(links.candidate)];
    let cell = usize::from(links.candidate / 9);
    // The places of the row and the column that the box has already covered.
    let repeats = [0, 0, 7 << (cell % 9 / 3 * 3), 7 << (cell / 27 * 3)];
    let (mut weak_len, mut strong_len) = (0, 0);
    for (kind, (Seat { slot, bit }, repeats)) in seats.into_iter().zip(repeats).enumerate() {
        let others = board.slots[usize::from(slot)] & !bit;
        for other in bits(others & !repeats) {
            links.weak[weak_len] = vertices[member(slot.into(), other)];
            weak_len += 1;
        }
        if kind == 0 {
            links.mates = weak_len as u8;
        }
        if is_single(others) {
            let to = vertices[member(slot.into(), lowest(others))];
            if links.strong[..strong_len].iter().all(|strong| strong.to != to) {
                links.strong[strong_len] = Strong { to, slot };
                strong_len += 1;
            }
        }
    }
    (links.weak_len, links.strong_len) = (weak_len as u8, strong_len as u8);
}

/// Why the last candidate of a slot is true.
pub fn last_in(slot: u16) -> Reason {
    match usize::from(slot) {
        CELL_SLOTS.. => Reason::LastDigit,
        slot => Reason::LastPlace(to_house(slot / 9)),
    }
}
