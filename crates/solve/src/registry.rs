//! The list of solvers.

use std::sync::LazyLock;

use ninefold_core::Solver;

use crate::{Auto, Bitmask, Dlx, Human, Sliced};

/// A registered solver.
#[non_exhaustive]
pub struct Entry {
    /// The solver.
    pub solver: Box<dyn Solver>,
    /// What it is, in a line.
    pub about: &'static str,
}

/// Every independent solver. One line here adds a solver to every command and to the conformance
/// tests.
pub fn registry() -> &'static [Entry] {
    fn entry(solver: impl Solver + 'static, about: &'static str) -> Entry {
        Entry { solver: Box::new(solver), about }
    }
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        vec![
            entry(Bitmask, "backtracking on bitmasks; the lowest latency"),
            entry(Dlx, "exact cover with Dancing Links; the independent witness"),
            entry(Human, "singles, pairs, triples, pointing and claiming; never guesses"),
            entry(Sliced::default(), "bit-sliced SIMD; the highest throughput"),
        ]
    });
    &ENTRIES
}

/// The registered solver of this name, or [`Auto`] for `auto`.
pub fn solver_named(name: &str) -> Option<&'static dyn Solver> {
    let registered = registry().iter().map(|entry| &*entry.solver);
    registered.chain([&Auto as &dyn Solver]).find(|solver| solver.name() == name)
}
