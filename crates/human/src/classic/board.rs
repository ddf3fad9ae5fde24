//! A 9×9 grid with its candidates.

use super::geometry::*;
use super::hint::Hint;
use super::masks::*;

/// For each cell and house, the places that the cell does not see.
static UNSEEN: [[u16; 27]; 81] =
    table!(81, [0; 27], |cell| table!(27, 0, |house| !places_of(house, PEERS[cell])));

#[derive(Clone)]
pub struct Board {
    /// The candidates left in each slot. A slot whose digit is placed is empty.
    pub slots: [u16; SLOTS],
    /// For each house, its empty places; padded to whole vectors.
    pub vacant: [u16; 32],
    /// How often each digit is placed.
    pub placed: [u8; 9],
    /// Each cell's digit from 1, or 0 if it is empty.
    pub values: [u8; 81],
    pub blanks: u8,
}

impl Board {
    /// A placeholder with no candidates.
    pub const BLANK: Board =
        Board { slots: [0; _], vacant: [0; _], placed: [0; _], values: [0; _], blanks: 0 };

    /// The board with every candidate that the givens allow, unless they clash.
    pub fn new(values: &[u8; 81]) -> Option<Board> {
        let mut board = Board { values: *values, ..Board::BLANK };
        let (mut used, mut twice) = ([0u16; 27], 0);
        let blanks = (0..81).fold(0, |set, cell| set | Cells::from(values[cell] == 0) << cell);
        for cell in cells(!blanks & GRID) {
            let digit = usize::from(values[cell] - 1);
            board.placed[digit] += 1;
            for (house, _) in homes(cell) {
                twice |= used[house] & 1 << digit;
                used[house] |= 1 << digit;
            }
        }
        for cell in cells(blanks) {
            let mut digits = ALL;
            for (house, place) in homes(cell) {
                digits &= !used[house];
                board.vacant[house] |= 1 << place;
            }
            board.blanks += 1;
            board.slots[CELL_SLOTS + cell] = digits;
            // All nine digits at once: no branch to mispredict, and it fits a vector.
            let held: [u16; 9] =
                std::array::from_fn(|d| if digits & 1 << d != 0 { ALL } else { 0 });
            for (house, place) in homes(cell) {
                for (places, held) in board.slots[house * 9..][..9].iter_mut().zip(held) {
                    *places |= held & 1 << place;
                }
            }
        }
        (twice == 0).then_some(board)
    }

    /// A cell's candidates.
    #[inline]
    pub fn digits(&self, cell: usize) -> u16 {
        self.slots[CELL_SLOTS + cell]
    }

    /// A digit's places in a house.
    #[inline]
    pub fn places(&self, house: usize, digit: usize) -> u16 {
        self.slots[house * 9 + digit]
    }

    /// The cells that have a digit as a candidate.
    #[inline]
    pub fn cells_with(&self, digit: usize) -> Cells {
        ROWS.rev().fold(0, |set, row| set << 9 | Cells::from(self.places(row, digit)))
    }

    /// The cells whose number of candidates passes a test.
    #[inline]
    pub fn cells_sized(&self, wanted: impl Fn(usize) -> bool) -> Cells {
        (0..81).rev().fold(0, |set, cell| set << 1 | Cells::from(wanted(count(self.digits(cell)))))
    }

    #[inline]
    pub fn remove(&mut self, candidate: usize) {
        for Seat { slot, bit } in SEATS[candidate] {
            self.slots[usize::from(slot)] &= !bit;
        }
    }

    /// Fills a cell, and leaves the candidates to the caller.
    #[inline]
    pub fn record(&mut self, cell: usize, digit: usize) {
        self.values[cell] = digit as u8 + 1;
        self.placed[digit] += 1;
        self.blanks -= 1;
        homes(cell).into_iter().for_each(|(house, place)| self.vacant[house] &= !(1 << place));
    }

    #[inline]
    pub fn place(&mut self, candidate: usize) {
        let (cell, digit) = (candidate / 9, candidate % 9);
        self.record(cell, digit);
        // Touching every slot that could change is quicker than branching on those that do.
        for (house, place) in homes(cell) {
            self.slots[house * 9..][..9].iter_mut().for_each(|places| *places &= !(1 << place));
        }
        for (house, unseen) in UNSEEN[cell].into_iter().enumerate() {
            self.slots[house * 9 + digit] &= unseen;
        }
        let marks: &mut [u16; 81] = self.slots[CELL_SLOTS..].first_chunk_mut().expect("81 cells");
        for (digits, seen) in marks.iter_mut().zip(&SEEN[cell]) {
            *digits &= !(seen & 1 << digit);
        }
        marks[cell] = 0;
    }

    #[inline]
    pub fn apply(&mut self, hint: &Hint) {
        match hint.placement {
            Some(candidate) => self.place(candidate),
            None => {
                for (digit, &losers) in hint.removals.0.iter().enumerate() {
                    cells(losers).for_each(|cell| self.remove(cell * 9 + digit));
                }
            }
        }
    }
}
