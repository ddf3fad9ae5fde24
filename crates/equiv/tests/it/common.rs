//! Seeded grids for the tests and the benchmark.

use ninefold_core::{Cell, Digit, Grid, Rng, Shape};
use ninefold_equiv::Transformation;

/// A solved grid: a regular one, scrambled by swapping pairs of digits along their chains.
pub fn solved(shape: Shape, rng: &mut Rng) -> Grid {
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    let value = |row, column| ((row % height * width + row / height + column) % side + 1) as u8;
    let values: Vec<u8> = (0..side * side).map(|at| value(at / side, at % side)).collect();
    let mut grid = Grid::from_values(shape, &values).unwrap();
    for _ in 0..100 {
        swap_chain(&mut grid, rng);
        swap_rows_in_part(&mut grid, rng);
        grid = Transformation::random(shape, rng).apply(&grid);
    }
    assert!(grid.is_solved());
    grid
}

fn swap_chain(grid: &mut Grid, rng: &mut Rng) {
    let (shape, start) = (grid.shape(), Cell::new(rng.below(grid.shape().cell_count())));
    let pair = [grid.get(start), Some(Digit::from_index(rng.below(shape.side())))];
    let mut chain = vec![start];
    for next in 0.. {
        let Some(&cell) = chain.get(next) else { break };
        let new = |peer: &Cell| pair.contains(&grid.get(*peer)) && !chain.contains(peer);
        chain.extend(shape.peers(cell).filter(new).collect::<Vec<_>>());
    }
    for cell in chain {
        grid.set(cell, pair[usize::from(grid.get(cell) == pair[0])]);
    }
}

fn swap_rows_in_part(grid: &mut Grid, rng: &mut Rng) {
    let shape = grid.shape();
    let mut column = (shape.box_height() > 1).then(|| rng.below(shape.side()));
    while let Some(at) = column {
        let [top, below] = [0, 1].map(|row| grid.get(shape.cell(row, at)));
        grid.set(shape.cell(0, at), below);
        grid.set(shape.cell(1, at), top);
        column = (0..shape.side()).find(|&it| it != at && grid.get(shape.cell(0, it)) == below);
    }
}

/// `clues` cells of `grid`, chosen at random.
pub fn dug(grid: &Grid, clues: usize, rng: &mut Rng) -> Grid {
    let mut cells: Vec<Cell> = grid.shape().cells().collect();
    rng.shuffle(&mut cells);
    let mut puzzle = grid.clone();
    cells[clues..].iter().for_each(|&cell| puzzle.set(cell, None));
    puzzle
}
