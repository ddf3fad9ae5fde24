//! Naked and hidden sets: `size` cells of a house that take exactly `size` digits.

use crate::Technique::{self, *};
use crate::classic::*;

/// Shows `visit` each choice of `size` masks with `size` bits between them, and those bits.
/// Every mask chosen has at least two.
#[inline]
pub fn tight_sets<T>(
    masks: [u16; 9],
    size: usize,
    mut visit: impl FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    let fits = |index: usize| u16::from((2..=size).contains(&count(masks[index])));
    let usable = (0..9).fold(0, |usable, index| usable | fits(index) << index);
    if count(usable) < size {
        return None;
    }
    subsets(usable.into(), size, |chosen| {
        let union = bits(chosen).fold(0, |union, index| union | masks[index]);
        if count(union) == size { visit(chosen as u16, union) } else { None }
    })
}

fn hint(technique: Technique, house: usize, places: u16, digits: u16) -> Hint {
    Hint { houses: 1 << house, ..Hint::new(technique, cells_at(house, places), digits) }
}

/// What some places of a house hold of some digits.
pub fn held(board: &Board, house: usize, places: u16, digits: u16) -> Removals {
    let mut removals = Removals::default();
    for digit in bits(digits) {
        removals.0[digit] = cells_at(house, board.places(house, digit) & places);
    }
    removals
}

fn holds_any(board: &Board, house: usize, places: u16, digits: u16) -> bool {
    bits(digits).any(|digit| board.places(house, digit) & places != 0)
}

/// Cells with only `size` digits between them: the rest of the house loses those digits.
#[inline]
pub fn naked(
    board: &Board,
    size: usize,
    mut take: impl FnMut(Hint) -> Option<Hint>,
) -> Option<Hint> {
    let technique = [NakedPair, NakedTriple, NakedQuad][size - 2];
    // In a fuller house, the other cells make a smaller hidden set.
    (0..27).filter(|&house| count(board.vacant[house]) >= 2 * size).find_map(|house| {
        let masks = std::array::from_fn(|place| board.digits(cell_at(house, place)));
        tight_sets(masks, size, |places, digits| {
            let removals = holds_any(board, house, !places, digits)
                .then(|| held(board, house, !places, digits))?;
            take(Hint { removals, ..hint(technique, house, places, digits) })
        })
    })
}

/// Digits with only `size` places between them: those cells lose every other digit.
#[inline]
pub fn hidden(
    board: &Board,
    size: usize,
    mut take: impl FnMut(Hint) -> Option<Hint>,
) -> Option<Hint> {
    let technique = [HiddenPair, HiddenTriple, HiddenQuad][size - 2];
    (0..27).filter(|&house| count(board.vacant[house]) > 2 * size).find_map(|house| {
        let masks = std::array::from_fn(|digit| board.places(house, digit));
        tight_sets(masks, size, |digits, places| {
            let removals = holds_any(board, house, places, ALL & !digits)
                .then(|| held(board, house, places, ALL & !digits))?;
            take(Hint { removals, ..hint(technique, house, places, digits) })
        })
    })
}

/// A hidden set that leaves another digit one place in its house. The hint places it, and
/// removes nothing.
#[inline]
pub fn direct(board: &Board, size: usize) -> Option<Hint> {
    let technique = [DirectHiddenPair, DirectHiddenTriple][size - 2];
    (0..27).filter(|&house| count(board.vacant[house]) > size).find_map(|house| {
        let masks = std::array::from_fn(|digit| board.places(house, digit));
        tight_sets(masks, size, |digits, places| {
            let digit =
                (0..9).find(|&d| masks[d] & places != 0 && is_single(masks[d] & !places))?;
            let cell = cell_at(house, lowest(masks[digit] & !places));
            Some(Hint {
                placement: Some(cell * 9 + digit),
                ..hint(technique, house, places, digits)
            })
        })
    })
}
