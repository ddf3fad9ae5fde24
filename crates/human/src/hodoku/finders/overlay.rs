//! Templates as a technique. A cell that is in every template of a digit takes it, and so no
//! template of another digit can use that cell.

use ninefold_core::Digit;

use crate::classic::*;
use crate::hodoku::board::{Board, to_cells};
use crate::hodoku::search::{Flow, Search};
use crate::hodoku::{Evidence, templates};

/// For each digit, the cells that are in some template that survives, and those in all.
fn settle(board: &Board) -> [(Cells, Cells); 9] {
    let mut digits = board.holders.map(|holders| (holders, 0));
    loop {
        let before = digits;
        let taken = before.iter().fold(0, |all, (_, sure)| all | sure);
        for (digit, (possible, sure)) in digits.iter_mut().enumerate() {
            let rows = templates::rows_of(board.holders[digit]);
            *possible &= !taken | *sure;
            *possible &= !templates::unused(*possible);
            let needed = |&cell: &usize| templates::find(*possible & !(1 << cell), rows).is_none();
            *sure |= cells(*possible).filter(needed).fold(0, |set, cell| set | 1 << cell);
        }
        if digits == before {
            return digits;
        }
    }
}

fn evidence(digit: usize, possible: Cells) -> Evidence {
    Evidence::Templates { digit: Digit::from_index(digit), cells: to_cells(possible) }
}

/// A cell that is in every template of a digit takes it.
pub fn set(board: &Board, search: &mut Search<'_>) -> Flow {
    settle(board).into_iter().enumerate().try_for_each(|(digit, (possible, sure))| {
        let placed = cells(sure).map(|cell| cell * 9 + digit);
        search.place(placed, evidence(digit, possible))
    })
}

/// A cell that is in no template of a digit loses it.
pub fn delete(board: &Board, search: &mut Search<'_>) -> Flow {
    settle(board).into_iter().enumerate().try_for_each(|(digit, (possible, _))| {
        let removals = Removals::of_digit(digit, board.holders[digit] & !possible);
        search.offer(removals, || evidence(digit, possible))
    })
}
