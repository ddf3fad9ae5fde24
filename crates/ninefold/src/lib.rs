//! A Sudoku engine for people who work with puzzles in bulk.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "bench")]
pub use ninefold_bench as bench;
pub use ninefold_core::{
    Cell, Clash, Digit, DigitSet, End, Grid, GridError, House, HouseKind, Limits, Outcome, Rng,
    Shape, Solver, Tally, Verdict,
};
pub use ninefold_harness::cross_check;
pub use ninefold_solve::{Auto, Bitmask, Dlx, Human, InstructionSet, Sliced};
