//! Runs solvers over many puzzles: in parallel, in order, in bounded memory, and against each other.

pub mod cross_check;
pub mod external;
mod pipeline;
mod timeout;

pub use pipeline::{Pipeline, map_each};
pub use timeout::{solve_batch_within, within};
