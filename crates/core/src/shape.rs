//! The geometry of a grid: its cells, rows, columns and boxes.

use std::fmt;

use crate::{Digit, DigitSet};

/// A cell, by its place in reading order. Its row and column depend on the [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    /// The cell at `index` in reading order, from 0.
    #[inline]
    pub const fn new(index: usize) -> Cell {
        debug_assert!(index < 625);
        Cell(index as u16)
    }

    /// The place in reading order, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The three kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HouseKind {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A box.
    Box,
}

impl HouseKind {
    /// Every kind.
    pub const ALL: [HouseKind; 3] = [HouseKind::Row, HouseKind::Column, HouseKind::Box];
}

/// A row, column or box: cells that must hold each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House {
    kind: HouseKind,
    index: u8,
}

impl House {
    /// The house of this kind at `index`, from 0. Boxes run in reading order.
    #[inline]
    pub const fn new(kind: HouseKind, index: usize) -> House {
        House { kind, index: index as u8 }
    }

    /// Row, column or box.
    #[inline]
    pub const fn kind(self) -> HouseKind {
        self.kind
    }

    /// The place among the houses of its kind, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }
}

/// Writes `row 1`, `column 9` or `box 5`.
impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Box => "box",
        };
        write!(f, "{kind} {}", self.index + 1)
    }
}

/// The height and width of a box, which fix the whole grid: from 1×1 to 25×25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
}

impl Shape {
    /// The ordinary 9×9 grid.
    pub const CLASSIC: Shape = Shape { box_height: 3, box_width: 3 };

    /// The side of the largest grid.
    pub const MAX_SIDE: usize = 25;

    /// The shape with such boxes, if they hold from 1 to 25 cells.
    pub const fn new(box_height: usize, box_width: usize) -> Option<Shape> {
        match box_height.checked_mul(box_width) {
            Some(1..=Shape::MAX_SIDE) => {
                Some(Shape { box_height: box_height as u8, box_width: box_width as u8 })
            }
            _ => None,
        }
    }

    /// The usual shape for a side: boxes as near square as can be, and no taller than wide
    /// (2×3 for 6, 3×4 for 12). A prime side has none, since its boxes would be rows.
    pub fn of_side(side: usize) -> Option<Shape> {
        if side > Shape::MAX_SIDE {
            return None;
        }
        let height = (1..=side.isqrt()).rev().find(|&height| side.is_multiple_of(height))?;
        Shape::new(height, side / height).filter(|_| height > 1 || side == 1)
    }

    /// The usual shape with this many cells.
    pub fn of_cell_count(count: usize) -> Option<Shape> {
        Shape::of_side(count.isqrt()).filter(|shape| shape.cell_count() == count)
    }

    /// The rows in a box, which is also the number of stacks.
    #[inline]
    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    /// The columns in a box, which is also the number of bands.
    #[inline]
    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    /// The number of rows, of columns, of boxes and of digits.
    #[inline]
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The number of cells.
    #[inline]
    pub const fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// Every digit that the grid uses.
    #[inline]
    pub const fn all_digits(self) -> DigitSet {
        DigitSet::from_bits((1 << self.side()) - 1)
    }

    /// The digits, ascending.
    pub fn digits(self) -> impl Iterator<Item = Digit> + Clone {
        (0..self.side()).map(Digit::from_index)
    }

    /// The cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(Cell::new)
    }

    /// The cell at a row and column, both from 0.
    #[inline]
    pub const fn cell(self, row: usize, column: usize) -> Cell {
        Cell::new(row * self.side() + column)
    }

    /// A cell's row, from 0.
    #[inline]
    pub const fn row(self, cell: Cell) -> usize {
        cell.index() / self.side()
    }

    /// A cell's column, from 0.
    #[inline]
    pub const fn column(self, cell: Cell) -> usize {
        cell.index() % self.side()
    }

    /// The house of a kind that holds `cell`.
    #[inline]
    pub const fn house(self, kind: HouseKind, cell: Cell) -> House {
        let (row, column) = (self.row(cell), self.column(cell));
        let index = match kind {
            HouseKind::Row => row,
            HouseKind::Column => column,
            HouseKind::Box => row - row % self.box_height() + column / self.box_width(),
        };
        House::new(kind, index)
    }

    /// Every house: the rows, then the columns, then the boxes.
    pub fn houses(self) -> impl Iterator<Item = House> + Clone {
        let of_kind = move |kind| (0..self.side()).map(move |index| House::new(kind, index));
        HouseKind::ALL.into_iter().flat_map(of_kind)
    }

    /// A house's cells, in reading order.
    pub fn cells_of(self, house: House) -> impl Iterator<Item = Cell> + Clone {
        let (index, height, width) = (house.index(), self.box_height(), self.box_width());
        (0..self.side()).map(move |place| match house.kind {
            HouseKind::Row => self.cell(index, place),
            HouseKind::Column => self.cell(place, index),
            HouseKind::Box => self.cell(
                index - index % height + place / width,
                index % height * width + place % width,
            ),
        })
    }

    /// The other cells that share a house with `cell`, each once: box, then row, then column.
    pub fn peers(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let own_box = self.house(HouseKind::Box, cell);
        let lines = [HouseKind::Row, HouseKind::Column]
            .into_iter()
            .flat_map(move |kind| self.cells_of(self.house(kind, cell)))
            .filter(move |&peer| self.house(HouseKind::Box, peer) != own_box);
        self.cells_of(own_box).filter(move |&peer| peer != cell).chain(lines)
    }

    /// A cell's name for people, such as `r1c9`.
    pub fn cell_name(self, cell: Cell) -> String {
        format!("r{}c{}", self.row(cell) + 1, self.column(cell) + 1)
    }
}

/// Writes `9x9`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())
    }
}
