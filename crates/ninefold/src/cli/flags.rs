//! Flags that mean the same in every command.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::progress;
use crate::bulk::Bulk;
use crate::solve::{registry, solver_named};
use crate::{Shape, Solver};

/// More threads than this only use up memory.
const MAX_THREADS: usize = 1024;

#[derive(clap::Args, Clone, Copy)]
pub(super) struct Threads {
    /// How many threads work [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = parse_threads)]
    pub(super) threads: Option<NonZeroUsize>,
}

impl Threads {
    /// Work on these threads, with a progress bar.
    pub(super) fn bulk(self) -> Bulk<'static> {
        Bulk::new().with_threads(self.threads).with_progress(&progress::show)
    }

    pub(super) fn within(self, timeout: Timeout) -> Bulk<'static> {
        self.bulk().with_timeout(timeout.timeout)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub(super) struct Timeout {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(super) timeout: Option<Duration>,
}

/// How far to go in rating or explaining one puzzle.
#[derive(clap::Args, Clone, Copy)]
pub(super) struct Effort {
    /// Use nested chains too, which are slow, and which many puzzles above 9.5 need
    #[arg(long)]
    pub(super) deep: bool,
    #[command(flatten)]
    pub(super) timeout: Timeout,
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("give a number from 1 to {MAX_THREADS}"))
}

pub(super) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    (seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
        .ok_or("give a number of seconds above 0, such as 0.5")
}

/// Reads `9` or `9x9`.
pub(super) fn parse_size(text: &str) -> Result<Shape, &'static str> {
    let side = text.split_once(['x', 'X']).filter(|(a, b)| a == b).map_or(text, |(side, _)| side);
    side.parse().ok().and_then(Shape::of_side).ok_or("give a side such as 4, 6, 9, 12, 16 or 25")
}

/// Reads the name of a registered solver, or `auto`.
pub(super) fn solver_parser() -> impl TypedValueParser<Value = &'static dyn Solver> {
    let names = registry().iter().map(|entry| entry.solver.name()).chain(["auto"]);
    PossibleValuesParser::new(names).try_map(|name| solver_named(&name).ok_or("no such solver"))
}
