//! Tests solvers against each other, those in other programs included.

pub mod cross_check;
#[cfg(feature = "external")]
pub mod external;
