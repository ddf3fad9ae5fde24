//! The fast paths against the plain ones, which the public API does not reach at 9×9.

use ninefold_bitmask::Bitmask;
use ninefold_core::{Cell, Digit, Grid, Limits, Rng, Shape, Solver, Verdict};

use crate::chains::{Chains, Inner, Row};
use crate::engine::Engine;
use crate::reach::Basics;
use crate::{RateOptions, Technique, any_shape, classic};

/// Minimal puzzles.
fn puzzles() -> impl Iterator<Item = Grid> {
    (0..).filter_map(|seed| {
        let (mut rng, mut grid) = (Rng::new(seed), Grid::empty(Shape::CLASSIC));
        let mut cells: Vec<Cell> = Shape::CLASSIC.cells().collect();
        rng.shuffle(&mut cells);
        (0..9).for_each(|index| grid.set(cells[index], Some(Digit::from_index(index))));
        let mut grid = Bitmask.solve(&grid, &Limits::FIRST).solution()?.clone();
        for cell in cells {
            let digit = grid.get(cell);
            grid.set(cell, None);
            if Bitmask.solve(&grid, &Limits::UNIQUE).verdict() != Verdict::Unique {
                grid.set(cell, digit);
            }
        }
        Some(grid)
    })
}

#[test]
fn the_classic_board_gets_as_far_as_the_plain_one() {
    for puzzle in puzzles().take(300) {
        let mut fast = classic::Board::new(puzzle.as_classic().unwrap()).unwrap();
        let mut plain = any_shape::Board::new(&puzzle).unwrap();
        assert_eq!((fast.run(), fast.grid()), (plain.run(), plain.grid()), "{puzzle}");
    }
}

#[test]
fn pruning_never_changes_the_chain() {
    let (mut chains, mut compared) = (Chains::default(), 0);
    for puzzle in puzzles().take(60) {
        let mut board = classic::Board::new(puzzle.as_classic().unwrap()).unwrap();
        let mut engine = Engine::new(&RateOptions::default());
        while !board.is_full() {
            let hint = engine.next(&board).unwrap();
            if hint.technique >= Technique::XCycle {
                chains.load(&board);
                for row in [Row::Simple, Row::Nishio, Row::Static, Row::Dynamic(0)] {
                    let pruned =
                        chains.best(row, &mut Inner::default(), &Limits::UNIQUE).ok().flatten();
                    let pruned =
                        pruned.map(|hint| hint.step(chains.last_chain(&mut |_, _, _| None)));
                    let plain = chains
                        .best_unpruned(row, &mut Inner::default())
                        .map(|hint| hint.step(chains.last_chain(&mut |_, _, _| None)));
                    assert_eq!(pruned, plain, "{puzzle}");
                    compared += usize::from(plain.is_some());
                }
            }
            board.apply(&hint);
        }
    }
    assert!(compared > 200);
}
