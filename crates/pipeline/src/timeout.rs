//! Time limits, for solvers that read no clock.

use std::time::{Duration, Instant};

use ninefold_core::{End, Grid, Limits, Outcome, Solver};

use crate::map_each;

/// Runs `work` under `limits` that also stop it once `timeout` has passed.
pub fn within<R>(
    timeout: Option<Duration>,
    limits: &Limits<'_>,
    work: impl FnOnce(Limits<'_>) -> R,
) -> R {
    match timeout.and_then(|timeout| Instant::now().checked_add(timeout)) {
        Some(deadline) => {
            work(limits.with_stop(&|| Instant::now() >= deadline || limits.stopped()))
        }
        None => work(*limits),
    }
}

/// Solves a batch, giving each puzzle at least `timeout` before it reads as given up.
///
/// A batch solver cannot tell whose time it is spending. So the batch gets a short run together,
/// and each puzzle that this leaves undecided gets the full timeout to itself.
pub fn solve_batch_within(
    solver: &dyn Solver,
    puzzles: &[Grid],
    limits: &Limits<'_>,
    timeout: Option<Duration>,
) -> Vec<Outcome> {
    let mut outcomes = Vec::with_capacity(puzzles.len());
    let together = timeout.map(|timeout| if puzzles.len() > 1 { timeout / 8 } else { timeout });
    let ran_out = within(together, limits, |limits| {
        solver.solve_batch(puzzles, &limits, &mut outcomes);
        limits.stopped()
    });
    // A solver from outside may miscount its outcomes; no row may shift for that.
    outcomes.resize_with(puzzles.len(), Outcome::gave_up);
    if ran_out && together != timeout && !limits.stopped() {
        let undecided: Vec<usize> =
            (0..puzzles.len()).filter(|&at| outcomes[at].end() == End::GaveUp).collect();
        let alone =
            |&at: &usize| within(timeout, limits, |limits| solver.solve(&puzzles[at], &limits));
        for (outcome, at) in map_each(&undecided, alone).into_iter().zip(&undecided) {
            outcomes[*at] = outcome;
        }
    }
    outcomes
}
