//! Random solved grids.

use ninefold_core::{Cell, Digit, Grid, Rng, Shape};
use ninefold_equiv::Transformation;

/// A random solved grid. Every grid up to 9×9 can come up, though not with equal chances.
pub fn full_grid(shape: Shape, rng: &mut Rng) -> Grid {
    // Backtracking gets lost in larger grids, so those are stirred from a formula instead.
    let grid = if shape.side() <= 9 { filled(shape, rng) } else { stirred(shape, rng) };
    // Filling favours the first rows, and a formula its own order.
    Transformation::random(shape, rng).apply(&grid)
}

/// Fills the cells in order with random digits, and clears a row or two at a dead end.
fn filled(shape: Shape, rng: &mut Rng) -> Grid {
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    let mut values = [0; 81];
    // By row: the digits that each column holds above it.
    let mut above = [[0u16; 9]; 10];
    let (mut row, mut dead_ends) = (0, 0);
    while row < side {
        let mut free = [0; 9];
        for stack in (0..side).step_by(width) {
            let in_band = |column: usize| above[row][column] ^ above[row - row % height][column];
            let in_box = (stack..stack + width).fold(0, |used, column| used | in_band(column));
            for column in stack..stack + width {
                free[column] = !(above[row][column] | in_box) & ((1 << side) - 1);
            }
        }
        let line = &mut values[row * side..][..side];
        if fill_row(&mut free[..side], line, rng) {
            let own = |column: usize| line.get(column).map_or(0, |value| 1 << (value - 1));
            above[row + 1] = std::array::from_fn(|column| above[row][column] | own(column));
            row += 1;
        } else {
            dead_ends += 1;
            row = if dead_ends % 64 == 0 {
                0
            } else {
                row - usize::from(dead_ends % 3 == 0 && row > 0)
            };
        }
    }
    Grid::from_values(shape, &values[..side * side]).expect("the digits fit the shape")
}

/// Gives each cell one of its `free` digits, a forced cell first. Fails at the first dead end.
fn fill_row(free: &mut [u16], line: &mut [u8], rng: &mut Rng) -> bool {
    let mut open: u16 = (1 << free.len()) - 1;
    while open != 0 {
        let is_forced = |at: usize| u16::from(free[at] & free[at].wrapping_sub(1) == 0) << at;
        let forced = open & (0..free.len()).map(is_forced).sum::<u16>();
        let column = if forced != 0 { forced } else { open }.trailing_zeros() as usize;
        let mut digits = free[column];
        if digits == 0 {
            return false;
        }
        (0..rng.below(digits.count_ones() as usize)).for_each(|_| digits &= digits - 1);
        let digit = digits.trailing_zeros();
        line[column] = digit as u8 + 1;
        free.iter_mut().for_each(|digits| *digits &= !(1 << digit));
        open &= !(1 << column);
    }
    true
}

fn stirred(shape: Shape, rng: &mut Rng) -> Grid {
    let mut grid = Grid::empty(shape);
    for cell in shape.cells() {
        let (row, column) = (shape.row(cell), shape.column(cell));
        let shift = row % shape.box_height() * shape.box_width() + row / shape.box_height();
        grid.set(cell, Some(Digit::from_index((shift + column) % shape.side())));
    }
    (0..20 * shape.cell_count()).for_each(|_| perturb(&mut grid, rng));
    grid
}

/// Changes a solved grid a little: it swaps two rows of a band, or two columns of a stack, in the
/// fewest places that keep the grid solved.
pub fn perturb(solved: &mut Grid, rng: &mut Rng) {
    let (shape, rows) = (solved.shape(), rng.below(2) == 0);
    let group = if rows { shape.box_height() } else { shape.box_width() };
    let cell =
        |line, at| -> Cell { if rows { shape.cell(line, at) } else { shape.cell(at, line) } };
    let first = rng.below(shape.side());
    let second = first - first % group + (first + 1 + rng.below(group - 1)) % group;
    let mut next = Some(rng.below(shape.side()));
    while let Some(at) = next {
        let [given, taken] = [first, second].map(|line| solved.get(cell(line, at)));
        solved.set(cell(first, at), taken);
        solved.set(cell(second, at), given);
        next =
            (0..shape.side()).find(|&other| other != at && solved.get(cell(first, other)) == taken);
    }
}
