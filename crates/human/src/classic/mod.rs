//! The 9×9 board that the scale's techniques work on.
//!
//! This is the hot kernel, so cells, digits and houses are plain indexes from 0, and sets of them
//! are masks. They become the types of `ninefold-core` where a [`Hint`] becomes a step.

mod board;
mod geometry;
mod hint;
mod masks;

pub(crate) use board::Board;
pub(crate) use geometry::*;
pub(crate) use hint::{Hint, Removals};
pub(crate) use masks::*;
