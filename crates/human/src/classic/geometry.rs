//! Tables of the 9×9 grid.
//!
//! Houses are numbered boxes, columns, rows. Candidate `cell * 9 + digit` belongs to four *slots*,
//! each of which must hold exactly one true candidate:
//!
//! ```text
//! slot house * 9 + digit    the digit's places in the house, a bit for each place
//! slot 256 + cell           the cell's candidates, a bit for each digit
//! ```

use std::ops::Range;

use ninefold_core::{Cell, Digit, House, HouseKind};

use super::masks::{ALL, Cells, bits, cells, table};
use crate::Candidate;

pub const BOXES: Range<usize> = 0..9;
pub const COLUMNS: Range<usize> = 9..18;
pub const ROWS: Range<usize> = 18..27;

/// The first cell slot. Both kinds of slot are padded to whole vectors.
pub const CELL_SLOTS: usize = 256;
pub const SLOTS: usize = CELL_SLOTS + 96;

/// The houses in the scale's other order: boxes, rows, columns.
pub fn boxes_rows_columns() -> impl Iterator<Item = usize> + Clone {
    BOXES.chain(ROWS).chain(COLUMNS)
}

/// The cell at a place in a house.
#[inline]
pub const fn cell_at(house: usize, place: usize) -> usize {
    static CELLS: [[u8; 9]; 27] =
        table!(27, [0; 9], |house| table!(9, 0, |place| match house / 9 {
            0 => house / 3 * 27 + house % 3 * 3 + place / 3 * 9 + place % 3,
            1 => place * 9 + house % 9,
            _ => house % 9 * 9 + place,
        } as u8));
    CELLS[house][place] as usize
}

/// A cell's box, row and column, each with the cell's place in it.
#[inline]
pub const fn homes(cell: usize) -> [(usize, usize); 3] {
    static HOMES: [[u8; 4]; 81] = table!(81, [0; 4], |cell| {
        let (row, column) = ((cell / 9) as u8, (cell % 9) as u8);
        [row / 3 * 3 + column / 3, row % 3 * 3 + column % 3, row, column]
    });
    let [in_box, place, row, column] = HOMES[cell];
    let (row, column) = (row as usize, column as usize);
    [(in_box as usize, place as usize), (ROWS.start + row, column), (COLUMNS.start + column, row)]
}

/// A candidate's bit in one slot.
#[derive(Clone, Copy)]
pub struct Seat {
    pub slot: u16,
    pub bit: u16,
}

/// For each candidate, its seats in its cell, box, row and column.
pub static SEATS: [[Seat; 4]; 729] = table!(729, [Seat { slot: 0, bit: 0 }; 4], |candidate| {
    let (cell, digit) = (candidate / 9, candidate % 9);
    table!(4, Seat { slot: 0, bit: 0 }, |kind| if kind == 0 {
        Seat { slot: (CELL_SLOTS + cell) as u16, bit: 1 << digit }
    } else {
        let (house, place) = homes(cell)[kind - 1];
        Seat { slot: (house * 9 + digit) as u16, bit: 1 << place }
    })
});

/// The candidate that a bit of a slot stands for.
#[inline]
pub fn member(slot: usize, bit: usize) -> usize {
    static MEMBERS: [[u16; 9]; SLOTS] =
        table!(SLOTS, [0; 9], |slot| table!(9, 0, |bit| match slot {
            ..243 => cell_at(slot / 9, bit) * 9 + slot % 9,
            CELL_SLOTS.. => (slot - CELL_SLOTS) * 9 + bit,
            _ => 0,
        } as u16));
    MEMBERS[slot][bit].into()
}

/// The cells of each house.
pub static HOUSES: [Cells; 27] = table!(27, 0, |house| {
    let (mut set, mut place) = (0, 0);
    while place < 9 {
        set |= 1 << cell_at(house, place);
        place += 1;
    }
    set
});

/// The twenty cells that each cell sees.
pub static PEERS: [Cells; 81] = table!(81, 0, |cell| {
    let [(a, _), (b, _), (c, _)] = homes(cell);
    (HOUSES[a] | HOUSES[b] | HOUSES[c]) & !(1 << cell)
});

/// For each two cells, every digit if they see each other, else none.
pub static SEEN: [[u16; 81]; 81] =
    table!(81, [0; 81], |cell| table!(81, 0, |other| (PEERS[cell] >> other & 1) as u16 * ALL));

/// The peers of `cell` that are in `among`, in the scale's order: box, row, column.
#[inline]
pub fn peers_in_order(cell: usize, among: Cells) -> impl Iterator<Item = usize> + Clone {
    let [own_box, row, column] = homes(cell).map(|(house, _)| HOUSES[house]);
    let among = among & PEERS[cell];
    cells(among & own_box)
        .chain(cells(among & row & !own_box))
        .chain(cells(among & column & !own_box))
}

/// The cells that see every cell of a set.
#[inline]
pub fn common_peers(set: Cells) -> Cells {
    cells(set).fold(Cells::MAX, |common, cell| common & PEERS[cell])
}

/// The houses that hold every cell of a set that is not empty, a bit for each.
#[inline]
pub fn houses_around(set: Cells) -> u32 {
    let own = homes(set.trailing_zeros() as usize);
    own.iter().fold(0, |houses, &(house, _)| houses | u32::from(set & !HOUSES[house] == 0) << house)
}

/// The cells of some houses.
#[inline]
pub fn cells_in(houses: u32) -> Cells {
    bits(houses).fold(0, |set, house| set | HOUSES[house])
}

/// The cells at some places of a house.
#[inline]
pub fn cells_at(house: usize, places: u16) -> Cells {
    bits(places).fold(0, |set, place| set | 1 << cell_at(house, place))
}

/// The places of a house whose cells are in a set.
pub const fn places_of(house: usize, set: Cells) -> u16 {
    let (mut places, mut place) = (0, 0);
    while place < 9 {
        places |= ((set >> cell_at(house, place) & 1) as u16) << place;
        place += 1;
    }
    places
}

pub fn to_candidate(candidate: usize) -> Candidate {
    Candidate { cell: Cell::new(candidate / 9), digit: Digit::from_index(candidate % 9) }
}

pub fn to_house(house: usize) -> House {
    House::new([HouseKind::Box, HouseKind::Column, HouseKind::Row][house / 9], house % 9)
}

pub fn of_house(house: House) -> usize {
    house.index()
        + match house.kind() {
            HouseKind::Box => BOXES.start,
            HouseKind::Column => COLUMNS.start,
            HouseKind::Row => ROWS.start,
        }
}

pub fn of_candidate(Candidate { cell, digit }: Candidate) -> usize {
    cell.index() * 9 + digit.index()
}
