//! Making a number of puzzles: attempts on any threads, and a sieve that takes them in order.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fmt, io};

use ninefold_core::{Grid, Limits};
use ninefold_corpus::Batch;
use ninefold_generate::{Class, Generated, Generator, Sieve};

use crate::jobs::bulk::Bulk;
use crate::jobs::read::{Rows, Skipped};

/// An order for a number of puzzles, and how far it has come.
#[derive(Clone, Debug)]
pub struct Run {
    generator: Generator,
    sieve: Sieve,
    wanted: u64,
    made: u64,
    /// The number of the attempt whose turn it is.
    next: u64,
}

/// Why a run has made too few puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortfall {
    /// No puzzle at all meets the request.
    Impossible,
    /// Every further puzzle is equivalent to an earlier one, as in a small size.
    Exhausted,
    /// The run was cut short, and could go on.
    OutOfTime,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Shortfall::Impossible => "no such puzzle turns up",
            Shortfall::Exhausted => "no new class of puzzle turns up",
            Shortfall::OutOfTime => "out of time",
        })
    }
}

impl Run {
    /// An order for `count` puzzles. Unless repeats are allowed, no two are equivalent.
    pub fn new(generator: Generator, count: u64, repeats_allowed: bool) -> Run {
        let sieve = Sieve::new(generator.shape(), repeats_allowed);
        Run { generator, sieve, wanted: count, made: 0, next: 0 }
    }

    /// Keeps out whatever is equivalent to one of these rows. It fails if any is skipped, since a
    /// puzzle could then leak.
    pub fn exclude(
        &mut self,
        rows: &Rows<'_>,
        bulk: &Bulk<'_>,
        mut skipped: impl FnMut(Skipped),
    ) -> io::Result<()> {
        let work = |batch: Batch, _: &Bulk<'_>| {
            (batch.puzzles().iter().map(Class::of).collect(), Skipped::unreadable(&batch))
        };
        let mut whole = true;
        bulk.stream(rows, work, |result| {
            let (classes, unread) =
                result.unwrap_or_else(|it| (Vec::new(), vec![Skipped::File(it)]));
            classes.into_iter().for_each(|class| self.sieve.exclude(class));
            whole &= unread.is_empty();
            unread.into_iter().for_each(&mut skipped);
            io::Result::Ok(())
        })?;
        let cause = "the rows to exclude must be read in full, or a puzzle could leak";
        if whole { Ok(()) } else { Err(io::Error::new(io::ErrorKind::InvalidData, cause)) }
    }

    /// Makes the puzzles. Each goes through `prepare` on a worker thread, and then to `take` with
    /// those found alongside. The timeout of `bulk` is for the whole run; it and the stop leave the
    /// start of what a full run gives, and a [`shortfall`](Self::shortfall).
    pub fn make<R: Send>(
        &mut self,
        bulk: &Bulk<'_>,
        prepare: impl Fn(Generated) -> R + Sync,
        mut take: impl FnMut(Vec<R>) -> io::Result<()>,
    ) -> io::Result<()> {
        let (generator, wanted, mut next) = (self.generator.clone(), self.wanted, self.next);
        let (done, mut meter) = (AtomicBool::new(self.is_over()), bulk.meter());
        bulk.limit(|limits| {
            let stop = || done.load(Relaxed) || limits.stopped();
            let read = |rows: usize| {
                // Up to the number wanted, and then a little at a time to make up for repeats.
                let count = wanted.saturating_sub(next).max(next / 8).clamp(1, rows as u64);
                next += count;
                (!stop()).then_some(next - count..next)
            };
            let work = |range: Range<u64>| {
                let attempts = generator.attempts(range.clone(), &limits.with_stop(&stop));
                let found = |made: Generated| (Class::of(&made.puzzle), prepare(made));
                (range.start, attempts.into_iter().map(|made| made.map(found)).collect())
            };
            bulk.pipeline().run(read, work, |(first, attempts): (u64, Vec<_>)| {
                // Nothing after a gap is kept.
                let admitted = if first == self.next { self.sift(attempts) } else { Vec::new() };
                let count = admitted.len();
                let taken = take(admitted);
                done.store(self.is_over() || taken.is_err(), Relaxed);
                meter.advance(count, Some(self.made as f64 / wanted as f64));
                taken
            })
        })
    }

    /// The puzzle of each attempt in a range, if it finds one. Any machine can make any range.
    pub fn attempts(&self, range: Range<u64>, limits: &Limits<'_>) -> Vec<Option<Grid>> {
        self.generator.attempts(range, limits).into_iter().map(|it| Some(it?.puzzle)).collect()
    }

    /// Takes the next [`attempts`](Self::attempts), and gives the puzzles that
    /// [`make`](Self::make) would.
    pub fn admit(&mut self, attempts: Vec<Option<Grid>>) -> Vec<Grid> {
        self.sift(attempts.into_iter().map(|it| it.map(|puzzle| (Class::of(&puzzle), puzzle))))
    }

    fn sift<R>(&mut self, attempts: impl IntoIterator<Item = Option<(Class, R)>>) -> Vec<R> {
        let mut admitted = Vec::new();
        for found in attempts {
            if self.is_over() {
                break;
            }
            self.next += 1;
            if self.sieve.admit(found.as_ref().map(|(class, _)| *class)) {
                admitted.extend(found.map(|(_, made)| made));
                self.made += 1;
            }
        }
        admitted
    }

    /// How many puzzles have been made.
    pub fn made(&self) -> u64 {
        self.made
    }

    /// Whether there are enough, or no more can be found.
    pub fn is_over(&self) -> bool {
        self.shortfall() != Some(Shortfall::OutOfTime)
    }

    /// Why there are too few, if there are.
    pub fn shortfall(&self) -> Option<Shortfall> {
        (self.made < self.wanted).then(|| match (self.sieve.has_run_dry(), self.made) {
            (true, 0) => Shortfall::Impossible,
            (true, _) => Shortfall::Exhausted,
            (false, _) => Shortfall::OutOfTime,
        })
    }
}
