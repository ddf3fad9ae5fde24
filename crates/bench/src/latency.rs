//! Sums up the times of single puzzles.

use std::collections::BTreeMap;
use std::time::Duration;

use ninefold_core::{Grid, Limits, Solver};
use ninefold_solve::Bitmask;

use crate::Latency;
use crate::statistics::{quantile, sorted};

/// A puzzle's difficulty stops counting here.
const HARDEST: u64 = 1 << 12;

/// The summary of `times`, which belong to the first of `puzzles`.
pub(crate) fn summarise(puzzles: &[Grid], times: &[Duration]) -> Option<Latency> {
    let nanoseconds = times.iter().map(|time| time.as_nanos().max(1) as f64);
    let all = sorted(nanoseconds.clone());
    let worst_ns = *all.last()?;
    let mut classes = BTreeMap::<u64, Vec<f64>>::new();
    for (puzzle, time) in puzzles.iter().zip(nanoseconds).take(2000) {
        classes.entry(difficulty(puzzle)).or_default().push(time);
    }
    Some(Latency {
        puzzles: all.len() as u64,
        median_ns: quantile(&all, 0.5),
        p99_ns: quantile(&all, 0.99),
        worst_ns,
        quantiles_ns: (0..=20).map(|step| quantile(&all, f64::from(step) / 20.0).round()).collect(),
        by_difficulty: (classes.into_iter())
            .map(|(guesses, times)| (guesses, quantile(&sorted(times), 0.5)))
            .collect(),
    })
}

/// The guesses that `bitmask` needs, rounded down to a power of two. They are the same everywhere.
fn difficulty(puzzle: &Grid) -> u64 {
    let guesses = Bitmask.solve(puzzle, &Limits::UNIQUE.with_max_guesses(HARDEST)).guesses();
    guesses.and_then(u64::checked_ilog2).map_or(0, |bits| 1 << bits)
}
