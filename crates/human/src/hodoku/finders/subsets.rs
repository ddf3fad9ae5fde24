//! Locked candidates, and naked and hidden sets.

use ninefold_core::Digit;

use crate::classic::*;
use crate::hodoku::Evidence;
use crate::hodoku::board::{Board, to_cells, to_houses, to_set};
use crate::hodoku::search::{Flow, GO_ON, Search};
use crate::patterns::locked::digits_locked_in;

/// If a digit's places in a box lie on one line, the rest of the line loses it.
pub fn pointing(board: &Board, search: &mut Search<'_>) -> Flow {
    BOXES.into_iter().try_for_each(|base| locked(board, search, base))
}

/// If a digit's places on a line lie in one box, the rest of the box loses it.
pub fn claiming(board: &Board, search: &mut Search<'_>) -> Flow {
    ROWS.chain(COLUMNS).try_for_each(|base| locked(board, search, base))
}

fn locked(board: &Board, search: &mut Search<'_>, base: usize) -> Flow {
    for digit in bits(digits_locked_in(&board.marks, base)) {
        let places = board.places(base, digit);
        for cover in bits(houses_around(places) & !(1 << base)) {
            search.offer(
                Removals::of_digit(digit, board.places(cover, digit) & !places),
                || Evidence::Fish {
                    digit: Digit::from_index(digit),
                    base: vec![to_house(base)],
                    cover: vec![to_house(cover)],
                    cells: to_cells(places),
                    fins: Vec::new(),
                    endo_fins: Vec::new(),
                },
            )?;
        }
    }
    GO_ON
}

/// Shows `visit` each choice of `size` of the `usable` masks with at most `widest` bits between
/// them, and those bits.
#[inline]
pub fn narrow_sets(
    masks: [u16; 9],
    usable: u16,
    size: usize,
    widest: usize,
    mut visit: impl FnMut(u16, u16) -> Flow,
) -> Flow {
    // At each depth: the masks yet to try, those chosen, and their bits.
    let (mut stack, mut depth) = ([(usable, 0, 0); 9], 0);
    loop {
        let (rest, chosen, union) = stack[depth];
        if depth + count(rest) < size {
            let Some(outer) = depth.checked_sub(1) else { return GO_ON };
            depth = outer;
            continue;
        }
        let (chosen, union) = (chosen | 1 << lowest(rest), union | masks[lowest(rest)]);
        stack[depth].0 &= rest - 1;
        if count(union) > widest {
            continue;
        }
        if depth + 1 == size {
            visit(chosen, union)?;
        } else {
            depth += 1;
            stack[depth] = (rest & (rest - 1), chosen, union);
        }
    }
}

/// The choices of `size` masks, none of them a single, with only `size` bits between them.
#[inline]
fn tight_sets(masks: [u16; 9], size: usize, visit: impl FnMut(u16, u16) -> Flow) -> Flow {
    let fits = |index: usize| u16::from((2..=size).contains(&count(masks[index])));
    let usable = (0..9).fold(0, |usable, index| usable | fits(index) << index);
    narrow_sets(masks, usable, size, size, visit)
}

/// The houses worth searching. The other empty cells of a house make a set of the other sort, and
/// a path has already tried for those with fewer than `others` cells.
fn houses<'a>(
    board: &'a Board,
    search: &Search<'_>,
    size: usize,
    others: usize,
) -> impl Iterator<Item = usize> + use<'a> {
    let (changed, fewest) = (search.changed(), size + if search.all { 1 } else { others });
    boxes_rows_columns().filter(move |&house| {
        HOUSES[house] & changed != 0 && count(board.marks.vacant[house]) >= fewest
    })
}

/// Cells with only `size` digits between them: whatever house holds them all loses those digits.
/// A pair or triple is *locked* if its box loses something, and so does its line beyond the box.
pub fn naked(board: &Board, search: &mut Search<'_>, size: usize, locked: bool) -> Flow {
    let houses = houses(board, search, size, if locked { 1 } else { [2, 2, 4][size - 2] });
    for house in houses.take_while(|house| !locked || BOXES.contains(house)) {
        let masks = std::array::from_fn(|place| board.digits(cell_at(house, place)));
        tight_sets(masks, size, |places, digits| {
            let set = cells_at(house, places);
            let holders = bits(digits).fold(0, |all, digit| all | board.holders[digit]) & !set;
            let losing = bits(houses_around(set)).filter(|&house| HOUSES[house] & holders != 0);
            let houses = losing.fold(0u32, |houses, house| houses | 1 << house);
            let block = HOUSES[houses.trailing_zeros() as usize % 27];
            let in_both = houses.count_ones() == 2 && cells_in(houses) & holders & !block != 0;
            if houses == 0 || in_both != locked {
                return GO_ON;
            }
            let evidence =
                || Evidence::Subset { set: to_set(set, digits), houses: to_houses(houses) };
            search.offer(board.held(cells_in(houses) & !set, digits), evidence)
        })?;
    }
    GO_ON
}

/// Digits with only `size` places in a house between them: those cells lose every other digit.
pub fn hidden(board: &Board, search: &mut Search<'_>, size: usize) -> Flow {
    for house in houses(board, search, size, [4, 4, 5][size - 2]) {
        let masks = std::array::from_fn(|digit| board.marks.places(house, digit));
        tight_sets(masks, size, |digits, places| {
            let set = cells_at(house, places);
            let evidence =
                || Evidence::Subset { set: to_set(set, digits), houses: vec![to_house(house)] };
            search.offer(board.held(set, !digits), evidence)
        })?;
    }
    GO_ON
}
