//! Fish of every size and shape.
//!
//! Each of `size` *base* houses needs the digit once. If all their places lie in `size` *cover*
//! houses, the covers get the digit from the base, and lose it elsewhere. A place of the base
//! outside the covers is a *fin*, and one that two base houses share an *endo fin*: then either a
//! fin is true or the fish holds, so only cells that see every fin lose the digit. A place in two
//! covers would use up both, so it goes too.

use ninefold_core::Digit;

use super::subsets::narrow_sets;
use crate::classic::*;
use crate::hodoku::board::{Board, to_cells, to_houses};
use crate::hodoku::search::{Flow, GO_ON, Search};
use crate::hodoku::{Evidence, Variant};

const BOX_SET: u32 = 0x1ff << BOXES.start;
const COLUMN_SET: u32 = 0x1ff << COLUMNS.start;
const ROW_SET: u32 = 0x1ff << ROWS.start;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// Rows against columns.
    Basic,
    /// The same, with boxes on either side.
    Franken,
    /// Any other mix of houses.
    Mutant,
}

impl Family {
    fn of(base: u32, cover: u32) -> Family {
        let within = |of_base: u32, of_cover: u32| base & !of_base == 0 && cover & !of_cover == 0;
        let family = |family: Family| family.sides().iter().any(|&(b, c)| within(b, c));
        [Family::Basic, Family::Franken]
            .into_iter()
            .find(|&own| family(own))
            .unwrap_or(Family::Mutant)
    }

    /// The houses that the base may use, each with those that the cover then may.
    fn sides(self) -> &'static [(u32, u32)] {
        const ROWS: u32 = ROW_SET | BOX_SET;
        const COLUMNS: u32 = COLUMN_SET | BOX_SET;
        match self {
            Family::Basic => &[(ROW_SET, COLUMN_SET), (COLUMN_SET, ROW_SET)],
            Family::Franken => &[(ROWS, COLUMNS), (COLUMNS, ROWS)],
            Family::Mutant => &[(ROWS | COLUMNS, ROWS | COLUMNS)],
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fins {
    Finless,
    Finned,
    /// A basic fish that, without its fins, would leave a base line one place at most.
    Sashimi,
}

/// A fish as far as it is chosen.
#[derive(Clone, Copy, Default)]
struct Fish {
    base: u32,
    cover: u32,
    /// The digit's places in the base.
    body: Cells,
    /// Endo fins included.
    fins: Cells,
    endo_fins: Cells,
    /// The places in a cover, and those in two.
    covered: Cells,
    twice: Cells,
    /// The candidates that could still go: they are in no template, and see every fin.
    targets: Cells,
}

struct Angler<'a, 'b> {
    search: &'a mut Search<'b>,
    family: Family,
    fins: Fins,
    size: u32,
    digit: usize,
    holders: Cells,
    /// The fish of the base in hand by their covers, if Siamese fish are wanted.
    catch: Vec<((u32, bool), Removals, Evidence)>,
}

pub fn find(
    board: &Board,
    search: &mut Search<'_>,
    family: Family,
    fins: Fins,
    size: usize,
) -> Flow {
    for digit in search.digits(board) {
        let (holders, size) = (board.holders[digit], size as u32);
        let open = (0..27).fold(0, |open, h| open | u32::from(HOUSES[h] & holders != 0) << h);
        let mut angler = Angler { search, family, fins, size, digit, holders, catch: Vec::new() };
        for &(bases, covers) in family.sides() {
            let fish = Fish { targets: board.doomed(digit), ..Fish::default() };
            match family {
                Family::Basic => angler.choose_lines(board, fish, bases & open, covers & open)?,
                _ => angler.choose_base(fish, bases & open, covers & open)?,
            }
        }
    }
    GO_ON
}

impl Angler<'_, '_> {
    /// Like [`choose_base`](Self::choose_base), but parallel lines allow a quick test: outside the
    /// box of the fins, their places must lie on `size` crossing lines.
    fn choose_lines(&mut self, board: &Board, fish: Fish, bases: u32, covers: u32) -> Flow {
        let (first, size) = (bases.trailing_zeros() as usize / 9 * 9, self.size as usize);
        let masks: [u16; 9] =
            std::array::from_fn(|line| board.marks.places(first + line, self.digit));
        let widest = if self.fins == Fins::Finless { size } else { size + 2 };
        narrow_sets(masks, (bases >> first) as u16, size, widest, |lines, _| {
            let base = u32::from(lines) << first;
            let body = self.holders & cells_in(base);
            let fits = |&target: &usize| {
                let (row, column) = (target / 9, target % 9);
                let (own, place) = if first == ROWS.start { (row, column) } else { (column, row) };
                let finless = |line: usize| {
                    masks[line] & !if line / 3 == own / 3 { 7 << (place / 3 * 3) } else { 0 }
                };
                count(bits(lines).fold(1 << place, |all, line| all | finless(line))) <= size
            };
            match cells(fish.targets & !body).filter(fits).fold(0, |set, cell| set | 1 << cell) {
                0 => GO_ON,
                targets => self.cover_base(Fish { base, body, targets, ..fish }, covers),
            }
        })
    }

    fn cover_base(&mut self, fish: Fish, covers: u32) -> Flow {
        self.choose_cover(fish, covers & !fish.base)?;
        let catch = std::mem::take(&mut self.catch);
        // Siamese fish differ in one cover.
        let twins =
            |a: &(u32, bool), b: &(u32, bool)| (a.0 ^ b.0).count_ones() == 2 && (a.1 || b.1);
        self.search.pair_up(Variant::Siamese, &catch, twins);
        GO_ON
    }

    fn choose_base(&mut self, fish: Fish, mut bases: u32, covers: u32) -> Flow {
        let missing = self.size - fish.base.count_ones();
        if missing == 0 {
            return self.cover_base(fish, covers);
        }
        if missing > 3 {
            self.search.heed()?;
        }
        while bases.count_ones() >= missing {
            let house = bases.trailing_zeros() as usize;
            bases &= bases - 1;
            let places = self.holders & HOUSES[house];
            let shared = places & fish.body;
            let targets = fish.targets & common_peers(shared);
            if targets != 0 && shared != places && (shared == 0 || self.fins != Fins::Finless) {
                let (base, body) = (fish.base | 1 << house, fish.body | places);
                let endo_fins = fish.endo_fins | shared;
                let fish = Fish { base, body, endo_fins, fins: endo_fins, targets, ..fish };
                self.choose_base(fish, bases, covers)?;
            }
        }
        GO_ON
    }

    /// The first place that is not yet accounted for gets one of its houses as a cover, or else
    /// is a fin.
    fn choose_cover(&mut self, mut fish: Fish, mut covers: u32) -> Flow {
        let loose = fish.body & !fish.covered & !fish.fins;
        if fish.cover.count_ones() == self.size {
            fish.targets &= fish.covered & !fish.body | fish.twice & !fish.fins;
            fish.targets = cells(loose).fold(fish.targets, |targets, fin| targets & PEERS[fin]);
            fish.fins |= loose;
            return if fish.targets == 0 { GO_ON } else { self.land(fish) };
        }
        let Some(cell) = cells(loose).next() else { return GO_ON };
        for house in bits(covers & houses_around(1 << cell)) {
            covers &= !(1 << house);
            let (cover, covered) = (fish.cover | 1 << house, fish.covered | HOUSES[house]);
            let twice = fish.twice | fish.covered & HOUSES[house];
            self.choose_cover(Fish { cover, covered, twice, ..fish }, covers)?;
        }
        let targets = fish.targets & PEERS[cell];
        if self.fins != Fins::Finless && targets != 0 {
            self.choose_cover(Fish { fins: fish.fins | 1 << cell, targets, ..fish }, covers)?;
        }
        GO_ON
    }

    fn land(&mut self, fish: Fish) -> Flow {
        let is_thin = |house: usize| (HOUSES[house] & fish.body & !fish.fins).count_ones() < 2;
        let fins = match fish.fins {
            0 => Fins::Finless,
            _ if self.family == Family::Basic && bits(fish.base).any(is_thin) => Fins::Sashimi,
            _ => Fins::Finned,
        };
        if Family::of(fish.base, fish.cover) != self.family {
            return GO_ON;
        }
        let removals = Removals::of_digit(self.digit, fish.targets);
        let evidence = || Evidence::Fish {
            digit: Digit::from_index(self.digit),
            base: to_houses(fish.base),
            cover: to_houses(fish.cover),
            cells: to_cells(fish.body),
            fins: to_cells(fish.fins & !fish.endo_fins),
            endo_fins: to_cells(fish.endo_fins),
        };
        if self.search.all && fins != Fins::Finless && self.size <= 4 {
            self.catch.push(((fish.cover, fins == self.fins), removals, evidence()));
        }
        if fins == self.fins { self.search.offer(removals, evidence) } else { GO_ON }
    }
}
