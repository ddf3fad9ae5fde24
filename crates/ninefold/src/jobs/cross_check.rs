//! Comparing solvers' answers, your own included.
//!
//! ```
//! use ninefold::bulk::Bulk;
//! use ninefold::cross_check::{CrossCheck, check_random};
//! use ninefold::{Bitmask, Dlx, Shape, Solver};
//!
//! let solvers: [&dyn Solver; 2] = [&Bitmask, &Dlx];
//! let report = check_random(&CrossCheck::new(&solvers, 1), Shape::CLASSIC, 20, &Bulk::new())?;
//! assert!(report.is_clean());
//! # Ok::<(), std::io::Error>(())
//! ```

use std::io;
use std::time::Duration;

use ninefold_core::Shape;
use ninefold_corpus::Batch;
pub use ninefold_harness::cross_check::{
    CrossCheck, Disagreement, Kind, Report, SolverRecord, random_case,
};

use super::bulk::Bulk;
use super::read::{Rows, Skipped};

/// Shrinking takes hundreds of solves, so only the first few disagreements get it.
const SHRUNK: usize = 3;

/// A solver that is a program starts afresh for each batch, so the batches are long.
const BATCH_TIME: Duration = Duration::from_secs(1);
const MIN_BATCH: usize = 32;

/// Checks every row on all cores, and shrinks the first few disagreements.
pub fn check_rows(
    check: &CrossCheck<'_>,
    rows: &Rows<'_>,
    bulk: &Bulk<'_>,
    skipped: impl FnMut(Skipped),
) -> io::Result<Report> {
    run(check, rows, |file, line| format!("{file}:{line}"), bulk, skipped)
}

/// The same for the first `count` of the check's [random cases](random_case).
pub fn check_random(
    check: &CrossCheck<'_>,
    shape: Shape,
    count: u64,
    bulk: &Bulk<'_>,
) -> io::Result<Report> {
    let seed = check.empty_report().seed;
    let cases = Rows::from_fn(count.try_into().map_err(io::Error::other)?, |range| {
        let mut batch = Batch::new("case");
        range.for_each(|at| batch.push(at as u64 + 1, Ok(random_case(shape, seed, at as u64))));
        batch
    });
    run(check, &cases, |name, number| format!("{name} {number}"), bulk, drop)
}

fn run(
    check: &CrossCheck<'_>,
    rows: &Rows<'_>,
    place: fn(&str, u64) -> String,
    bulk: &Bulk<'_>,
    mut skipped: impl FnMut(Skipped),
) -> io::Result<Report> {
    let work = |batch: Batch, _: &Bulk<'_>| {
        let lines: Vec<u64> =
            batch.rows().filter(|it| it.puzzle.is_ok()).map(|it| it.line).collect();
        (
            check.run(batch.puzzles(), |at| place(batch.source(), lines[at])),
            Skipped::unreadable(&batch),
        )
    };
    let mut report = check.empty_report();
    bulk.tuned(|pipeline| pipeline.with_long_batches(BATCH_TIME, MIN_BATCH)).stream(
        rows,
        work,
        |result| {
            match result {
                Ok((own, unreadable)) => {
                    report.merge(own);
                    report.unreadable += unreadable.len() as u64;
                    unreadable.into_iter().for_each(&mut skipped);
                }
                Err(error) => skipped(Skipped::File(error)),
            }
            io::Result::Ok(())
        },
    )?;
    report.disagreements.iter_mut().take(SHRUNK).for_each(|found| check.shrink(found));
    report.timeouts.iter_mut().take(1).for_each(|found| check.shrink(found));
    Ok(report)
}
