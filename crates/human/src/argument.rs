//! The argument behind a chain step, as data.

use ninefold_core::{Cell, Digit, DigitSet, House};

use crate::{Candidate, Technique};

/// One or more assumptions, and what follows from each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Chain {
    /// How the branches prove the step.
    pub kind: ChainKind,
    /// A branch for each assumption.
    pub branches: Vec<Branch>,
    /// The scale's count of nodes, from which the rating follows.
    pub complexity: usize,
}

/// How the branches of a [`Chain`] prove its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChainKind {
    /// The one branch ends where it began, so its nodes all hold or all fail.
    Cycle,
    /// The one branch ends in a node that is the opposite of an earlier one, so its assumption
    /// fails.
    Contradiction,
    /// Two branches, for a candidate true and false, end in the same node.
    Double,
    /// A branch for each candidate of this cell ends in the same node.
    Cell(Cell),
    /// A branch for each place of this digit in this house ends in the same node.
    Region(House, Digit),
    /// The one branch leads from its first node false to its last one true, so one of the two is
    /// true.
    Alternating,
}

impl ChainKind {
    /// `cycle`, `contradiction`, `double`, `cell`, `region` or `alternating`.
    pub const fn name(self) -> &'static str {
        match self {
            ChainKind::Cycle => "cycle",
            ChainKind::Contradiction => "contradiction",
            ChainKind::Double => "double",
            ChainKind::Cell(_) => "cell",
            ChainKind::Region(..) => "region",
            ChainKind::Alternating => "alternating",
        }
    }
}

/// An assumption and its consequences.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Branch {
    /// The assumption first and the conclusion last. Each node comes after its parents.
    pub nodes: Vec<Node>,
}

/// The claim that a candidate is true, or that it is false.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Node {
    /// The candidate.
    pub candidate: Candidate,
    /// Whether it is claimed true.
    pub on: bool,
    /// How that follows from the parents.
    pub reason: Reason,
    /// The nodes that it follows from, as indexes into the branch.
    pub parents: Vec<usize>,
    /// Empty, unless the claim is that the digit is in one of several cells, or in none of them:
    /// then those cells. The candidate is in the first.
    pub group: Vec<Cell>,
    /// The pattern or inner chain that its reason names.
    pub support: Option<Box<Support>>,
}

impl Node {
    pub(crate) fn new(candidate: Candidate, on: bool, reason: Reason, parents: Vec<usize>) -> Node {
        Node { candidate, on, reason, parents, group: Vec::new(), support: None }
    }

    /// Its cell, or the cells of its group.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::once(self.candidate.cell).chain(self.group.iter().skip(1).copied())
    }
}

/// A pattern or a chain that holds at one point of another chain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Support {
    /// The cells of the pattern.
    pub cells: Vec<Cell>,
    /// Its digits.
    pub digits: DigitSet,
    /// The houses in which it lies.
    pub houses: Vec<House>,
    /// The crossing houses that lose candidates to locked candidates or a fish.
    pub covers: Vec<House>,
    /// The inner chain.
    pub chain: Option<Chain>,
}

/// Why a [`Node`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It is assumed.
    Assumed,
    /// Its parent, which is true, takes its cell or rules out its digit there.
    Excluded,
    /// It is the last candidate of its cell.
    LastDigit,
    /// It is its digit's last place in this house.
    LastPlace(House),
    /// With its parents gone, this technique removes it.
    Technique(Technique),
    /// An almost locked set lacks the digit of its parent, and so holds all its others.
    AlmostLockedSet,
}

impl Reason {
    /// `assumed`, `excluded`, `last-digit`, `last-place`, `almost-locked-set` or the
    /// technique's name.
    pub const fn name(self) -> &'static str {
        match self {
            Reason::Assumed => "assumed",
            Reason::Excluded => "excluded",
            Reason::LastDigit => "last-digit",
            Reason::LastPlace(_) => "last-place",
            Reason::Technique(technique) => technique.name(),
            Reason::AlmostLockedSet => "almost-locked-set",
        }
    }
}

impl Branch {
    /// Whether each node follows by one link from the one before it alone.
    pub(crate) fn is_line(&self) -> bool {
        self.nodes.iter().enumerate().skip(1).all(|(index, node)| {
            node.parents == [index - 1] && !matches!(node.reason, Reason::Technique(_))
        })
    }
}
