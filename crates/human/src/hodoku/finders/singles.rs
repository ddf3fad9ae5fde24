//! A cell with one candidate, or a digit with one place in a house.

use crate::classic::*;
use crate::hodoku::board::Board;
use crate::hodoku::search::{Flow, Search};
use crate::hodoku::{Evidence, Technique};

/// Most steps are singles, so they have a form that costs no allocation.
#[derive(Clone, Copy)]
pub struct Single {
    pub technique: Technique,
    pub candidate: usize,
    house: Option<usize>,
}

impl Single {
    pub fn evidence(self) -> Evidence {
        Evidence::Single { house: self.house.map(to_house) }
    }
}

#[inline]
fn naked(board: &Board) -> impl Iterator<Item = Single> {
    board.naked_singles().map(|cell| {
        let candidate = cell * 9 + lowest(board.digits(cell));
        Single { technique: Technique::NakedSingle, candidate, house: None }
    })
}

/// The naked singles that are the last empty cell of a house.
#[inline]
fn full_houses(board: &Board) -> impl Iterator<Item = Single> {
    naked(board).filter_map(|single| {
        let [block, row, column] = homes(single.candidate / 9).map(|(house, _)| house);
        let house = [row, column, block].into_iter().find(|&h| is_single(board.marks.vacant[h]))?;
        Some(Single { technique: Technique::FullHouse, house: Some(house), ..single })
    })
}

#[inline]
fn hidden(board: &Board) -> impl Iterator<Item = Single> {
    board.hidden_singles().map(|slot| {
        let candidate = member(slot, lowest(board.marks.slots[slot]));
        Single { technique: Technique::HiddenSingle, candidate, house: Some(slot / 9) }
    })
}

/// The single that the scale takes.
#[inline]
pub fn first(board: &Board) -> Option<Single> {
    full_houses(board).next().or_else(|| naked(board).next()).or_else(|| hidden(board).next())
}

pub fn find(board: &Board, search: &mut Search<'_>) -> Flow {
    let technique = search.technique;
    let singles = full_houses(board).chain(naked(board)).chain(hidden(board));
    (singles.filter(|single| single.technique == technique))
        .try_for_each(|single| search.place([single.candidate], single.evidence()))
}
