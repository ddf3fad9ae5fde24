//! The solver that never guesses.

use ninefold_core::{Grid, Limits, Outcome, Shape, Solver};

use crate::reach::{Basics, Reach};
use crate::{any_shape, classic};

/// Solves with singles, pairs, triples, pointing and claiming, and gives up when they run out.
///
/// None of these assumes uniqueness, so a solution that it finds is the only one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Human;

impl Solver for Human {
    fn name(&self) -> &str {
        "human"
    }

    fn supports(&self, _: Shape) -> bool {
        true
    }

    fn visit(&self, puzzle: &Grid, _: &Limits<'_>, visit: &mut dyn FnMut(&Grid)) -> Outcome {
        let outcome = match puzzle.as_classic() {
            Some(values) => classic::Board::new(values).map(outcome),
            None => any_shape::Board::new(puzzle).map(outcome),
        };
        let outcome = outcome.unwrap_or_else(Outcome::none);
        if let Some(solution) = outcome.solution() {
            visit(solution);
        }
        outcome.with_guesses(0)
    }
}

fn outcome(mut board: impl Basics) -> Outcome {
    match board.run() {
        Reach::Singles | Reach::Basics => Outcome::unique(board.grid()),
        Reach::Stuck if board.is_broken() => Outcome::none(),
        Reach::Stuck => Outcome::gave_up(),
    }
}
