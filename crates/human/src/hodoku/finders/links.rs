//! The links of an alternating chain.
//!
//! Of the two ends of a *strong* link, at least one is true. Of two nodes that are *weakly* linked,
//! at most one is. So in a chain of strong links joined by weak ones, at least one end is true.

use ninefold_core::DigitSet;

use crate::classic::*;
use crate::hodoku::Evidence;
use crate::hodoku::board::{Board, to_cells};
use crate::{Branch, Chain, ChainKind, Reason, Support};

/// The claim that a digit is in one of some cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    pub cells: Cells,
    pub digit: usize,
}

impl Node {
    pub fn at(cell: usize, digit: usize) -> Node {
        Node { cells: 1 << cell, digit }
    }

    /// Its cell, unless it is a group.
    #[inline]
    pub fn cell(self) -> Option<usize> {
        self.cells.is_power_of_two().then(|| self.cells.trailing_zeros() as usize)
    }

    fn claim(self, on: bool, reason: Reason, index: usize) -> crate::Node {
        let candidate = to_candidate(self.cells.trailing_zeros() as usize * 9 + self.digit);
        crate::Node {
            group: if self.cell().is_some() { Vec::new() } else { to_cells(self.cells) },
            ..crate::Node::new(candidate, on, reason, index.checked_sub(1).into_iter().collect())
        }
    }
}

/// What makes a link strong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bond {
    /// The nodes are the two candidates of a cell.
    Cell,
    /// The nodes are all the places of a digit in this house.
    House(usize),
    /// The nodes are two digits of this almost locked set, which can lack only one.
    Set(Cells),
}

#[derive(Clone, Copy)]
pub struct Link {
    pub from: Node,
    pub to: Node,
    pub bond: Bond,
}

impl Link {
    pub fn in_cell(cell: usize, from: usize, to: usize) -> Link {
        Link { from: Node::at(cell, from), to: Node::at(cell, to), bond: Bond::Cell }
    }

    pub fn in_house(house: usize, digit: usize, [from, to]: [usize; 2]) -> Link {
        Link { from: Node::at(from, digit), to: Node::at(to, digit), bond: Bond::House(house) }
    }

    pub fn reversed(self) -> Link {
        Link { from: self.to, to: self.from, ..self }
    }

    pub fn is_plain(&self) -> bool {
        self.from.cell().is_some() && self.to.cell().is_some() && !matches!(self.bond, Bond::Set(_))
    }
}

/// Adds a link to a branch: its first node is false, so its second is true.
fn extend(board: &Board, nodes: &mut Vec<crate::Node>, link: &Link) {
    let reason = if nodes.is_empty() { Reason::Assumed } else { Reason::Excluded };
    nodes.push(link.from.claim(false, reason, nodes.len()));
    let (reason, support) = match link.bond {
        Bond::Cell => (Reason::LastDigit, None),
        Bond::House(house) => (Reason::LastPlace(to_house(house)), None),
        Bond::Set(set) => {
            let digits = DigitSet::from_bits(board.digits_of(set).into());
            let support = Support { cells: to_cells(set), digits, ..Support::default() };
            (Reason::AlmostLockedSet, Some(Box::new(support)))
        }
    };
    nodes.push(crate::Node { support, ..link.to.claim(true, reason, nodes.len()) });
}

/// The chain that supposes its first node false. If it is `closed`, it comes back to that.
pub fn to_chain(board: &Board, links: &[Link], closed: bool) -> Evidence {
    let mut nodes = Vec::with_capacity(2 * links.len() + 1);
    links.iter().for_each(|link| extend(board, &mut nodes, link));
    let complexity = nodes.len();
    if closed {
        nodes.push(links[0].from.claim(false, Reason::Excluded, nodes.len()));
    }
    let kind = if closed { ChainKind::Cycle } else { ChainKind::Alternating };
    Evidence::Chain(Chain { kind, branches: vec![Branch { nodes }], complexity })
}

/// The branch that supposes `start` true, and may end by ruling a node out.
pub fn forcing_branch(
    board: &Board,
    start: Node,
    links: &[Link],
    excluded: Option<Node>,
) -> Branch {
    let mut nodes = vec![start.claim(true, Reason::Assumed, 0)];
    links.iter().for_each(|link| extend(board, &mut nodes, link));
    nodes.extend(excluded.map(|node| node.claim(false, Reason::Excluded, nodes.len())));
    Branch { nodes }
}
