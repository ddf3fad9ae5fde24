//! When a search should end early.

use std::fmt;

/// Bounds on one puzzle's search. The default finds up to two solutions, which proves uniqueness.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    max_solutions: u64,
    max_guesses: u64,
    stop: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl<'a> Limits<'a> {
    /// Stop at the first solution.
    pub const FIRST: Limits<'static> = Limits::solutions(1);

    /// Stop at the second solution: enough to tell none, one and several apart.
    pub const UNIQUE: Limits<'static> = Limits::solutions(2);

    /// Stop at this many solutions. Zero counts as one.
    pub const fn solutions(max: u64) -> Limits<'a> {
        Limits { max_solutions: if max == 0 { 1 } else { max }, max_guesses: u64::MAX, stop: None }
    }

    /// Stop at this many solutions instead. Zero counts as one.
    pub const fn with_max_solutions(self, max: u64) -> Limits<'a> {
        Limits { max_solutions: Limits::solutions(max).max_solutions, ..self }
    }

    /// Give up after this many guesses. Unlike a timeout, a budget repeats exactly.
    pub const fn with_max_guesses(self, max_guesses: u64) -> Limits<'a> {
        Limits { max_guesses, ..self }
    }

    /// Give up once `stop` returns true. This is how timeouts and Ctrl-C reach code that reads
    /// no clock. Solvers ask now and then, not at every step.
    pub fn with_stop<'b>(self, stop: &'b (dyn Fn() -> bool + Sync)) -> Limits<'b> {
        Limits {
            max_solutions: self.max_solutions,
            max_guesses: self.max_guesses,
            stop: Some(stop),
        }
    }

    /// The number of solutions at which the search ends.
    #[inline]
    pub const fn max_solutions(&self) -> u64 {
        self.max_solutions
    }

    /// The budget of guesses; `u64::MAX` if there is none.
    #[inline]
    pub const fn max_guesses(&self) -> u64 {
        self.max_guesses
    }

    /// Whether the caller wants the search to end now.
    #[inline]
    pub fn stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop())
    }
}

impl Default for Limits<'_> {
    fn default() -> Self {
        Limits::UNIQUE
    }
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("max_solutions", &self.max_solutions)
            .field("max_guesses", &self.max_guesses)
            .finish_non_exhaustive()
    }
}
