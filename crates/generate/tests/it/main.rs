//! The crate, tested from outside.

mod orders;
mod teaching;
