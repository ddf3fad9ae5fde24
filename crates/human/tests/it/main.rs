//! The crate, tested from outside.

mod common;
mod explain;
mod rating;
mod shared;
mod techniques;
