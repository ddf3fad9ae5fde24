//! The solver that never guesses.

use ninefold_core::{Grid, Limits, Outcome, Shape, Solver};

use crate::{basic, classic};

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
            None => basic::Board::new(puzzle).map(outcome),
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

/// What it took to fill a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Singles,
    Basics,
    Stuck,
}

/// A board that knows the techniques which define the levels.
pub(crate) trait Basics {
    /// Places singles, in any order, until none is left.
    fn place_singles(&mut self);

    /// Applies pointing, claiming, a pair or a triple. False if there is none.
    fn eliminate(&mut self) -> bool;

    fn is_full(&self) -> bool;

    /// Whether a cell has no candidate left, or a digit no place in a house.
    fn is_broken(&self) -> bool;

    fn grid(&self) -> Grid;

    /// Goes as far as these techniques can. Their order does not change where that is.
    fn run(&mut self) -> Reach {
        let mut reach = Reach::Singles;
        loop {
            self.place_singles();
            if self.is_full() {
                return reach;
            }
            if !self.eliminate() {
                return Reach::Stuck;
            }
            reach = Reach::Basics;
        }
    }
}
