//! Pointing and claiming: if a digit's places in a base house all lie in a crossing cover house,
//! the rest of the cover loses it.

use crate::Technique;
use crate::classic::*;

/// Where a base and a cover cross, as places of each.
#[derive(Clone, Copy)]
struct Crossing {
    base: u8,
    cover: u8,
    in_base: u16,
    in_cover: u16,
}

/// Box to column, box to row, column to box and row to box; then by base and by cover. Each run
/// of three shares a base.
static CROSSINGS: [Crossing; 108] =
    table!(108, Crossing { base: 0, cover: 0, in_base: 0, in_cover: 0 }, |index| {
        let (own, nth) = (index / 3 % 9, index % 3);
        let (base, cover) = match index / 27 {
            0 => (own, COLUMNS.start + own % 3 * 3 + nth),
            1 => (own, ROWS.start + own / 3 * 3 + nth),
            2 => (COLUMNS.start + own, own / 3 + nth * 3),
            _ => (ROWS.start + own, own / 3 * 3 + nth),
        };
        let (in_base, in_cover) = (places_of(base, HOUSES[cover]), places_of(cover, HOUSES[base]));
        Crossing { base: base as u8, cover: cover as u8, in_base, in_cover }
    });

impl Crossing {
    /// The digits that are locked in the crossing and have places in the rest of the cover.
    #[inline]
    fn locked_digits(&self, board: &Board) -> u16 {
        // Sixteen lanes make whole vectors; the seven that belong to other houses are dropped.
        let lanes = |house: u8| &board.slots[usize::from(house) * 9..][..16];
        let (base, cover) = (lanes(self.base), lanes(self.cover));
        let locked = |digit: usize| {
            (base[digit] & !self.in_base == 0)
                & (base[digit] & base[digit].wrapping_sub(1) != 0)
                & (cover[digit] & !self.in_cover != 0)
        };
        (0..16).fold(0, |digits, digit| digits | u16::from(locked(digit)) << digit) & ALL
    }

    fn hint(&self, board: &Board, digit: usize, [pointing, claiming]: [Technique; 2]) -> Hint {
        let base = usize::from(self.base);
        let technique = if BOXES.contains(&base) { pointing } else { claiming };
        let hint = Hint::new(technique, cells_at(base, board.places(base, digit)), 1 << digit);
        Hint { houses: 1 << base, covers: 1 << self.cover, ..hint }
    }
}

/// The digits that are locked in one house, and have places to lose in another.
#[inline]
pub fn digits_locked_in(board: &Board, base: usize) -> u16 {
    // A box has crossings in two runs.
    let runs: &[usize] = if BOXES.contains(&base) { &[0, 27] } else { &[27] };
    let crossings = runs.iter().flat_map(|run| &CROSSINGS[run + 3 * base..][..3]);
    crossings.fold(0, |digits, crossing| digits | crossing.locked_digits(board))
}

pub fn find(board: &Board, mut take: impl FnMut(Hint) -> Option<Hint>) -> Option<Hint> {
    CROSSINGS.iter().find_map(|crossing| {
        bits(crossing.locked_digits(board)).find_map(|digit| {
            let cover = usize::from(crossing.cover);
            let losers = cells_at(cover, board.places(cover, digit) & !crossing.in_cover);
            let hint = crossing.hint(board, digit, [Technique::Pointing, Technique::Claiming]);
            take(Hint { removals: Removals::of_digit(digit, losers), ..hint })
        })
    })
}

/// Locked candidates that leave the digit one place in another house of the base's kind. The
/// hint places it, and removes nothing.
pub fn direct(board: &Board) -> Option<Hint> {
    CROSSINGS.iter().enumerate().find_map(|(index, crossing)| {
        bits(crossing.locked_digits(board)).find_map(|digit| {
            let same_kinds = CROSSINGS[index - index % 27..][..27].iter();
            let mut others =
                same_kinds.filter(|o| o.cover == crossing.cover && o.base != crossing.base);
            others.find_map(|other| {
                let house = usize::from(other.base);
                let places = board.places(house, digit);
                let left = places & !other.in_base;
                let techniques = [Technique::DirectPointing, Technique::DirectClaiming];
                (is_single(left) && left != places).then(|| Hint {
                    placement: Some(cell_at(house, lowest(left)) * 9 + digit),
                    ..crossing.hint(board, digit, techniques)
                })
            })
        })
    })
}
