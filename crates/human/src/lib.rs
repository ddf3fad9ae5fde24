//! Solving as a person does: techniques, levels, ratings on the scale of Sudoku Explainer 1.2.1,
//! and explanations.
//!
//! ```
//! use ninefold_human::{Level, RateOptions, rate};
//!
//! let puzzle = "1..4..1..3..4..3".parse()?;
//! assert_eq!(rate(&puzzle, &RateOptions::default()).level, Level::Medium);
//! # Ok::<(), ninefold_core::GridError>(())
//! ```
//!
//! This crate does no I/O, spawns no threads and reads no clock.

mod basic;
mod chain;
mod chains;
mod classic;
mod engine;
mod explain;
mod level;
mod patterns;
mod rate;
#[cfg(test)]
mod reference_tests;
mod score;
mod solver;
mod step;
mod technique;

pub use chain::{Branch, Chain, ChainKind, Node, Reason};
pub use explain::{MarksError, Mistake, Position, Steps, Words};
pub use level::{Level, level};
pub use rate::{RateOptions, Rating, rate};
pub use score::Score;
pub use solver::Human;
pub use step::{Candidate, Step};
pub use technique::{ParseError, Technique, TechniqueCounts};
