//! Cycles and chains: rows 15 and 17 to 21 of the scale.
//!
//! The scale wants the simplest chain of a kind, where a node keeps the first derivation that a
//! breadth-first search gives it. The searches here keep that order, and skip only what provably
//! cannot outrank the best chain so far.

mod finds;
mod forcing;
mod graph;
mod inference;
mod inner;
mod net;
mod path;
mod propagate;
mod record;
mod row;
mod search;
mod simple;
mod source;

pub(crate) use inner::Inner;
pub(crate) use row::{Row, Stopped};
pub(crate) use search::Chains;
