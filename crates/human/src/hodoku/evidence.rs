//! The parts of a pattern, by what each does in the argument.

use ninefold_core::{Cell, Digit, DigitSet, House};

use crate::Chain;

/// Some cells, and the digits that they have between them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Set {
    /// The cells.
    pub cells: Vec<Cell>,
    /// The digits.
    pub digits: DigitSet,
}

/// The pattern that justifies a step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// The last candidate of a cell or, with a house, the last empty cell or place there.
    #[non_exhaustive]
    Single {
        /// The house.
        house: Option<House>,
    },
    /// As many cells as digits, naked or hidden.
    #[non_exhaustive]
    Subset {
        /// The cells, and the digits that they take.
        set: Set,
        /// The houses in which that rules something out.
        houses: Vec<House>,
    },
    /// A digit's places in some houses lie in as many others, but for its fins. Locked candidates
    /// are a fish of one house.
    #[non_exhaustive]
    Fish {
        /// The digit.
        digit: Digit,
        /// The houses that each need the digit.
        base: Vec<House>,
        /// The houses that lose it.
        cover: Vec<House>,
        /// Its places in the base, fins included.
        cells: Vec<Cell>,
        /// The places that no cover holds.
        fins: Vec<Cell>,
        /// The places that two houses of the base share.
        endo_fins: Vec<Cell>,
    },
    /// An XY-Wing or XYZ-Wing.
    #[non_exhaustive]
    Wing {
        /// The cell that sees both pincers.
        pivot: Cell,
        /// Two cells with two candidates each.
        pincers: [Cell; 2],
        /// The digit that the pincers share.
        digit: Digit,
    },
    /// Four cells that must not end with only two digits between them.
    #[non_exhaustive]
    Rectangle {
        /// The cells, and the two digits.
        corners: Set,
        /// The corners that can hold another digit, and those digits.
        roof: Set,
        /// In type 3, the cells that make a naked set with the roof, and its digits.
        partners: Option<Set>,
        /// The houses in which the argument goes on.
        houses: Vec<House>,
    },
    /// The one candidate that keeps the grid from being a bivalue universal grave.
    #[non_exhaustive]
    Grave {
        /// The only cell with three candidates.
        cell: Cell,
        /// The digit that it must take.
        digit: Digit,
    },
    /// Cells where a line meets a box, with a set in each that draws on their digits.
    #[non_exhaustive]
    SueDeCoq {
        /// The cells in both houses.
        core: Set,
        /// The line and its set, then the box and its set.
        wings: [(House, Set); 2],
    },
    /// A digit's places in two colours, of which exactly one is true.
    #[non_exhaustive]
    Colours {
        /// The digit.
        digit: Digit,
        /// One or two clusters, each as the cells of its two colours.
        clusters: Vec<[Vec<Cell>; 2]>,
    },
    /// A chain, loop or net. Skyscrapers, kites, empty rectangles and W-Wings are short chains.
    Chain(Chain),
    /// Almost locked sets in a row.
    #[non_exhaustive]
    Sets {
        /// Each has one digit more than it has cells.
        sets: Vec<Set>,
        /// For each set and the next, the digits that only one of them can hold.
        links: Vec<DigitSet>,
    },
    /// A cell whose every candidate locks an almost locked set.
    #[non_exhaustive]
    Blossom {
        /// The cell.
        stem: Cell,
        /// Each candidate, with its set.
        petals: Vec<(Digit, Set)>,
    },
    /// Every way to place one digit throughout the grid.
    #[non_exhaustive]
    Templates {
        /// The digit.
        digit: Digit,
        /// The cells that some way uses.
        cells: Vec<Cell>,
    },
    /// Two patterns that share most of their parts: a dual kite or empty rectangle, or Siamese fish.
    Twins(Box<[Evidence; 2]>),
    /// None: the digit is taken from the solution.
    Solution,
}
