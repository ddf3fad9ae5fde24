//! Literals, and the clauses that they make.

use std::ops::Not;

/// A variable or its negation: twice the variable's number, plus one if negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Literal(pub(super) u32);

impl Literal {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

/// Literals of which one must hold. The first two are watched.
pub(super) struct Clause {
    pub(super) literals: Box<[Literal]>,
    /// The decision levels that it spanned when it was learnt, few being best; 0 if it was given.
    pub(super) glue: usize,
}
