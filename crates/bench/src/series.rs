//! The repeats of one solver on one corpus, in one mode, on some threads.

use std::time::Duration;

use crate::contender::{Entry, Timing};
use crate::sample::Sample;
use crate::statistics::{median_interval, quantile, sorted};
use crate::{Measurement, Mode, yardstick};

/// Nine repeats give a 95% interval that leaves out the best and the worst.
pub(crate) const REPEATS: usize = 9;

/// A series that overruns its time still makes this many repeats.
const FEWEST_REPEATS: usize = 3;

/// The puzzles in one repeat, at most, which bounds a program's input and output.
const LARGEST_BATCH: usize = 1 << 18;

/// The nanoseconds of one repeat.
#[derive(Clone, Copy)]
pub(crate) struct Repeat {
    pub(crate) puzzle: f64,
    pub(crate) yardstick: f64,
}

pub(crate) struct Series<'a> {
    pub(crate) entry: Entry<'a>,
    pub(crate) sample: &'a Sample,
    /// Its row of the report, without the figures.
    pub(crate) row: Measurement,
    /// The time that one repeat should take.
    pub(crate) slice: Duration,
    times: Vec<Repeat>,
    /// For each of `times`, the best that retiming has found.
    pub(crate) best: Vec<Repeat>,
    total: Timing,
}

impl<'a> Series<'a> {
    pub(crate) fn new(
        entry: Entry<'a>,
        sample: &'a Sample,
        mut row: Measurement,
        slice: Duration,
    ) -> Self {
        row.startup_ns = entry.startup.map(|startup| startup.as_nanos() as f64);
        Series {
            entry,
            sample,
            row,
            slice,
            times: Vec::new(),
            best: Vec::new(),
            total: Timing::default(),
        }
    }

    pub(crate) fn mode(&self) -> Mode {
        self.row.mode
    }

    /// Warms the solver up on ever larger batches, until one fills a slice.
    pub(crate) fn warm_up(&mut self) -> Result<(), String> {
        // Taking off a program's start-up is only safe if the work outweighs it, and its jitter.
        let startup = self.entry.startup.map(|startup| 2 * startup + Duration::from_millis(20));
        let enough = (self.slice / 2).max(startup.unwrap_or_default());
        let mut batch = 1;
        while !self.entry.has_timed_out() {
            let time = || self.entry.time(self.sample, 0, batch, self.mode()).map(|it| it.elapsed);
            let mut elapsed = time()?;
            // One stall must not pass for a full slice: a tiny batch would measure only overhead.
            for _ in 0..2 {
                if (enough..self.entry.patience / 4).contains(&elapsed)
                    && !self.entry.has_timed_out()
                {
                    elapsed = elapsed.min(time()?);
                }
            }
            if elapsed >= enough || batch >= LARGEST_BATCH {
                break;
            }
            batch = LARGEST_BATCH.min(batch * if elapsed < enough / 8 { 4 } else { 2 });
        }
        self.row.batch = batch;
        Ok(())
    }

    /// Makes the next repeat, unless the series has used up its time.
    pub(crate) fn repeat(&mut self) -> Result<(), String> {
        let allowed = self.slice * 2 * REPEATS as u32;
        let fewest = if self.total.elapsed > self.entry.patience { 1 } else { FEWEST_REPEATS };
        if (self.times.len() < fewest || self.total.elapsed <= allowed)
            && !self.entry.has_timed_out()
        {
            let (time, timing) = self.time(self.times.len())?;
            self.total.elapsed += timing.elapsed;
            self.total.count_in(timing);
            self.times.push(time);
            self.best.push(time);
        }
        Ok(())
    }

    /// Makes an earlier repeat again, for its best time alone.
    pub(crate) fn retime(&mut self, repeat: usize) -> Result<(), String> {
        if repeat < self.best.len() {
            let (time, best) = (self.time(repeat)?.0, &mut self.best[repeat]);
            best.puzzle = best.puzzle.min(time.puzzle);
            best.yardstick = best.yardstick.min(time.yardstick);
        }
        Ok(())
    }

    /// Times a repeat. Each repeat and each thread takes the next window of the sample.
    fn time(&self, repeat: usize) -> Result<(Repeat, Timing), String> {
        let (batch, threads) = (self.row.batch.min(LARGEST_BATCH), self.row.threads);
        let work = |thread| {
            self.entry.time(self.sample, (repeat * threads + thread) * batch, batch, self.mode())
        };
        let timings = std::thread::scope(|scope| {
            let others: Vec<_> =
                (1..threads).map(|thread| scope.spawn(move || work(thread))).collect();
            let joined =
                others.into_iter().map(|other| other.join().unwrap_or(Err("panicked".into())));
            [work(0)].into_iter().chain(joined).collect::<Result<Vec<Timing>, String>>()
        })?;
        let elapsed = timings.iter().map(|timing| timing.elapsed).max().unwrap_or_default();
        let mut all = Timing { elapsed, ..Timing::default() };
        timings.into_iter().for_each(|timing| all.count_in(timing));
        let puzzle = elapsed.as_nanos().max(1) as f64 / (batch * threads) as f64;
        Ok((Repeat { puzzle, yardstick: yardstick::time() }, all))
    }

    /// The row, with its figures unless the solver went wrong.
    pub(crate) fn measurement(&self) -> Measurement {
        let mut row = self.row.clone();
        row.puzzles = self.total.answers.min(self.sample.distinct as u64);
        if row.error.is_some() || self.times.is_empty() {
            row.latency = None;
            return row;
        }
        let (guesses, stated) = self.total.guesses;
        row.solved_share = Some(self.total.decided as f64 / self.total.answers as f64);
        row.guesses_per_puzzle = (stated > 0).then(|| guesses as f64 / stated as f64);
        // Giving up on everything is quick, and no speed.
        if self.total.decided > 0 {
            (row.repeats_ns, row.yardstick_ns) =
                self.times.iter().map(|time| (time.puzzle, time.yardstick)).unzip();
            let times = sorted(row.repeats_ns.iter().copied());
            row.ns_per_puzzle = Some(quantile(&times, 0.5));
            row.interval_ns = Some(median_interval(&times));
        }
        row
    }
}
