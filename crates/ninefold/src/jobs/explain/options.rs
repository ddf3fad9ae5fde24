//! What to explain.

use ninefold_core::{Grid, Limits, Solver, Verdict};
use ninefold_solve::Bitmask;

/// What to explain. The default takes every step that needs no nested chain.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// The most steps to take: 1 for a hint.
    pub most: Option<usize>,
    /// Whether to use nested chains too, which are slow.
    pub deep: bool,
    /// The puzzle that the position comes from, to check its entries against.
    pub puzzle: Option<&'a Origin>,
    /// What a sentence puts before the name of an option that would help, such as `--`.
    pub option_prefix: &'static str,
}

/// A puzzle that is proved to have one solution.
#[derive(Clone, Debug)]
pub struct Origin {
    pub(super) puzzle: Grid,
    pub(super) solution: Grid,
}

impl Origin {
    /// Proves the puzzle proper, or says why it is not.
    pub fn new(puzzle: &Grid, limits: &Limits<'_>) -> Result<Origin, &'static str> {
        let outcome = Bitmask.solve(puzzle, &limits.with_max_solutions(2));
        let solution = outcome.unique_solution().ok_or(improper(outcome.verdict()))?;
        Ok(Origin { puzzle: puzzle.clone(), solution: solution.clone() })
    }
}

pub(super) fn improper(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::None => "the grid has no solution",
        Verdict::Multiple => "the grid has several solutions",
        _ => "time ran out before the grid was proved to have one solution",
    }
}
