//! The 9×9 board, with what this scale needs beside it.

use std::cell::Cell as Memo;

use ninefold_core::{Cell, DigitSet};

use super::{Set, templates};
use crate::classic::{self, *};

/// Slots in the order in which they came down to one candidate. Each does so at most once.
#[derive(Clone)]
struct Queue {
    slots: [u16; 256],
    first: u8,
    end: u8,
}

impl Queue {
    const EMPTY: Queue = Queue { slots: [0; _], first: 0, end: 0 };

    /// Writing first and counting after spares a branch that nobody could predict.
    #[inline]
    fn push_if(&mut self, wanted: bool, slot: u16) {
        self.slots[usize::from(self.end)] = slot;
        self.end += u8::from(wanted);
    }

    /// Drops the slots at the front that have since been filled.
    #[inline]
    fn tidy(&mut self, slots: &[u16; SLOTS]) {
        while self.first < self.end && slots[usize::from(self.slots[usize::from(self.first)])] == 0
        {
            self.first += 1;
        }
    }

    #[inline]
    fn waiting(&self) -> impl Iterator<Item = usize> {
        self.slots[self.first.into()..self.end.into()].iter().map(|&slot| slot.into())
    }
}

/// The scale takes singles in the order in which they arise, which decides how many are hidden,
/// and so the score.
#[derive(Clone)]
pub struct Board {
    pub marks: classic::Board,
    /// For each digit, the cells that have it as a candidate.
    pub holders: [Cells; 9],
    /// For each digit, the cells that are filled with it.
    pub filled: [Cells; 9],
    pub givens: Cells,
    naked: Queue,
    hidden: Queue,
    /// For each digit, the holders when last asked, and those of them in no template.
    doomed: [Memo<(Cells, Cells)>; 9],
}

impl Board {
    /// The board with every candidate that the givens allow, unless they clash.
    pub fn new(givens: &[u8; 81]) -> Option<Board> {
        let mut board = Board {
            marks: classic::Board::new(&[0; 81])?,
            holders: [GRID; 9],
            filled: [0; 9],
            givens: 0,
            naked: Queue::EMPTY,
            hidden: Queue::EMPTY,
            doomed: Default::default(),
        };
        board.fill(givens)?;
        board.givens = board.filled.iter().fold(0, |all, cells| all | cells);
        Some(board)
    }

    /// Places those of the digits that are not yet there, unless they clash.
    pub fn fill(&mut self, values: &[u8; 81]) -> Option<()> {
        for (cell, &value) in values.iter().enumerate() {
            if value != self.marks.values[cell] {
                let digit = usize::from(value.checked_sub(1)?);
                self.has(cell, digit).then(|| self.place(cell, digit))?;
            }
        }
        Some(())
    }

    #[inline]
    pub fn digits(&self, cell: usize) -> u16 {
        self.marks.digits(cell)
    }

    #[inline]
    pub fn has(&self, cell: usize, digit: usize) -> bool {
        self.digits(cell) >> digit & 1 == 1
    }

    /// A digit's places in a house.
    #[inline]
    pub fn places(&self, house: usize, digit: usize) -> Cells {
        self.holders[digit] & HOUSES[house]
    }

    /// The digits that some cells have between them.
    pub fn digits_of(&self, set: Cells) -> u16 {
        cells(set).fold(0, |digits, cell| digits | self.digits(cell))
    }

    /// The empty cells.
    pub fn open(&self) -> Cells {
        self.holders.iter().fold(0, |all, cells| all | cells)
    }

    /// The cells with exactly two candidates.
    pub fn bivalue(&self) -> Cells {
        let (_, twice, thrice) = self
            .holders
            .iter()
            .fold((0, 0, 0), |(a, b, c), holders| (a | holders, b | a & holders, c | b & holders));
        twice & !thrice
    }

    /// Each house in which a digit has exactly two places, with those.
    pub fn conjugates(&self, digit: usize) -> impl Iterator<Item = (usize, [usize; 2])> + Clone {
        rows_columns_boxes().filter_map(move |house| {
            let places = self.marks.places(house, digit);
            let ends = || [lowest(places), places.ilog2() as usize].map(|at| cell_at(house, at));
            (count(places) == 2).then(|| (house, ends()))
        })
    }

    /// All that an argument about this digit alone could remove.
    pub fn doomed(&self, digit: usize) -> Cells {
        let (memo, holders) = (&self.doomed[digit], self.holders[digit]);
        if memo.get().0 != holders {
            memo.set((holders, templates::unused(holders)));
        }
        memo.get().1
    }

    /// What some cells hold of some digits.
    pub fn held(&self, set: Cells, digits: u16) -> Removals {
        Removals(std::array::from_fn(
            |d| if digits >> d & 1 == 1 { self.holders[d] & set } else { 0 },
        ))
    }

    /// The candidates that a digit rules out if it is somewhere in `set`.
    #[inline]
    pub fn seeing(&self, set: Cells, digit: usize) -> Removals {
        Removals::of_digit(digit, self.holders[digit] & common_peers(set))
    }

    /// Some cells with all their digits, as evidence.
    pub fn set(&self, set: Cells) -> Set {
        to_set(set, self.digits_of(set))
    }

    /// The cells with one candidate, oldest first.
    #[inline]
    pub fn naked_singles(&self) -> impl Iterator<Item = usize> {
        self.naked.waiting().map(|slot| slot - CELL_SLOTS).filter(|&cell| self.digits(cell) != 0)
    }

    /// The slots of the digits with one place in a house, oldest first.
    #[inline]
    pub fn hidden_singles(&self) -> impl Iterator<Item = usize> {
        self.hidden.waiting().filter(|&slot| self.marks.slots[slot] != 0)
    }

    /// Removes a candidate that is there.
    #[inline]
    pub fn remove(&mut self, cell: usize, digit: usize) {
        debug_assert!(self.has(cell, digit));
        self.holders[digit] &= !(1 << cell);
        let [in_cell, in_box, in_row, in_column] = SEATS[cell * 9 + digit];
        let mut vacate = |Seat { slot, bit }, queue: &mut Queue| {
            let left = &mut self.marks.slots[usize::from(slot)];
            *left &= !bit;
            queue.push_if(is_single(*left), slot);
        };
        [in_row, in_column, in_box].into_iter().for_each(|seat| vacate(seat, &mut self.hidden));
        vacate(in_cell, &mut self.naked);
    }

    pub fn place(&mut self, cell: usize, digit: usize) {
        cells(self.holders[digit] & PEERS[cell]).for_each(|peer| self.remove(peer, digit));
        bits(self.digits(cell)).for_each(|digit| self.remove(cell, digit));
        self.marks.record(cell, digit);
        self.filled[digit] |= 1 << cell;
        self.naked.tidy(&self.marks.slots);
        self.hidden.tidy(&self.marks.slots);
    }
}

/// The houses in this scale's order.
pub fn rows_columns_boxes() -> impl Iterator<Item = usize> + Clone {
    (0..27).map(|nth| nth % 9 + [ROWS, COLUMNS, BOXES][nth / 9].start)
}

pub fn to_cells(set: Cells) -> Vec<Cell> {
    cells(set).map(Cell::new).collect()
}

pub fn to_set(set: Cells, digits: u16) -> Set {
    Set { cells: to_cells(set), digits: DigitSet::from_bits(digits.into()) }
}

/// A set of houses, as evidence.
pub fn to_houses(houses: u32) -> Vec<ninefold_core::House> {
    rows_columns_boxes().filter(|house| houses >> house & 1 == 1).map(to_house).collect()
}
