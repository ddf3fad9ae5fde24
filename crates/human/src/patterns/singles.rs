//! A slot with one candidate left.

use crate::classic::*;
use crate::{Score, Technique};

#[inline]
fn single(board: &Board, technique: Technique, slot: usize, houses: u32) -> Hint {
    let candidate = member(slot, lowest(board.slots[slot]));
    let hint = Hint::new(technique, 1 << (candidate / 9), 1 << (candidate % 9));
    Hint { houses, placement: Some(candidate), ..hint }
}

/// The last empty cell of a house, or else a digit with one place in a house.
#[inline]
pub fn hidden(board: &Board) -> Option<Hint> {
    if let Some(house) = first_single(&board.vacant) {
        let slot = CELL_SLOTS + cell_at(house, lowest(board.vacant[house]));
        // Only a grid with no solution leaves the cell without a candidate.
        if board.slots[slot] != 0 {
            return Some(single(board, Technique::FullHouse, slot, 1 << house));
        }
    }
    let slot = first_single(&board.slots[..CELL_SLOTS])?;
    let score = Score::from_tenths(if BOXES.contains(&(slot / 9)) { 12 } else { 15 });
    Some(Hint { score, ..single(board, Technique::HiddenSingle, slot, 1 << (slot / 9)) })
}

/// A cell with one candidate.
pub fn naked(board: &Board) -> Option<Hint> {
    let cell = first_single(&board.slots[CELL_SLOTS..])?;
    Some(single(board, Technique::NakedSingle, CELL_SLOTS + cell, 0))
}
