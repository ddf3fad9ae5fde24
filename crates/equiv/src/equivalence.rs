//! Whether two grids are equivalent.

use ninefold_core::{Grid, Limits};

use crate::derive::embed;
use crate::{Derivation, Transformation, canonical, fingerprint};

/// The search for grids with no canonical form ends here, after about a second.
const GUESSES: u64 = 50_000_000;

/// The answer of [`equivalence`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Equivalence {
    /// This transformation turns the first grid into the second.
    Equivalent(Transformation),
    /// No transformation does.
    Different,
    /// The grids are larger than 9×9, and they clash or the search gave up.
    Unknown,
}

/// Looks for a transformation that turns `a` into `b`. Up to 9×9 the answer is always exact.
pub fn equivalence(a: &Grid, b: &Grid) -> Equivalence {
    if a == b {
        return Equivalence::Equivalent(Transformation::identity(a.shape()));
    }
    if (a.shape(), a.clue_count(), fingerprint(a)) != (b.shape(), b.clue_count(), fingerprint(b)) {
        return Equivalence::Different;
    }
    match (canonical(a), canonical(b)) {
        (Some(a), Some(b)) if a.form == b.form => {
            Equivalence::Equivalent(a.transformation.then(&b.transformation.inverse()))
        }
        (Some(_), Some(_)) => Equivalence::Different,
        _ if a.clash().is_some() => Equivalence::Unknown,
        // With as many clues on each side, to find all of b in a is to find a match.
        _ => match embed(a, b, &Limits::FIRST.with_max_guesses(GUESSES)) {
            Derivation::Witness(transformation) => Equivalence::Equivalent(transformation),
            Derivation::NotDerivable => Equivalence::Different,
            Derivation::GaveUp => Equivalence::Unknown,
        },
    }
}
