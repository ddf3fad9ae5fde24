//! What a conflict teaches: a clause, and which variables matter.

use super::clause::{Clause, Literal};
use super::trail::{Cause, Trail};

/// Each conflict counts this much more than the one before.
const GROWTH: f32 = 1.02;

/// Being one of two alternatives counts as a quarter of this many conflicts.
const HEAD_START: f32 = 10.0;

#[derive(Default)]
pub(super) struct Learner {
    /// By variable: how much it has figured in recent conflicts.
    activity: Vec<f32>,
    /// What the next conflict adds to that, less one.
    extra: f32,
    seen: Vec<bool>,
}

impl Learner {
    pub(super) fn add_variable(&mut self) {
        self.activity.push(0.0);
        self.seen.push(false);
    }

    /// Before any conflict, what matters most is a variable that is one of few alternatives.
    pub(super) fn favour(&mut self, literal: Literal, alternatives: usize) {
        self.activity[literal.variable()] += HEAD_START / alternatives.pow(2) as f32;
    }

    /// The most active unassigned variable, as true: placing a digit implies far more than ruling
    /// one out. A decision assigns hundreds of variables, so a scan costs less than a heap would.
    pub(super) fn most_active(&self, trail: &Trail) -> Option<Literal> {
        // Floats that are not negative order as their bits do, and integers compare in vectors.
        let mut ranks = self.activity.iter().zip(trail.values()).map(|(activity, value)| {
            activity.to_bits().cast_signed() | -i32::from(value[0] | value[1])
        });
        let highest = ranks.clone().fold(0, i32::max);
        ranks.position(|rank| rank == highest).map(|variable| Literal(2 * variable as u32))
    }

    /// Resolves a conflict back to the one literal of the last level that leads to it. The clause
    /// has that literal's negation first, and the latest of the others second.
    pub(super) fn analyse(
        &mut self,
        (failed, cause): (Literal, Cause),
        trail: &Trail,
        clauses: &[Clause],
    ) -> Clause {
        let (mut earlier, mut pending) = (Vec::new(), 0);
        let mut note = |learner: &mut Learner, literal: Literal| {
            let (variable, level) = (literal.variable(), trail.level_of(literal));
            if level == 0 || std::mem::replace(&mut learner.seen[variable], true) {
                return 0;
            }
            learner.activity[variable] += 1.0 + learner.extra;
            earlier.extend((level < trail.level()).then_some(literal));
            usize::from(level == trail.level())
        };
        pending += note(self, failed);
        pending +=
            premises(failed, cause, clauses).map(|premise| note(self, premise)).sum::<usize>();
        let mut newest_first = trail.literals.iter().rev();
        let culprit = loop {
            let &literal = (newest_first.find(|literal| self.seen[literal.variable()]))
                .expect("a conflict involves the last level");
            self.seen[literal.variable()] = false;
            pending -= 1;
            if pending == 0 {
                break literal;
            }
            pending += premises(literal, trail.cause_of(literal), clauses)
                .map(|premise| note(self, premise))
                .sum::<usize>();
        };

        // A literal whose own premises are all in the clause adds nothing.
        let is_covered =
            |premise: Literal| self.seen[premise.variable()] || trail.level_of(premise) == 0;
        let is_needed = |&literal: &Literal| match trail.cause_of(literal) {
            Cause::Decision => true,
            cause => !premises(literal, cause, clauses).all(is_covered),
        };
        let mut literals: Vec<Literal> =
            [!culprit].into_iter().chain(earlier.iter().copied().filter(is_needed)).collect();
        earlier.iter().for_each(|literal| self.seen[literal.variable()] = false);
        literals.sort_by_key(|&literal| std::cmp::Reverse(trail.level_of(literal)));
        self.age();
        let glue = literals.chunk_by(|&a, &b| trail.level_of(a) == trail.level_of(b)).count();
        Clause { literals: literals.into(), glue }
    }

    fn age(&mut self) {
        self.extra = (1.0 + self.extra) * GROWTH - 1.0;
        if self.extra > 1e30 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.extra);
            self.extra = 0.0;
        }
    }
}

/// The false literals that force `literal`'s variable.
fn premises(literal: Literal, cause: Cause, clauses: &[Clause]) -> impl Iterator<Item = Literal> {
    let (single, several) = match cause {
        Cause::Decision => (None, &[][..]),
        Cause::Literal(implying) => (Some(!implying), &[][..]),
        Cause::Clause(index) => (None, &*clauses[index as usize].literals),
    };
    several
        .iter()
        .copied()
        .filter(move |other| other.variable() != literal.variable())
        .chain(single)
}
