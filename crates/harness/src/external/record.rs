//! What has gone wrong with a program so far, and whether it is worth running again.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use ninefold_core::Grid;

use super::fault::Fault;

/// After this many failures there is nothing more to learn.
const MOST_FAILURES: usize = 100;

/// A timeout is a slow case, until there is one for this many answers: then the program hangs.
const ANSWERS_FOR_A_TIMEOUT: usize = 20;

/// A program that hangs is given up after this many timeouts, or a third of that with no answer.
const MOST_TIMEOUTS: usize = 9;

#[derive(Debug, Default)]
pub(super) struct Record {
    /// The first fault that is more than a slow case.
    fault: OnceLock<Fault>,
    first_timeout: OnceLock<Fault>,
    tally: Mutex<Tally>,
}

#[derive(Debug, Default)]
struct Tally {
    answers: usize,
    timeouts: usize,
    failures: usize,
    by_puzzle: HashMap<Grid, Fault>,
}

impl Tally {
    fn hangs(&self) -> bool {
        self.timeouts * ANSWERS_FOR_A_TIMEOUT > self.answers
    }
}

impl Record {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn answered(&self, count: usize) {
        self.tally().answers += count;
    }

    /// Notes a fault, with the puzzle that causes it by itself if there is one.
    pub(super) fn add(&self, fault: Fault, puzzle: Option<&Grid>) {
        let mut tally = self.tally();
        tally.by_puzzle.extend(puzzle.map(|puzzle| (puzzle.clone(), fault.clone())));
        match fault {
            Fault::Hung(_) => tally.timeouts += 1,
            Fault::NotStarted(_) => tally.failures += MOST_FAILURES,
            _ => tally.failures += 1,
        }
        let first = if matches!(fault, Fault::Hung(_)) { &self.first_timeout } else { &self.fault };
        first.get_or_init(|| fault);
    }

    pub(super) fn on(&self, puzzle: &Grid) -> Option<Fault> {
        self.tally().by_puzzle.get(puzzle).cloned()
    }

    pub(super) fn fault(&self) -> Option<&Fault> {
        self.fault.get().or(self.first_timeout.get().filter(|_| self.tally().hangs()))
    }

    /// Whether to stop giving it batches.
    pub(super) fn is_hopeless(&self) -> bool {
        let tally = self.tally();
        let most = if tally.answers == 0 { MOST_TIMEOUTS / 3 } else { MOST_TIMEOUTS };
        tally.failures >= MOST_FAILURES || tally.hangs() && tally.timeouts >= most
    }
}
