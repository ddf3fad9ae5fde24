//! The 9×9 board: a bitboard for each digit and band.
//!
//! A digit's three bands share one 128-bit vector, and a pass has no branch: at this size a
//! mispredicted branch costs more than the work that it would skip.

use ninefold_core::{Cell, DigitSet, Grid, InstructionSet, Shape};
use wide::{u8x16, u32x4};

use crate::board::Board;
use crate::kernel::run_on;

/// Cells of the three bands. The fourth word stays empty. In a band's word:
///
/// ```text
///  0  1  2 |  3  4  5 |  6  7  8
///  9 10 11 | 12 13 14 | 15 16 17
/// 18 19 20 | 21 22 23 | 24 25 26
/// ```
///
/// So in octal each figure is a *triad*, where a row meets a box, and each three are a row.
type CellSet = u32x4;

const fn each_band(cells: u32) -> CellSet {
    u32x4::from_array([cells, cells, cells, 0])
}

const EVERY_CELL: CellSet = each_band(0o777_777_777);
const ROW_STARTS: CellSet = each_band(0o001_001_001);

/// For each cell, those that share its box and neither line, and those that share just a line.
static REACH: [(u128, u128); 81] = {
    let mut reach = [(0, 0); 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        let in_line = a / 9 == b / 9 || a % 9 == b % 9;
        let in_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        reach[a].0 |= ((in_box && !in_line) as u128) << b;
        reach[a].1 |= ((in_line && !in_box) as u128) << b;
        pair += 1;
    }
    reach
};

#[derive(Clone)]
pub(crate) struct Bands {
    /// Where each digit may go.
    places: [CellSet; 9],
    /// The cells with several candidates.
    open: CellSet,
    set: InstructionSet,
}

impl Bands {
    pub(crate) fn new(values: &[u8; 81], set: InstructionSet) -> Bands {
        let holding = |value: u8| {
            let equal = |from: usize| {
                let cells = u8x16::from_array(std::array::from_fn(|at| values[from + at]));
                cells.simd_eq(u8x16::splat(value)).to_bitmask()
            };
            let band = |first: usize| equal(first) | equal(first + 11) << 11;
            u32x4::from_array([band(0), band(27), band(54), 0])
        };
        let open = holding(0);
        Bands { places: std::array::from_fn(|digit| open | holding(digit as u8 + 1)), open, set }
    }

    /// Makes passes until one changes nothing. Returns false on a contradiction.
    #[inline(always)]
    fn make_passes(&mut self) -> bool {
        loop {
            let (mut hidden, mut taken) = ([u32x4::ZERO; 9], Count::default());
            let (mut locked, mut broken) = (self.places, u32x4::ZERO);
            for (places, hidden) in locked.iter_mut().zip(&mut hidden) {
                // A cell's last candidate leaves the rest of its row.
                let naked = *places & !self.open;
                let placed = rows_holding(naked);
                broken |= naked & (naked - (placed & ROW_STARTS));
                *places = lock(*places & !(placed & self.open));
                // After locking, a digit alone in any house is alone in its row.
                broken |= places.simd_eq(u32x4::ZERO);
                *hidden = *places & !rows_holding(*places & (*places - ROW_STARTS));
                taken.add(*hidden);
            }
            let (mut count, mut changed) = (Count::default(), u32x4::ZERO);
            for digit in 0..9 {
                let places = locked[digit] & !taken.any | hidden[digit];
                changed |= places ^ self.places[digit];
                self.places[digit] = places;
                count.add(places);
            }
            if !is_empty((broken | taken.many | !count.any) & EVERY_CELL) {
                return false;
            }
            if is_empty(changed | (count.many ^ self.open)) {
                return true;
            }
            self.open = count.many;
        }
    }

    /// Among the narrowest cells, the one that reaches the most open cells. Its own triads do
    /// not count: locked candidates have already drawn out most of what they imply.
    #[inline(always)]
    fn furthest_reaching(&self) -> Option<Cell> {
        let (open, (over_two, over_three)) = (flatten(self.open), self.crowded());
        let pools = [open & !flatten(over_two), open & !flatten(over_three), open];
        let mut pool = pools.into_iter().find(|&pool| pool != 0)?;
        let mut best = 0;
        while pool != 0 {
            let cell = pool.trailing_zeros();
            pool &= pool - 1;
            let (corners, lines) = REACH[cell as usize];
            let score = 2 * (open & corners).count_ones() + (open & lines).count_ones();
            best = best.max(score << 8 | cell);
        }
        Some(Cell::new(best as usize & 255))
    }

    /// The cells with more than two candidates, and with more than three.
    #[inline(always)]
    fn crowded(&self) -> (CellSet, CellSet) {
        let mut at_least = [u32x4::ZERO; 4];
        for places in self.places {
            let [one, two, three, four] = at_least;
            at_least =
                [one | places, two | one & places, three | two & places, four | three & places];
        }
        (at_least[2], at_least[3])
    }
}

impl Board for Bands {
    const PATIENCE: u32 = 1000;

    fn shape(&self) -> Shape {
        Shape::CLASSIC
    }

    fn propagate(&mut self) -> bool {
        run_on(
            self.set,
            #[inline(always)]
            || self.make_passes(),
        )
    }

    fn candidates(&self, cell: Cell) -> DigitSet {
        let (band, place) = (cell.index() / 27, cell.index() % 27);
        let has = |digit: usize| (self.places[digit].as_array()[band] >> place & 1) << digit;
        DigitSet::from_bits((0..9).map(has).sum())
    }

    fn restrict(&mut self, cell: Cell, digits: DigitSet) {
        let own = u32x4::splat((cell.index() / 27) as u32).simd_eq(u32x4::from_array([0, 1, 2, 3]));
        let cell = own & u32x4::splat(1 << (cell.index() % 27));
        for (digit, places) in self.places.iter_mut().enumerate() {
            *places &= !(cell & u32x4::splat((digits.bits() >> digit & 1).wrapping_sub(1)));
        }
        if digits.bits().is_power_of_two() {
            self.open &= !cell;
        }
    }

    fn best_open(&self) -> Option<Cell> {
        run_on(
            self.set,
            #[inline(always)]
            || self.furthest_reaching(),
        )
    }

    fn first_open(&self) -> Option<Cell> {
        let open = flatten(self.open);
        (open != 0).then(|| Cell::new(open.trailing_zeros() as usize))
    }

    fn grid(&self) -> Grid {
        let mut values = [0; 81];
        for (places, digit) in self.places.iter().zip(1..) {
            for row in 0..9 {
                let columns = places.as_array()[row / 3] >> (row % 3 * 9);
                values[9 * row + columns.trailing_zeros() as usize] = digit;
            }
        }
        Grid::from_classic(values).expect("digits are 1 to 9")
    }
}

/// The cells in at least one, and at least two, of the sets added.
#[derive(Default)]
struct Count {
    any: CellSet,
    many: CellSet,
}

impl Count {
    #[inline(always)]
    fn add(&mut self, cells: CellSet) {
        self.many |= self.any & cells;
        self.any |= cells;
    }
}

#[inline(always)]
fn is_empty(cells: CellSet) -> bool {
    cells == u32x4::ZERO
}

/// The cells as one bit each, in reading order.
#[inline(always)]
fn flatten(cells: CellSet) -> u128 {
    let [top, middle, bottom, _] = cells.to_array().map(u128::from);
    top | middle << 27 | bottom << 54
}

/// Every cell of the rows that hold one of `cells`.
#[inline(always)]
fn rows_holding(cells: CellSet) -> CellSet {
    const ALL_BUT_LAST: CellSet = each_band(0o377_377_377);
    // The sum carries into a row's last bit if any other is set.
    let last = (((cells & ALL_BUT_LAST) + ALL_BUT_LAST) | cells) & each_band(0o400_400_400);
    (last + last) - (last >> 8u32)
}

/// Locked candidates for one digit. Its triads in a stack, and in a band, form a 3×3 matrix that
/// must hold a permutation: a triad stays only if the other two rows and columns can complete it.
#[inline(always)]
fn lock(places: CellSet) -> CellSet {
    let next_band = |cells: CellSet| {
        let [top, middle, bottom, spare] = cells.to_array();
        u32x4::from_array([middle, bottom, top, spare])
    };
    let next_column =
        |cells: CellSet| cells >> 1u32 & each_band(0o333) | cells << 2u32 & each_band(0o444);
    let columns = completions(places | places >> 9u32 | places >> 18u32, next_band, next_column);
    let places = places & (columns | columns << 9u32 | columns << 18u32);

    let next_row = |cells: CellSet| cells >> 9u32 | (cells & each_band(0o777)) << 18u32;
    let next_box = |cells: CellSet| {
        cells >> 3u32 & each_band(0o011_011_011) | cells << 6u32 & each_band(0o100_100_100)
    };
    let triads = (places | places >> 1u32 | places >> 2u32) & each_band(0o111_111_111);
    let triads = completions(triads, next_row, next_box);
    places & ((triads << 3u32) - triads)
}

/// The entries of 3×3 matrices whose minor holds a diagonal, given how to turn a matrix by one
/// row and by one column.
#[inline(always)]
fn completions(
    matrix: CellSet,
    down: impl Fn(CellSet) -> CellSet,
    across: impl Fn(CellSet) -> CellSet,
) -> CellSet {
    let turned = across(matrix);
    across(down(matrix & down(turned) | turned & down(matrix)))
}

#[cfg(test)]
mod tests {
    use ninefold_core::{Digit, Limits, Rng, Tally};

    use super::*;
    use crate::search::{Order, search};

    #[test]
    fn every_instruction_set_makes_the_same_search() {
        let (mut rng, limits) = (Rng::new(1), Limits::solutions(20));
        for _ in 0..300 {
            let mut puzzle = Grid::empty(Shape::CLASSIC);
            for _ in 0..40 {
                let (cell, digit) = (Cell::new(rng.below(81)), Digit::from_index(rng.below(9)));
                let clashes = Shape::CLASSIC.peers(cell).any(|it| puzzle.get(it) == Some(digit));
                puzzle.set(cell, (!clashes).then_some(digit));
            }
            let on = |set| {
                let board = Bands::new(puzzle.as_classic().unwrap(), set);
                search(board, Order::Fastest, Tally::new(&limits))
            };
            let expected = on(InstructionSet::Portable);
            assert!(InstructionSet::available().all(|set| on(set) == expected), "{puzzle}");
        }
    }
}
