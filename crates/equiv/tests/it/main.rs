//! The equivalence checker, against a plain reference and a published table.

mod common;
mod reference;
mod shared;
