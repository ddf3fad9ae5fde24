//! The argument behind a chain step, as data.

use ninefold_core::{Cell, Digit, House};

use crate::{Candidate, Technique};

/// One or more assumptions, and what follows from each.
#[derive(Clone, Debug, PartialEq, Eq)]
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
}

impl ChainKind {
    /// `cycle`, `contradiction`, `double`, `cell` or `region`.
    pub const fn name(self) -> &'static str {
        match self {
            ChainKind::Cycle => "cycle",
            ChainKind::Contradiction => "contradiction",
            ChainKind::Double => "double",
            ChainKind::Cell(_) => "cell",
            ChainKind::Region(..) => "region",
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
}

impl Reason {
    /// `assumed`, `excluded`, `last-digit`, `last-place` or the technique's name.
    pub const fn name(self) -> &'static str {
        match self {
            Reason::Assumed => "assumed",
            Reason::Excluded => "excluded",
            Reason::LastDigit => "last-digit",
            Reason::LastPlace(_) => "last-place",
            Reason::Technique(technique) => technique.name(),
        }
    }
}
