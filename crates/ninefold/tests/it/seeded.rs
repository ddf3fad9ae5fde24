//! Seeded datasets for the tests and the benchmark.

use ninefold::{Bitmask, Cell, Digit, Grid, Limits, Rng, Shape, Solver, Verdict};

/// A solved 9×9 grid that completes a few random clues.
pub fn solved(rng: &mut Rng) -> Grid {
    loop {
        let mut grid = Grid::empty(Shape::CLASSIC);
        for digit in (0..14).map(|it| Digit::from_index(it % 9)) {
            grid.set(Cell::new(rng.below(81)), Some(digit));
        }
        let outcome = Bitmask.solve(&grid, &Limits::FIRST.with_max_guesses(200));
        if let Some(solution) = outcome.solution() {
            return solution.clone();
        }
    }
}

/// A proper puzzle of `solution`, with about this many clues.
pub fn proper(solution: &Grid, clues: usize, rng: &mut Rng) -> Grid {
    let (mut puzzle, mut cells) = (solution.clone(), solution.shape().cells().collect::<Vec<_>>());
    rng.shuffle(&mut cells);
    let blanks = &cells[clues..];
    blanks.iter().for_each(|&cell| puzzle.set(cell, None));
    for &cell in blanks {
        if Bitmask.solve(&puzzle, &Limits::UNIQUE).verdict() == Verdict::Unique {
            break;
        }
        puzzle.set(cell, solution.get(cell));
    }
    puzzle
}
