//! Why a request may be refused.

use std::fmt;

/// Why no puzzle can meet a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub(super) String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Refusal {}

macro_rules! refuse_if {
    ($condition:expr, $($message:tt)*) => {
        if $condition {
            return Err(Refusal(format!($($message)*)));
        }
    };
}
pub(super) use refuse_if;
