//! The bivalue universal grave (BUG).
//!
//! If every empty cell had two candidates, and every candidate two places in each house, the grid
//! would have no solution or several. So one of the *extra* candidates that prevent this is true.

use super::sets::held;
use crate::classic::*;
use crate::{Score, Technique};

pub fn find(board: &Board) -> Option<Hint> {
    let bug = Bug::new(board)?;
    match (bug.cells.count_ones(), count(bug.digits)) {
        (1, _) => bug.one_cell(),
        (_, 1) => bug.one_digit().or_else(|| bug.locked_digit()),
        _ => bug.locked_digit().or_else(|| bug.naked_set()),
    }
}

struct Bug<'a> {
    board: &'a Board,
    /// The board without the extras.
    grave: Board,
    /// The cells that have extras, and all the extra digits.
    cells: Cells,
    digits: u16,
}

impl Bug<'_> {
    fn new(board: &Board) -> Option<Bug<'_>> {
        let mut bug = Bug { board, grave: board.clone(), cells: 0, digits: 0 };
        for slot in (0..243).filter(|&slot| !matches!(count(board.slots[slot]), 0 | 2)) {
            let mut crowded = (bits(board.slots[slot]).map(|place| member(slot, place)))
                .filter(|candidate| count(board.digits(candidate / 9)) >= 3);
            let extra = crowded.next()?;
            if crowded.next().is_none() {
                bug.grave.remove(extra);
                bug.cells |= 1 << (extra / 9);
                bug.digits |= 1 << (extra % 9);
            }
        }
        let paired = bug.grave.slots.iter().all(|&slot| matches!(count(slot), 0 | 2));
        let none_emptied = cells(bug.cells).all(|cell| bug.grave.digits(cell) != 0);
        (bug.cells != 0 && paired && none_emptied).then_some(bug)
    }

    fn hint(&self, variant: u8, tenths: u8) -> Hint {
        let hint = Hint::new(Technique::Bug, self.cells, self.digits);
        Hint { variant: Some(variant), score: Score::from_tenths(tenths), ..hint }
    }

    fn shared_houses(&self) -> impl Iterator<Item = usize> {
        boxes_rows_columns().filter(|&house| self.cells & !HOUSES[house] == 0)
    }

    /// Type 1: the only cell with extras takes one.
    fn one_cell(&self) -> Option<Hint> {
        let (cell, mut removals) = (self.cells.trailing_zeros() as usize, Removals::default());
        removals.add(cell, self.grave.digits(cell));
        self.hint(1, 56).removing(removals)
    }

    /// Type 2: some cell takes the only extra digit, so a cell that sees them all loses it.
    fn one_digit(&self) -> Option<Hint> {
        let digit = lowest(self.digits);
        let losers = common_peers(self.cells) & self.board.cells_with(digit);
        self.hint(2, 57).removing(Removals::of_digit(digit, losers))
    }

    /// Type 4: of two cells, one takes the digit that they share, and so the other an extra.
    fn locked_digit(&self) -> Option<Hint> {
        let house = self.shared_houses().next().filter(|_| self.cells.count_ones() == 2)?;
        let shared = cells(self.cells).fold(ALL & !self.digits, |s, c| s & self.board.digits(c));
        if !is_single(shared) {
            return None;
        }
        let mut removals = Removals::default();
        cells(self.cells).for_each(|cell| removals.add(cell, self.grave.digits(cell) & !shared));
        Hint { houses: 1 << house, ..self.hint(4, 57) }.removing(removals)
    }

    /// Type 3: the cells with extras act as one cell of a naked set in a house that they share.
    fn naked_set(&self) -> Option<Hint> {
        let board = self.board;
        let mut tries = (2..=6).flat_map(|size| self.shared_houses().map(move |h| (size, h)));
        tries.find_map(|(size, house)| {
            let others = board.vacant[house] & !places_of(house, self.cells);
            subsets(others.into(), size - 1, |places| {
                let digits = bits(places).fold(0, |set, at| set | board.digits(cell_at(house, at)));
                if count(digits) != size || self.digits & !digits != 0 {
                    return None;
                }
                let partners = cells_at(house, places as u16);
                let hint = Hint { houses: 1 << house, partners, ..self.hint(3, 56 + size as u8) };
                hint.removing(held(board, house, others & !places as u16, digits))
            })
        })
    }
}
