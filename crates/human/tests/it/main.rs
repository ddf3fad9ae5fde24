//! The crate, tested from outside.

mod common;
mod explain;
mod hodoku;
mod hodoku_library;
mod rating;
mod shared;
mod techniques;
