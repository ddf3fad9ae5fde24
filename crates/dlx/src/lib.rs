//! Sudoku as exact cover, solved with Dancing Links.
//!
//! It is far slower than the other searchers and shares no idea with them, which makes it a good
//! witness.

mod matrix;
mod watch;

use dancing_links::ExactCover;
use ninefold_core::{Grid, Limits, Outcome, Shape, Solver, Tally};

use crate::matrix::Matrix;

/// The Dancing Links solver. It does not count guesses; a budget of guesses bounds its steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dlx;

impl Solver for Dlx {
    fn name(&self) -> &str {
        "dlx"
    }

    fn supports(&self, _: Shape) -> bool {
        true
    }

    fn visit(&self, puzzle: &Grid, limits: &Limits<'_>, visit: &mut dyn FnMut(&Grid)) -> Outcome {
        // The matrix leaves the givens out, so it would not notice them clash.
        if puzzle.clash().is_some() {
            return Outcome::none();
        }
        let mut tally = Tally::visiting(limits, visit);
        if puzzle.is_full() {
            // The crate finds no cover of an empty matrix, though the empty cover is one.
            let _ = tally.solution(|| puzzle.clone());
        } else {
            let matrix = Matrix::new(puzzle, *limits);
            let mut covers = matrix.solver().take_while(|_| !matrix.interrupted());
            let _ = covers.try_for_each(|cover| {
                tally.solution(|| {
                    let mut grid = puzzle.clone();
                    cover.iter().for_each(|chosen| grid.set(chosen.cell, Some(chosen.digit)));
                    grid
                })
            });
            if matrix.interrupted() {
                let _ = tally.give_up::<()>();
            }
        }
        let outcome = tally.finish();
        Outcome::new(outcome.end(), outcome.count(), outcome.solution().cloned())
    }
}
