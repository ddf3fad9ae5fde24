//! Unique rectangles and loops.
//!
//! If an even loop of cells, two in each house that it touches, held only two digits, they could
//! be swapped for a second solution. So some *roof*, a loop cell with further candidates, must
//! take one of those extras.

use super::sets::held;
use crate::classic::*;
use crate::{Score, Technique};

/// A valid loop has two cells in a row, at most.
const LONGEST: usize = 18;

pub fn find(board: &Board) -> Option<Hint> {
    let holders: [Cells; 9] = std::array::from_fn(|digit| board.cells_with(digit));
    let mut search = Search { board, pair: 0, usable: 0, start: 0, best: None };
    for start in cells(board.cells_sized(|size| size == 2)) {
        (search.start, search.pair) = (start, board.digits(start));
        search.usable = bits(search.pair).fold(Cells::MAX, |set, digit| set & holders[digit]);
        search.extend(Path::default(), start, None, 0);
    }
    search.best.map(|(_, hint)| hint)
}

#[derive(Clone, Copy, Default)]
struct Path {
    cells: Cells,
    len: usize,
    roofs: usize,
    /// The houses of the cells at even places, and at odd ones.
    houses: [u32; 2],
}

struct Search<'a> {
    board: &'a Board,
    pair: u16,
    usable: Cells,
    start: usize,
    best: Option<((Score, bool, u8), Hint)>,
}

impl Search<'_> {
    /// Adds `cell`, reached through a house of kind `entered`, and tries each move from it.
    fn extend(&mut self, mut path: Path, cell: usize, entered: Option<usize>, mut extras: u16) {
        let houses = homes(cell).into_iter().fold(0, |set, (house, _)| set | 1 << house);
        if path.houses[path.len % 2] & houses != 0 || path.len == LONGEST {
            return;
        }
        path.houses[path.len % 2] |= houses;
        path.cells |= 1 << cell;
        path.len += 1;
        for (kind, (house, _)) in homes(cell).into_iter().enumerate() {
            if entered == Some(kind) {
                continue;
            }
            for next in cells(HOUSES[house] & self.usable) {
                if next == self.start && path.len >= 4 && path.houses[0] == path.houses[1] {
                    self.judge(path);
                } else if path.cells >> next & 1 == 0 {
                    // The scale keeps the extras of moves that it abandons, and so misses loops.
                    let own = self.board.digits(next) & !self.pair;
                    extras |= own;
                    if own == 0 || path.roofs < 2 || is_single(extras) {
                        let roofs = path.roofs + usize::from(own != 0);
                        self.extend(Path { roofs, ..path }, next, Some(kind), extras);
                    }
                }
            }
        }
    }

    fn judge(&mut self, path: Path) {
        let (board, pair) = (self.board, self.pair);
        let roofs = cells(path.cells).filter(|&cell| board.digits(cell) != pair);
        let extras = roofs.clone().fold(0, |extras, cell| extras | board.digits(cell) & !pair);
        let found =
            Loop { board, pair, path, roofs: roofs.fold(0, |set, cell| set | 1 << cell), extras };
        let hints = match path.roofs {
            0 => [None, None],
            1 => [found.one_roof(), None],
            2 if !is_single(extras) => [found.set_with_roofs(), found.locked_digit()],
            2 => [found.one_extra(), found.locked_digit()],
            _ => [found.one_extra(), None],
        };
        for hint in hints.into_iter().flatten() {
            // The scale sums in floating point, which leaves these two just below their equals.
            let early = path.len == 6 && matches!(hint.score.tenths(), 47 | 49);
            let rank = (hint.score, !early, hint.variant.unwrap_or(0));
            if self.best.is_none_or(|(best, _)| rank < best) {
                self.best = Some((rank, hint));
            }
        }
    }
}

struct Loop<'a> {
    board: &'a Board,
    pair: u16,
    path: Path,
    roofs: Cells,
    extras: u16,
}

impl Loop<'_> {
    fn hint(&self, variant: u8, bonus: usize) -> Hint {
        let (technique, base) = match self.path.len {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        let score = Score::from_tenths(base + bonus as u8);
        Hint { variant: Some(variant), score, ..Hint::new(technique, self.path.cells, self.pair) }
    }

    fn shared_houses(&self) -> impl Iterator<Item = usize> {
        boxes_rows_columns().filter(|&house| self.roofs & !HOUSES[house] == 0)
    }

    /// Type 1: the only roof loses the pair.
    fn one_roof(&self) -> Option<Hint> {
        let mut removals = Removals::default();
        removals.add(self.roofs.trailing_zeros() as usize, self.pair);
        self.hint(1, 0).removing(removals)
    }

    /// Type 2: some roof takes the only extra, so a cell that sees them all loses it.
    fn one_extra(&self) -> Option<Hint> {
        let digit = is_single(self.extras).then(|| lowest(self.extras))?;
        let losers = common_peers(self.roofs) & self.board.cells_with(digit);
        self.hint(2, 0).removing(Removals::of_digit(digit, losers))
    }

    /// Type 3: the two roofs act as one cell of a set in a house that they share.
    fn set_with_roofs(&self) -> Option<Hint> {
        let sets = (count(self.extras)..=7).flat_map(|size| {
            self.shared_houses()
                .flat_map(move |house| [self.naked_set(house, size), self.hidden_set(house, size)])
        });
        sets.flatten().min_by_key(|hint| hint.score)
    }

    fn naked_set(&self, house: usize, size: usize) -> Option<Hint> {
        let (board, vacant) = (self.board, self.board.vacant[house]);
        if count(vacant) < 2 * size {
            return None;
        }
        let others = vacant & !places_of(house, self.roofs);
        let common = cells(self.roofs).fold(self.extras, |set, roof| set & board.digits(roof));
        subsets(others.into(), size - 1, |places| {
            let own = bits(places).fold(0, |set, at| set | board.digits(cell_at(house, at)));
            let digits = own | self.extras;
            if count(digits) != size || own | common != digits {
                return None;
            }
            let hint = self.set_hint(house, places as u16, size - 1);
            hint.removing(held(board, house, others & !places as u16, digits))
        })
    }

    fn hidden_set(&self, house: usize, size: usize) -> Option<Hint> {
        let board = self.board;
        if count(board.vacant[house]) <= 2 * size {
            return None;
        }
        let open = (0..9).fold(0, |set, d| set | u16::from(board.places(house, d) != 0) << d);
        subsets((open & !self.pair & !self.extras).into(), size - 2, |more| {
            let digits = self.pair | more as u16;
            let places = bits(digits).fold(0, |set, digit| set | board.places(house, digit));
            let places = places & !places_of(house, self.roofs);
            if count(places) != size - 1 {
                return None;
            }
            self.set_hint(house, places, size - 2).removing(held(
                board,
                house,
                places,
                ALL & !digits,
            ))
        })
    }

    fn set_hint(&self, house: usize, places: u16, bonus: usize) -> Hint {
        Hint { houses: 1 << house, partners: cells_at(house, places), ..self.hint(3, bonus) }
    }

    /// Type 4: one roof takes a digit of the pair, so neither may take the other.
    fn locked_digit(&self) -> Option<Hint> {
        let (digit, house) = bits(self.pair).find_map(|digit| {
            let locked = |&house: &usize| count(self.board.places(house, digit)) == 2;
            Some((digit, self.shared_houses().find(locked)?))
        })?;
        let removals = Removals::of_digit(lowest(self.pair & !(1 << digit)), self.roofs);
        Hint { houses: 1 << house, ..self.hint(4, 0) }.removing(removals)
    }
}
