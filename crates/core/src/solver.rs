//! The trait that every solving strategy implements.

use std::time::Duration;

use crate::{Grid, Limits, Outcome, Shape};

/// A way to find a puzzle's solutions.
///
/// Clashing givens mean no solution. A solver that cannot decide, or is handed a shape that it
/// does not support, gives up: it never passes that off as "no solution". A search that finds the
/// most solutions asked for ends with [`End::LimitReached`](crate::End), unless it has proved
/// without searching that there are no more.
pub trait Solver: Send + Sync {
    /// The name on the command line and in reports.
    fn name(&self) -> &str;

    /// Whether the solver takes grids of this shape.
    fn supports(&self, shape: Shape) -> bool;

    /// Shows each solution to `visit`, until the search ends or a limit is reached.
    fn visit(&self, puzzle: &Grid, limits: &Limits<'_>, visit: &mut dyn FnMut(&Grid)) -> Outcome;

    /// Counts the solutions up to the limit, and keeps one.
    fn solve(&self, puzzle: &Grid, limits: &Limits<'_>) -> Outcome {
        self.visit(puzzle, limits, &mut |_| {})
    }

    /// Appends one outcome for each puzzle, in order. The limits hold for each puzzle alone.
    fn solve_batch(&self, puzzles: &[Grid], limits: &Limits<'_>, outcomes: &mut Vec<Outcome>) {
        outcomes.extend(puzzles.iter().map(|puzzle| self.solve(puzzle, limits)));
    }

    /// Why the solver has given up on `puzzle`, if that was not its own choice. A solver that is
    /// another program can crash or hang; one in this process has nothing to say.
    fn mishap(&self, _puzzle: &Grid) -> Option<Mishap> {
        None
    }
}

/// An accident that kept a solver from answering.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mishap {
    /// It had not answered after this long.
    TimedOut(Duration),
    /// It failed. The words follow its name: "crashed…".
    Failed(String),
}
