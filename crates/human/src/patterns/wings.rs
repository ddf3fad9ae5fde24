//! XY-Wing and XYZ-Wing: a pivot with x and y (and z) sees pincers {x, z} and {y, z}. One of the
//! three is z, so a cell that sees all that could be loses it.

use crate::Technique::{XyWing, XyzWing};
use crate::classic::*;

/// The first wing whose pivot has `pivot_size` candidates.
pub fn find(board: &Board, pivot_size: usize) -> Option<Hint> {
    let bivalue = board.cells_sized(|size| size == 2);
    cells(board.cells_sized(|size| size == pivot_size)).find_map(|pivot| {
        let own = board.digits(pivot);
        let pincers = cells(PEERS[pivot] & bivalue)
            .filter(|&pincer| count(board.digits(pincer) & own) == pivot_size - 1)
            .fold(0, |set, pincer| set | 1 << pincer);
        peers_in_order(pivot, pincers).find_map(|first| {
            peers_in_order(pivot, pincers).find_map(|second| wing(board, [pivot, first, second]))
        })
    })
}

fn wing(board: &Board, wing: [usize; 3]) -> Option<Hint> {
    let [pivot, first, second] = wing.map(|cell| board.digits(cell));
    let shared = first & second;
    if !is_single(shared) || first | second != pivot | shared {
        return None;
    }
    let technique = if pivot & shared == 0 { XyWing } else { XyzWing };
    let set = wing.into_iter().fold(0, |set, cell| set | 1 << cell);
    let holders = board.cells_with(lowest(shared));
    let removals = Removals::of_digit(lowest(shared), holders & common_peers(set & holders));
    let hint = Hint::new(technique, 1 << wing[0], first | second);
    Hint { partners: set & !hint.cells, ..hint }.removing(removals)
}
