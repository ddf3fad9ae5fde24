//! What a solver has claimed.

use ninefold_core::{End, Outcome};

/// What an outcome says about the number of solutions, capped at two.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    None,
    Unique,
    Multiple,
    /// At least one.
    Solvable,
    /// Nothing.
    Abstained,
}

impl Claim {
    pub(super) fn of(outcome: &Outcome) -> Claim {
        match (outcome.count(), outcome.end()) {
            (0, End::Complete) => Claim::None,
            (0, _) => Claim::Abstained,
            (1, End::Complete) => Claim::Unique,
            (1, _) => Claim::Solvable,
            _ => Claim::Multiple,
        }
    }

    pub(super) fn allows(self, count: usize) -> bool {
        match self {
            Claim::None => count == 0,
            Claim::Unique => count == 1,
            Claim::Multiple => count == 2,
            Claim::Solvable => count > 0,
            Claim::Abstained => true,
        }
    }
}
