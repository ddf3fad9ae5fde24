//! The crate, tested from outside.

mod orders;
