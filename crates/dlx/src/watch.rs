//! Interrupts a search that has no way to be interrupted.
//!
//! At each step `dancing-links` asks which constraints are optional: first until one is not, to
//! test for a cover, and then of each in turn, to pick one. Once every answer is "optional" it
//! sees a cover and returns. The answers must not change between its two questions about the
//! first constraint, or it has nothing to pick and panics.

use std::cell::Cell;

use ninefold_core::{Limits, Shape};

use crate::matrix::Constraint;

pub(crate) struct Watch<'a> {
    limits: Limits<'a>,
    max_steps: u64,
    steps: Cell<u64>,
    last_asked: Cell<Option<Constraint>>,
    due: Cell<bool>,
    interrupted: Cell<bool>,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(limits: Limits<'a>, shape: Shape) -> Watch<'a> {
        // A step fills a cell. A guess leads to a few forced steps, and a solution to a grid's worth.
        let max_steps =
            limits.max_guesses().saturating_mul(8).saturating_add(shape.cell_count() as u64);
        let (steps, last_asked, due, interrupted) = Default::default();
        Watch { limits, max_steps, steps, last_asked, due, interrupted }
    }

    /// Answers the crate's question about `constraint`.
    #[inline]
    pub(crate) fn should_end(&self, constraint: Constraint) -> bool {
        if self.last_asked.replace(Some(constraint)) == Some(constraint) {
            self.steps.set(self.steps.get() + 1);
            self.due
                .set(self.due.get() || self.steps.get() > self.max_steps || self.limits.stopped());
        } else if self.due.get() {
            self.interrupted.set(true);
        }
        self.interrupted.get()
    }

    pub(crate) fn interrupted(&self) -> bool {
        self.interrupted.get()
    }
}
