//! The default solver.

use ninefold_core::{End, Grid, Limits, Outcome, Shape, Solver};

use crate::{Bitmask, Sliced};

/// A smaller batch leaves too many of the sliced solver's lanes idle.
const SMALLEST_BATCH: usize = 24;

/// Past this many solutions, one puzzle has branches enough to fill the lanes.
const MANY_SOLUTIONS: u64 = 500;

/// The fruitless guesses after which the sliced solver hands a puzzle over: a few milliseconds'
/// worth, and more than its lanes spend side by side on their way down to a first solution.
const PATIENCE: u64 = 50_000;

/// Picks the fastest solver for the work: [`Sliced`] for 9×9 batches and long counts, and
/// [`Bitmask`] for single puzzles, other sizes, and the rare puzzle that stalls plain search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Auto;

impl Solver for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn supports(&self, _: Shape) -> bool {
        true
    }

    fn visit(&self, puzzle: &Grid, limits: &Limits<'_>, visit: &mut dyn FnMut(&Grid)) -> Outcome {
        Bitmask.visit(puzzle, limits, visit)
    }

    fn solve(&self, puzzle: &Grid, limits: &Limits<'_>) -> Outcome {
        if limits.max_solutions() <= MANY_SOLUTIONS || puzzle.shape() != Shape::CLASSIC {
            return Bitmask.solve(puzzle, limits);
        }
        let mut outcome = Bitmask.solve(puzzle, &limits.with_max_solutions(MANY_SOLUTIONS));
        if outcome.end() == End::LimitReached {
            outcome = sliced().solve(puzzle, limits);
            finish(puzzle, limits, &mut outcome);
        }
        outcome
    }

    fn solve_batch(&self, puzzles: &[Grid], limits: &Limits<'_>, outcomes: &mut Vec<Outcome>) {
        if puzzles.len() < SMALLEST_BATCH {
            return outcomes.extend(puzzles.iter().map(|puzzle| self.solve(puzzle, limits)));
        }
        let start = outcomes.len();
        sliced().solve_batch(puzzles, limits, outcomes);
        for (puzzle, outcome) in puzzles.iter().zip(&mut outcomes[start..]) {
            finish(puzzle, limits, outcome);
        }
    }
}

fn sliced() -> Sliced {
    Sliced::default().with_patience(PATIENCE)
}

/// Solves a puzzle again if the sliced solver gave up on it.
#[inline]
fn finish(puzzle: &Grid, limits: &Limits<'_>, outcome: &mut Outcome) {
    if outcome.end() == End::GaveUp && !limits.stopped() {
        *outcome = Bitmask.solve(puzzle, limits);
    }
}
