//! Every solver by name, and what joins them. No other crate knows more than one solver.

mod auto;
mod registry;

pub use auto::Auto;
pub use ninefold_bitmask::Bitmask;
use ninefold_core::{Grid, Solver, Verdict};
pub use ninefold_dlx::Dlx;
pub use ninefold_human::Human;
use ninefold_human::{RateOptions, Rating, rate};
pub use ninefold_sliced::{InstructionSet, Sliced, UnknownInstructionSet};
pub use registry::{Entry, registry, solver_named};

/// Rates a puzzle after proving that it has exactly one solution, which some techniques assume.
/// Any other puzzle gets its verdict.
pub fn prove_and_rate(puzzle: &Grid, options: &RateOptions<'_>) -> Result<Rating, Verdict> {
    match Bitmask.solve(puzzle, &options.limits.with_max_solutions(2)).verdict() {
        Verdict::Unique => Ok(rate(puzzle, options)),
        verdict => Err(verdict),
    }
}
