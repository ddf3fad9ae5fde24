//! The literals that hold, in the order in which they came to.

use super::clause::Literal;

/// Why a literal holds.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    /// It was chosen, assumed or given.
    Decision,
    /// This literal implies it.
    Literal(Literal),
    /// The rest of this clause is false.
    Clause(u32),
}

#[derive(Default)]
pub(super) struct Trail {
    /// By literal.
    truths: Vec<bool>,
    /// By variable: the level at which it was assigned, and why.
    origins: Vec<(u32, Cause)>,
    pub(super) literals: Vec<Literal>,
    /// Where each decision level starts.
    starts: Vec<usize>,
    /// How many literals have had their consequences drawn.
    pub(super) drawn: usize,
}

impl Trail {
    pub(super) fn add_variable(&mut self) {
        self.truths.extend([false; 2]);
        self.origins.push((0, Cause::Decision));
    }

    /// For each variable, whether it and whether its negation holds.
    pub(super) fn values(&self) -> &[[bool; 2]] {
        self.truths.as_chunks().0
    }

    #[inline]
    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.truths[literal.index()]
    }

    pub(super) fn level(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.variable()].0 as usize
    }

    pub(super) fn cause_of(&self, literal: Literal) -> Cause {
        self.origins[literal.variable()].1
    }

    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, cause: Cause) {
        self.truths[literal.index()] = true;
        self.origins[literal.variable()] = (self.level() as u32, cause);
        self.literals.push(literal);
    }

    /// Makes `literal` hold, unless it is false.
    #[inline]
    pub(super) fn force(&mut self, literal: Literal, cause: Cause) -> bool {
        if self.is_true(literal) {
            return true;
        }
        let possible = !self.is_true(!literal);
        if possible {
            self.assign(literal, cause);
        }
        possible
    }

    /// Opens a level with a literal that is not false.
    pub(super) fn decide(&mut self, literal: Literal) {
        self.starts.push(self.literals.len());
        self.force(literal, Cause::Decision);
    }

    /// The next literal whose consequences are yet to be drawn.
    #[inline]
    pub(super) fn next_pending(&mut self) -> Option<Literal> {
        let literal = *self.literals.get(self.drawn)?;
        self.drawn += 1;
        Some(literal)
    }

    /// Takes back everything above `level`.
    pub(super) fn undo(&mut self, level: usize) {
        if let Some(&start) = self.starts.get(level) {
            self.literals.drain(start..).for_each(|literal| self.truths[literal.index()] = false);
            self.starts.truncate(level);
            self.drawn = start;
        }
    }
}
