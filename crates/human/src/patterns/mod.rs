//! The techniques that are not chains, a file for each family.
//!
//! A technique changes nothing. It scans in the scale's order, which decides the path and so can
//! decide the rating. Those that also serve inside chains show each hint to a `take` function
//! until it returns one: pass `Some` for the first.

pub(crate) mod aligned;
mod basics;
pub(crate) mod bug;
pub(crate) mod fish;
pub(crate) mod locked;
pub(crate) mod sets;
pub(crate) mod singles;
pub(crate) mod unique;
pub(crate) mod wings;
