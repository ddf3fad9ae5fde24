//! X-Wing, Swordfish and Jellyfish: if a digit's places in `size` parallel lines lie on `size`
//! crossing lines, the rest of those lose it.

use super::sets::tight_sets;
use crate::Technique::{Jellyfish, Swordfish, XWing};
use crate::classic::*;

#[inline]
pub fn find(
    board: &Board,
    size: usize,
    mut take: impl FnMut(Hint) -> Option<Hint>,
) -> Option<Hint> {
    let technique = [XWing, Swordfish, Jellyfish][size - 2];
    [(COLUMNS.start, ROWS.start), (ROWS.start, COLUMNS.start)].into_iter().find_map(
        |(base, cover)| {
            // Fish are found digit by digit, but the scale wants them by their lines first.
            let mut found = Vec::new();
            for digit in (0..9).filter(|&digit| usize::from(board.placed[digit]) + 2 * size <= 9) {
                let masks = std::array::from_fn(|line| board.places(base + line, digit));
                tight_sets(masks, size, |lines, covers| {
                    if bits(ALL & !lines).any(|other| masks[other] & covers != 0) {
                        found.push((lines, digit, covers));
                    }
                    None::<()>
                });
            }
            found.sort_unstable();
            found.into_iter().find_map(|(lines, digit, covers)| {
                let (houses, covers) = (u32::from(lines) << base, u32::from(covers) << cover);
                let within = |houses| bits(houses).fold(0, |set, house| set | HOUSES[house]);
                let holders = board.cells_with(digit);
                let removals =
                    Removals::of_digit(digit, holders & within(covers) & !within(houses));
                let hint = Hint::new(technique, holders & within(houses), 1 << digit);
                take(Hint { houses, covers, removals, ..hint })
            })
        },
    )
}
