//! The vocabulary that every part of Ninefold shares: shapes, grids and the [`Solver`] trait.
//!
//! This crate does no I/O, reads no clock and depends on nothing. It reads one environment
//! variable, the cap on the [`InstructionSet`].

mod digit;
mod grid;
mod instruction_set;
mod limits;
mod marks;
mod outcome;
mod rng;
mod shape;
mod solver;
mod text;
pub mod x86;

pub use digit::{Digit, DigitSet};
pub use grid::{Clash, Grid, GridError};
pub use instruction_set::{InstructionSet, UnknownInstructionSet};
pub use limits::Limits;
pub use marks::{Marks, MarksError};
pub use outcome::{End, Outcome, Tally, Verdict};
pub use rng::Rng;
pub use shape::{Cell, House, HouseKind, Shape};
pub use solver::{Mishap, Solver};
