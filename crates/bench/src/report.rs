//! A benchmark's results: a plain value, stored as JSON.

use serde::{Deserialize, Serialize};

use crate::Machine;

pub(crate) const VERSION: u32 = 1;

/// Everything that a run measured. It displays as an aligned table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this format: 1.
    pub version: u32,
    /// Where it ran.
    pub machine: Machine,
    /// The seed of the shuffling and the transformations.
    pub seed: u64,
    /// What it ran on.
    pub corpora: Vec<CorpusInfo>,
    /// One for each corpus, mode, solver and number of threads.
    pub results: Vec<Measurement>,
    /// The results that are slower than the baseline, beyond the noise.
    pub slowdowns: Vec<Slowdown>,
    /// Each result beside the baseline's for the same work, if there was a baseline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comparisons: Option<Vec<Comparison>>,
    /// What a puzzle costs through a program that only copies it, if any solver is a program. Their
    /// figures include about this much, and those of linked solvers do not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pipe_floor_ns: Option<f64>,
    /// What makes the figures, or their comparison with the baseline, less sure.
    pub warnings: Vec<String>,
}

/// A corpus, as a report names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CorpusInfo {
    /// Its name.
    pub name: String,
    /// The puzzles in it.
    pub puzzles: u64,
    /// The SHA-256 of its puzzles, one a line with `.` for blanks.
    pub sha256: String,
}

/// What a solver is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// Any one solution.
    First,
    /// A solution, and whether there is a second.
    Unique,
}

impl Mode {
    /// `first` or `unique`.
    pub fn name(self) -> &'static str {
        match self {
            Mode::First => "first",
            Mode::Unique => "unique",
        }
    }
}

/// One solver on one corpus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measurement {
    /// The solver's name.
    pub solver: String,
    /// Its command, if it is a program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The corpus's name.
    pub corpus: String,
    /// What the solver was asked for.
    pub mode: Mode,
    /// The threads, or copies of a program, that worked at once.
    pub threads: usize,
    /// How many of the corpus's puzzles were timed.
    pub puzzles: u64,
    /// The puzzles that each thread took in one repeat.
    pub batch: usize,
    /// The median over the repeats of wall time over puzzles. None if the solver went wrong or
    /// decided nothing.
    pub ns_per_puzzle: Option<f64>,
    /// The 95% interval of that median.
    pub interval_ns: Option<[f64; 2]>,
    /// The figure of each repeat.
    pub repeats_ns: Vec<f64>,
    /// The time of some fixed work after each repeat, which shows how fast the machine was.
    #[serde(default)]
    pub yardstick_ns: Vec<f64>,
    /// The share of puzzles that the solver decided, from 0 to 1.
    pub solved_share: Option<f64>,
    /// The mean number of guesses, if the solver counts them.
    pub guesses_per_puzzle: Option<f64>,
    /// A program's start-up time, which the other figures leave out.
    pub startup_ns: Option<f64>,
    /// The times of single puzzles, on one thread.
    pub latency: Option<Latency>,
    /// Why there is no figure: a wrong answer, a hang, a crash, a flood or nonsense.
    pub error: Option<String>,
}

impl Measurement {
    pub(crate) fn blank(solver: &str, corpus: &str, mode: Mode, threads: usize) -> Measurement {
        Measurement {
            solver: solver.to_owned(),
            command: None,
            corpus: corpus.to_owned(),
            mode,
            threads,
            puzzles: 0,
            batch: 0,
            ns_per_puzzle: None,
            interval_ns: None,
            repeats_ns: Vec::new(),
            yardstick_ns: Vec::new(),
            solved_share: None,
            guesses_per_puzzle: None,
            startup_ns: None,
            latency: None,
            error: None,
        }
    }

    /// What was measured, without the figures.
    pub(crate) fn key(&self) -> (&str, &str, Mode, usize) {
        (&self.solver, &self.corpus, self.mode, self.threads)
    }
}

/// The times of puzzles solved one at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Latency {
    /// The puzzles timed.
    pub puzzles: u64,
    /// The median.
    pub median_ns: f64,
    /// The 99th percentile.
    pub p99_ns: f64,
    /// The slowest.
    pub worst_ns: f64,
    /// Every fifth percentile, from 0 to 100.
    pub quantiles_ns: Vec<f64>,
    /// The median time by difficulty: the guesses of `bitmask`, rounded down to a power of two.
    pub by_difficulty: Vec<(u64, f64)>,
}

/// A result that is slower than its baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slowdown {
    /// The solver's name.
    pub solver: String,
    /// The corpus's name.
    pub corpus: String,
    /// What the solver was asked for.
    pub mode: Mode,
    /// The threads.
    pub threads: usize,
    /// The time now over the time then.
    pub ratio: f64,
}

/// A result, and the baseline's for the same work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The solver's name.
    pub solver: String,
    /// The corpus's name in this run.
    pub corpus: String,
    /// What the solver was asked for.
    pub mode: Mode,
    /// The threads.
    pub threads: usize,
    /// The time for a puzzle in the baseline.
    pub before_ns: f64,
    /// The time for a puzzle now.
    pub after_ns: f64,
}

/// Why stored JSON is not a report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// It is something else, or damaged.
    #[error("not a report of `ninefold bench --json`: {0}")]
    Malformed(String),
    /// A later Ninefold wrote it.
    #[error("the report has format version {0}, which needs a newer Ninefold")]
    TooNew(u32),
}

impl Report {
    /// Opens a stored report.
    pub fn from_json(text: &str) -> Result<Report, OpenError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let text = text.trim_start_matches('\u{feff}');
        let malformed = |error: serde_json::Error| OpenError::Malformed(error.to_string());
        match serde_json::from_str(text).map_err(malformed)? {
            Header { version: ..=VERSION } => serde_json::from_str(text).map_err(malformed),
            Header { version } => Err(OpenError::TooNew(version)),
        }
    }

    /// Whether no solver went wrong or slowed down, and a baseline had something to compare.
    pub fn is_clean(&self) -> bool {
        self.comparisons.as_ref().is_none_or(|all| !all.is_empty())
            && self.slowdowns.is_empty()
            && self.results.iter().all(|result| result.error.is_none())
    }
}
