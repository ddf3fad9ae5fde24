//! Interrupts a search that has no way to be interrupted.
//!
//! At each step `dancing-links` asks which constraints are optional: first until one is not, to
//! test for a cover, and then of each in turn, to pick one. Once every answer is "optional" it
//! sees a cover and returns. The answers must not change between its two questions about the
//! first constraint, or it has nothing to pick and panics.
//!
//! The crate does not promise that order. So its version is pinned, and the tests below hold it.

use std::cell::Cell;

use ninefold_core::{Limits, Shape};

/// The number of a column of the matrix.
pub(crate) type Constraint = u16;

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

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use dancing_links::ExactCover;

    use super::*;

    const ALL: [Constraint; 3] = [0, 1, 2];

    /// Each possibility meets the constraint of its own number, so a cover takes three steps.
    #[derive(Default)]
    struct Spy(RefCell<Vec<Constraint>>);

    impl ExactCover for Spy {
        type Possibility = Constraint;
        type Constraint = Constraint;

        fn satisfies(&self, possibility: &Constraint, constraint: &Constraint) -> bool {
            possibility == constraint
        }

        fn is_optional(&self, constraint: &Constraint) -> bool {
            self.0.borrow_mut().push(*constraint);
            false
        }

        fn possibilities(&self) -> &[Constraint] {
            &ALL
        }

        fn constraints(&self) -> &[Constraint] {
            &ALL
        }
    }

    #[test]
    fn each_step_asks_twice_about_the_first_constraint_and_then_about_the_rest() {
        let spy = Spy::default();
        assert_eq!(spy.solver().next().map(|cover| cover.len()), Some(3));
        assert_eq!(*spy.0.borrow(), [&[0, 0, 1, 2][..], &[1, 1, 2], &[2, 2]].concat());
    }

    #[test]
    fn the_answers_change_only_after_the_first_constraint_has_been_picked() {
        let watch = Watch::new(Limits::UNIQUE.with_stop(&|| true), Shape::CLASSIC);
        assert_eq!([0, 0, 1, 2].map(|it| watch.should_end(it)), [false, false, true, true]);
    }
}
