//! Patterns that a puzzle with one solution cannot come to.
//!
//! If four cells in two rows, two columns and two boxes, none of them given, ended with only two
//! digits between them, swapping the two would give a second solution. That holds whichever
//! candidates have been removed from the corners on the way.

use ninefold_core::{Cell, Digit};

use crate::classic::*;
use crate::hodoku::Evidence;
use crate::hodoku::Technique::*;
use crate::hodoku::board::{Board, to_houses, to_set};
use crate::hodoku::search::{Flow, GO_ON, Search};

/// The rectangles in two boxes with a corner at `cell` and the others `among` some cells: the
/// corners in its row, in its column and opposite.
fn rectangles(cell: usize, among: Cells) -> impl Iterator<Item = [usize; 3]> {
    let [block, row, column] = homes(cell).map(|(house, _)| HOUSES[house] & !(1 << cell));
    cells(among & row).flat_map(move |across| {
        let side = if block >> across & 1 == 1 { !block } else { block };
        let corners =
            cells(among & column & side).map(move |down| [across, down, down + across - cell]);
        corners.filter(move |&[.., opposite]| among >> opposite & 1 == 1)
    })
}

struct Rectangle<'a> {
    board: &'a Board,
    corners: Cells,
    pair: u16,
    /// The corners with other candidates than the pair.
    roof: Cells,
}

impl Rectangle<'_> {
    fn extras(&self) -> u16 {
        self.board.digits_of(self.roof) & !self.pair
    }

    fn evidence(&self, partners: Cells, houses: u32) -> Evidence {
        let digits = self.board.digits_of(partners) | self.extras();
        Evidence::Rectangle {
            corners: to_set(self.corners, self.pair),
            roof: to_set(self.roof, self.extras()),
            partners: (partners != 0).then(|| to_set(partners, digits)),
            houses: to_houses(houses),
        }
    }

    /// Whether a digit has no place in some houses outside the rectangle.
    fn confines(&self, digit: usize, houses: u32) -> bool {
        self.board.holders[digit] & cells_in(houses) & !self.corners == 0
    }

    /// Type 1: the only corner with other candidates must take one of those.
    fn one_roof(&self, search: &mut Search<'_>) -> Flow {
        search.offer(self.board.held(self.roof, self.pair), || self.evidence(0, 0))
    }

    /// Types 2 and 5: the roof has one other digit, so that digit is in the roof.
    fn one_extra(&self, search: &mut Search<'_>) -> Flow {
        if !is_single(self.extras()) {
            return GO_ON;
        }
        search.offer(self.board.seeing(self.roof, lowest(self.extras())), || self.evidence(0, 0))
    }

    /// Type 3: the roof acts as one cell with its other digits, and makes a naked set with others.
    fn naked_set(&self, search: &mut Search<'_>) -> Flow {
        let board = self.board;
        for house in bits(houses_around(self.roof)).collect::<Vec<_>>().into_iter().rev() {
            let fits = |&cell: &usize| board.digits(cell) & self.pair == 0;
            let others = cells(HOUSES[house] & board.open() & !self.roof).filter(fits);
            let others = places_of(house, others.fold(0, |set, cell| set | 1 << cell));
            for places in (1..=others).filter(|places| places & !others == 0) {
                let partners = cells_at(house, places);
                let digits = board.digits_of(partners) | self.extras();
                if count(digits) == count(places) + 1 {
                    let set = partners | self.roof;
                    let houses = houses_around(set);
                    let removals = board.held(cells_in(houses) & !set, digits);
                    search.offer(removals, || self.evidence(partners, houses))?;
                }
            }
        }
        GO_ON
    }

    /// Type 4: if one of the pair must be in the roof, the other cannot be.
    fn locked_roof(&self, search: &mut Search<'_>) -> Flow {
        for house in bits(houses_around(self.roof)) {
            for digit in bits(self.pair).filter(|&digit| self.confines(digit, 1 << house)) {
                let removals = self.board.held(self.roof, self.pair & !(1 << digit));
                search.offer(removals, || self.evidence(0, 1 << house))?;
            }
        }
        GO_ON
    }

    /// Type 6: one of the pair makes an X-Wing on the corners. On the roof's diagonal, it would
    /// leave the other digit to the other diagonal.
    fn x_wing(&self, search: &mut Search<'_>) -> Flow {
        let lines = cells(self.roof).fold(0, |lines, cell| lines | lines_through(cell));
        bits(self.pair).filter(|&digit| self.confines(digit, lines)).try_for_each(|digit| {
            search.offer(self.board.held(self.roof, 1 << digit), || self.evidence(0, lines))
        })
    }

    /// Hidden rectangle: one of the pair has no other place on the two lines through the corner
    /// `opposite` a bare one. The other digit there would put the first in both its neighbours.
    fn hidden(&self, search: &mut Search<'_>, opposite: usize) -> Flow {
        let lines = lines_through(opposite);
        bits(self.pair).filter(|&digit| self.confines(digit, lines)).try_for_each(|digit| {
            let removals = self.board.held(1 << opposite, self.pair & !(1 << digit));
            search.offer(removals, || self.evidence(0, lines))
        })
    }
}

fn lines_through(cell: usize) -> u32 {
    houses_around(1 << cell) >> BOXES.end << BOXES.end
}

/// Uniqueness tests 1 to 6 and the hidden rectangle, on rectangles with a corner that has only the
/// pair.
pub fn unique(board: &Board, search: &mut Search<'_>) -> Flow {
    let barred: [Cells; 9] =
        board.filled.map(|filled| cells(filled).fold(0, |seen, cell| seen | PEERS[cell]));
    let open = board.open();
    for cell in cells(board.bivalue()) {
        let pair = board.digits(cell);
        let possible = bits(pair).fold(open, |set, digit| set & !barred[digit]);
        for others @ [.., opposite] in rectangles(cell, possible) {
            let corners = others.iter().fold(1 << cell, |set, corner| set | 1 << corner);
            let has_more = |&corner: &usize| board.digits(corner) & !pair != 0;
            let roof = others.into_iter().filter(has_more).fold(0, |set, c| set | 1 << c);
            let rectangle = Rectangle { board, corners, pair, roof };
            let size = roof.count_ones();
            let side_by_side = size == 2 && roof >> opposite & 1 == 1;
            match (search.technique, size, side_by_side) {
                (Uniqueness1, 1, _) => rectangle.one_roof(search),
                (Uniqueness2, 2, true) | (Uniqueness5, 2 | 3, false) => rectangle.one_extra(search),
                (Uniqueness3, 2, true) => rectangle.naked_set(search),
                (Uniqueness4, 2, true) => rectangle.locked_roof(search),
                (Uniqueness6, 2, false) => rectangle.x_wing(search),
                (HiddenRectangle, 2 | 3, _) => rectangle.hidden(search, opposite),
                _ => GO_ON,
            }?;
        }
    }
    GO_ON
}

/// The same, where the player has filled some corners. Type 1: the last corner cannot complete the
/// pattern. Type 2: the last two have one other digit, so that digit is in one of them.
pub fn avoidable(board: &Board, search: &mut Search<'_>) -> Flow {
    let (open, value) = (board.open(), |cell: usize| 1u16 << board.marks.values[cell] >> 1);
    // Start from an empty corner that could repeat the digit opposite.
    for cell in cells(open) {
        let entered = bits(board.digits(cell)).fold(0, |set, digit| set | board.filled[digit]);
        let in_line = cells_in(7 << (ROWS.start + cell / 27 * 3))
            ^ cells_in(7 << (COLUMNS.start + cell % 9 / 3 * 3));
        for opposite in cells(entered & in_line & !board.givens) {
            let (across, down) = (cell / 9 * 9 + opposite % 9, opposite / 9 * 9 + cell % 9);
            let corners: Cells = 1 << cell | 1 << across | 1 << down | 1 << opposite;
            let (pair, roof) = (value(opposite) | value(across) | value(down), corners & open);
            if corners & board.givens != 0 || count(pair) != 2 {
                continue;
            }
            let rectangle = Rectangle { board, corners, pair, roof };
            let is_bare =
                |corner| count(board.digits(corner)) == 2 && board.digits(corner) & pair != 0;
            match (search.technique, roof.count_ones()) {
                (AvoidableRectangle1, 1) => rectangle.one_roof(search),
                (AvoidableRectangle2, 2) if cells(roof).all(is_bare) => rectangle.one_extra(search),
                _ => GO_ON,
            }?;
        }
    }
    GO_ON
}

/// If every empty cell had two candidates, and every digit two places or none in each house, the
/// grid would have no solution or several. So a candidate that alone prevents that is true.
pub fn grave(board: &Board, search: &mut Search<'_>) -> Flow {
    let odd = board.open() & !board.bivalue();
    let cell = odd.trailing_zeros() as usize;
    if !odd.is_power_of_two() || count(board.digits(cell)) != 3 {
        return GO_ON;
    }
    bits(board.digits(cell)).try_for_each(|extra| {
        let is_even = |house, digit| {
            let places = board.places(house, digit) & !if digit == extra { odd } else { 0 };
            matches!(places.count_ones(), 0 | 2)
        };
        if !(0..27).all(|house| (0..9).all(|digit| is_even(house, digit))) {
            return GO_ON;
        }
        let evidence =
            || Evidence::Grave { cell: Cell::new(cell), digit: Digit::from_index(extra) };
        search.offer(board.held(odd, !(1 << extra)), evidence)
    })
}
