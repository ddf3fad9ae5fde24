//! Checks solvers against each other, and the equivalence checker against them.
//!
//! Every solver runs on every puzzle and on a random transformation of it. That transformation
//! depends only on the seed and the puzzle, so one puzzle repeats a disagreement by itself.

mod answers;
mod cases;
mod checker;
mod claim;
mod report;

use std::time::Duration;

use ninefold_core::{Grid, Limits, Outcome, Rng, Solver};
use ninefold_equiv::Transformation;
use ninefold_pipeline::{map_each, solve_batch_within};

use self::answers::Trial;
pub use self::cases::random_case;
pub use self::checker::{Checker, Equiv};
pub use self::report::{Disagreement, Kind, Report, SolverRecord};

/// A solver abstains after this many guesses. Proper 9×9 puzzles take a few thousand at most.
const GUESSES: u64 = 500_000;

/// The solvers to compare, and how.
#[derive(Clone, Copy)]
pub struct CrossCheck<'a> {
    solvers: &'a [&'a dyn Solver],
    checker: &'a dyn Checker,
    seed: u64,
    timeout: Option<Duration>,
    flags: &'a str,
}

impl<'a> CrossCheck<'a> {
    /// A comparison of these solvers and Ninefold's equivalence checker.
    pub fn new(solvers: &'a [&'a dyn Solver], seed: u64) -> CrossCheck<'a> {
        CrossCheck { solvers, checker: &Equiv, seed, timeout: None, flags: "" }
    }

    /// Tests this equivalence checker instead.
    #[doc(hidden)]
    pub fn with_checker(self, checker: &'a dyn Checker) -> CrossCheck<'a> {
        CrossCheck { checker, ..self }
    }

    /// A solver abstains after this long on one puzzle.
    pub fn with_timeout(self, timeout: Option<Duration>) -> CrossCheck<'a> {
        CrossCheck { timeout, ..self }
    }

    /// The flags, already quoted for a shell, that a repeating command needs to pick these solvers.
    #[doc(hidden)]
    pub fn with_flags(self, flags: &'a str) -> CrossCheck<'a> {
        CrossCheck { flags, ..self }
    }

    /// The report of no puzzles, to [`merge`](Report::merge) others into.
    #[doc(hidden)]
    pub fn empty_report(&self) -> Report {
        Report::new(self.seed, self.solvers.iter().map(|solver| solver.name()))
    }

    /// Checks a batch. `place` says where the puzzle at an index came from.
    pub fn run(&self, puzzles: &[Grid], place: impl Fn(usize) -> String) -> Report {
        let mut report = self.empty_report();
        let trials = self.trials(puzzles);
        for (at, (trial, finding)) in
            trials.iter().zip(map_each(&trials, |t| self.judge(t))).enumerate()
        {
            report.count(trial.claims());
            if let Some(finding) = finding {
                let repeat = self.command(&trial.puzzle);
                report.add(Disagreement::new(finding, &trial.puzzle, place(at), repeat));
            }
        }
        report
    }

    /// Takes clues out of a disagreement's puzzle for as long as the same parties go wrong in the
    /// same way, and records what is left.
    pub fn shrink(&self, disagreement: &mut Disagreement) {
        let Ok(mut smallest) = disagreement.puzzle.parse::<Grid>() else { return };
        loop {
            let without = |(cell, _)| {
                let mut smaller = smallest.clone();
                smaller.set(cell, None);
                smaller
            };
            let candidates: Vec<Grid> = smallest.clues().map(without).collect();
            // A few at a time: the first that still fails usually comes early.
            let still_fails = |trial: &Trial<'_>| {
                self.judge(trial).is_some_and(|found| disagreement.is_like(&found))
            };
            let mut trials = candidates.chunks(8).flat_map(|some| self.trials(some));
            match trials.find(still_fails) {
                Some(trial) => smallest = trial.puzzle,
                None => break,
            }
        }
        disagreement.shrunk_repeat = Some(self.command(&smallest));
        disagreement.shrunk = Some(smallest.to_string());
    }

    fn command(&self, puzzle: &Grid) -> String {
        format!("ninefold cross-check --seed {}{} {puzzle}", self.seed, self.flags)
    }

    /// Runs every solver on the puzzles and their disguises.
    fn trials(&self, puzzles: &[Grid]) -> Vec<Trial<'a>> {
        let trial = |puzzle: &Grid| {
            let mut rng = Rng::for_grid(self.seed, puzzle);
            let disguise = Transformation::random(puzzle.shape(), &mut rng);
            Trial::new(puzzle.clone(), disguise, rng)
        };
        let mut trials: Vec<Trial<'a>> = puzzles.iter().map(trial).collect();
        let grids: Vec<Grid> = trials.iter().flat_map(Trial::grids).cloned().collect();
        for &solver in self.solvers {
            let supported = |grid: &Grid| solver.supports(grid.shape());
            let own: Vec<Grid> = grids.iter().filter(|grid| supported(grid)).cloned().collect();
            let limits = Limits::UNIQUE.with_max_guesses(GUESSES);
            let mut outcomes = solve_batch_within(solver, &own, &limits, self.timeout).into_iter();
            for trial in &mut trials {
                let taken = supported(&trial.puzzle);
                let mut next =
                    || taken.then(|| outcomes.next()).flatten().unwrap_or(Outcome::gave_up());
                trial.record(solver.name(), [next(), next()]);
            }
        }
        trials
    }

    fn judge(&self, trial: &Trial<'_>) -> Option<report::Finding> {
        trial.compare().or_else(|| checker::examine(self.checker, trial))
    }
}
