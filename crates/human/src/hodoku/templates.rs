//! A template is one way to place a digit in every house that lacks it.
//!
//! Whatever an argument about one digit alone can remove is in no template. That makes them a
//! quick test of where such patterns are worth looking for.

use crate::classic::*;

/// Some template within `open` that has a cell in each row of `rows`.
pub fn find(open: Cells, rows: Cells) -> Option<Cells> {
    if rows == 0 {
        return Some(0);
    }
    let row = HOUSES[ROWS.start + rows.trailing_zeros() as usize / 9];
    cells(open & row).find_map(|cell| Some(find(open & !PEERS[cell], rows & !row)? | 1 << cell))
}

/// The rows that have some of these cells.
pub fn rows_of(holders: Cells) -> Cells {
    HOUSES[ROWS].iter().filter(|&row| row & holders != 0).fold(0, |rows, row| rows | row)
}

/// Those of a digit's places that are in no template.
pub fn unused(holders: Cells) -> Cells {
    let (rows, mut untried, mut unused) = (rows_of(holders), holders, 0);
    while let Some(cell) = cells(untried).next() {
        let template =
            find(holders & !unused & !PEERS[cell], rows & !HOUSES[ROWS.start + cell / 9]);
        unused |= Cells::from(template.is_none()) << cell;
        untried &= !(template.unwrap_or(0) | 1 << cell);
    }
    unused
}
