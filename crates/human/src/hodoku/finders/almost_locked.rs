//! An almost locked set is some cells of one house with one digit more than cells. It lacks exactly
//! one of its digits: if one is ruled out, it holds all the others.

use crate::classic::*;
use crate::hodoku::board::{Board, rows_columns_boxes};

pub struct Als {
    pub cells: Cells,
    pub digits: u16,
    /// For each digit, its places in the set.
    pub places: [Cells; 9],
    /// For each digit of the set, the candidates outside that see all those places.
    pub seen: [Cells; 9],
}

impl Als {
    fn new(board: &Board, cells: Cells, digits: u16) -> Als {
        let (places, mut seen) = (board.holders.map(|holders| holders & cells), [0; 9]);
        bits(digits)
            .for_each(|digit| seen[digit] = common_peers(places[digit]) & board.holders[digit]);
        Als { cells, digits, places, seen }
    }

    /// The *restricted common* digits: those that at most one of the two sets can hold, since all
    /// their places see each other.
    #[inline]
    pub fn restricted(&self, other: &Als) -> u16 {
        let shared = bits(self.digits & other.digits);
        shared.fold(0, |all, d| all | u16::from(other.places[d] & !self.seen[d] == 0) << d)
    }

    /// Whether [`pinch`](Self::pinch) would remove anything.
    #[inline]
    pub fn pinches(&self, other: &Als, digits: u16) -> bool {
        bits(self.digits & other.digits & digits).any(|d| self.seen[d] & other.seen[d] != 0)
    }

    /// What goes if each of `digits` is in one of the two sets.
    #[inline]
    pub fn pinch(&self, other: &Als, digits: u16) -> Removals {
        let mut removals = Removals::default();
        let shared = bits(self.digits & other.digits & digits);
        shared.for_each(|digit| removals.0[digit] = self.seen[digit] & other.seen[digit]);
        removals
    }
}

/// Every almost locked set, once.
pub fn list(board: &Board) -> Vec<Als> {
    let (mut sets, mut subsets) = (Vec::new(), Vec::new());
    for house in rows_columns_boxes() {
        subsets.clear();
        subsets.push((0u16, 0u16));
        for place in bits(board.marks.vacant[house]) {
            let own = board.digits(cell_at(house, place));
            for index in 0..subsets.len() {
                let (places, digits) = (subsets[index].0 | 1 << place, subsets[index].1 | own);
                subsets.push((places, digits));
                if count(digits) == count(places) + 1 {
                    let cells = cells_at(house, places);
                    // A set that lies in several houses belongs to the first.
                    if houses_around(cells).ilog2() as usize == house {
                        sets.push(Als::new(board, cells, digits));
                    }
                }
            }
        }
    }
    sets
}
