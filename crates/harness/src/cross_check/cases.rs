//! Puzzles made to catch a solver out.

use ninefold_core::{Cell, Digit, Grid, Limits, Rng, Shape, Solver, Verdict};
use ninefold_generate::full_grid;
use ninefold_solve::Bitmask;

/// Case `index` of a seed's endless mix: proper, barely improper, unsolvable, sparse, clashing,
/// full and nearly full puzzles.
pub fn random_case(shape: Shape, seed: u64, index: u64) -> Grid {
    let rng = &mut Rng::stream(seed, index);
    let mut cells: Vec<Cell> = shape.cells().collect();
    rng.shuffle(&mut cells);
    let solution = full_grid(shape, rng);
    let keep = |clues: usize| {
        let mut puzzle = solution.clone();
        cells.iter().skip(clues).for_each(|&cell| puzzle.set(cell, None));
        puzzle
    };
    let (kind, total) = (rng.below(8), cells.len());
    let mut puzzle = match kind {
        0..=3 => dig(solution.clone(), &cells),
        4 => keep(rng.below(total / 3 + 1)),
        5 => keep(total / 4 + rng.below(total / 4 + 1)),
        6 => keep(total - rng.below(total / 4 + 1)),
        _ => scatter(shape, &cells[..rng.below(total / 3 + 1)], rng),
    };
    let clue = cells.iter().copied().find(|&cell| puzzle.get(cell).is_some()).unwrap_or(cells[0]);
    match (kind, rng.below(2)) {
        (1, _) => puzzle.set(clue, None),
        (2 | 3, _) | (5, 0) => {
            let digit = fitting_digit(&puzzle, clue, rng);
            puzzle.set(clue, digit);
        }
        (6, 0) => puzzle.set(clue, Some(Digit::from_index(rng.below(shape.side())))),
        _ => {}
    }
    puzzle
}

/// Random digits that do not clash, with no thought for a solution.
fn scatter(shape: Shape, cells: &[Cell], rng: &mut Rng) -> Grid {
    let mut grid = Grid::empty(shape);
    for &cell in cells {
        let digit = fitting_digit(&grid, cell, rng);
        grid.set(cell, digit);
    }
    grid
}

/// A digit that neither the cell nor its peers hold.
fn fitting_digit(grid: &Grid, cell: Cell, rng: &mut Rng) -> Option<Digit> {
    let used = grid.shape().peers(cell).chain([cell]).filter_map(|peer| grid.get(peer)).collect();
    let free = grid.shape().all_digits() - used;
    free.iter().nth(rng.below(free.len()))
}

/// Removes each clue that uniqueness can quickly be shown not to need.
fn dig(mut puzzle: Grid, cells: &[Cell]) -> Grid {
    for &cell in cells.iter().rev() {
        let digit = puzzle.get(cell);
        puzzle.set(cell, None);
        if Bitmask.solve(&puzzle, &Limits::UNIQUE.with_max_guesses(20)).verdict() != Verdict::Unique
        {
            puzzle.set(cell, digit);
        }
    }
    puzzle
}
