//! The layout layer: which field is the puzzle, which the solution, and in what encoding.

pub(crate) mod choose;
mod stated;

pub use stated::Layout;
