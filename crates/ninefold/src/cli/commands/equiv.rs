//! `equiv`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use serde::Serialize;

use crate::Grid;
use crate::cli::flags::{Threads, Timeout};
use crate::cli::input::{Reading, prompt, source};
use crate::cli::output::{Finish, OutputFlags};
use crate::cli::status::{Status, say};
use crate::equiv::{Derivation, Equivalence, Transformation, derive, equivalence};
use crate::read::Source;

/// With no `--timeout`, a search above 9×9 ends after this many guesses: some seconds' worth.
const GUESSES: u64 = 200_000_000;

/// Say whether two puzzles are the same in disguise, and how one becomes the other
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold equiv a.sdk b.sdk\n  \
ninefold equiv --grid solved.txt puzzle.txt")]
pub(in crate::cli) struct Args {
    /// A puzzle, or a file that holds one
    a: PathBuf,
    /// The other
    b: PathBuf,
    /// A is a solved grid: ask whether some transformation of it keeps every clue of B
    #[arg(long)]
    grid: bool,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Serialize)]
struct Json {
    status: &'static str,
    equivalent: Option<bool>,
    transformation: Option<Steps>,
}

/// Lines and digits count from 1.
#[derive(Serialize)]
struct Steps {
    transpose: bool,
    rows: Vec<u8>,
    columns: Vec<u8>,
    digits: Vec<u8>,
    words: String,
}

impl Steps {
    fn of(found: &Transformation) -> Steps {
        let from_one = |lines: &[u8]| lines.iter().map(|line| line + 1).collect();
        Steps {
            transpose: found.transposes(),
            rows: from_one(found.rows()),
            columns: from_one(found.columns()),
            digits: found.shape().digits().map(|digit| found.relabel(digit).get()).collect(),
            words: found.to_string(),
        }
    }
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let sources = [source(&self.a), source(&self.b)];
        let both_piped = matches!(sources, [Source::Stdin, Source::Stdin]);
        ensure!(!both_piped, "only one of A and B can be standard input");
        let mut output = self.output.create(&sources)?;
        prompt(&sources);
        let answer = match (self.read(&sources[0], self.grid), self.read(&sources[1], false)) {
            (Ok(a), Ok(b)) => Some(self.compare(&a, &b)),
            (Err(Status::Failed), _) | (_, Err(Status::Failed)) => return Ok(Status::Failed),
            _ => None,
        };
        let (status, equivalent, steps) = match &answer {
            Some(Equivalence::Equivalent(found)) => {
                ("equivalent", Some(true), Some(Steps::of(found)))
            }
            Some(Equivalence::Different) => ("different", Some(false), None),
            Some(Equivalence::Unknown) => {
                say("ninefold: above 9x9 the search is bounded, and it could not decide");
                ("unknown", None, None)
            }
            None => ("invalid", None, None),
        };
        match steps {
            _ if self.output.json => {
                output.write_json(&Json { status, equivalent, transformation: steps })?
            }
            Some(steps) => writeln!(output, "{status}\n{}", steps.words)?,
            None => writeln!(output, "{status}")?,
        }
        output.finish(Status::of(equivalent == Some(true)))
    }

    /// The one grid of a source. If there is none to use, it says why.
    fn read(&self, source: &Source, solved: bool) -> Result<Grid, Status> {
        let report = |error| Status::of_error(&error);
        let mut reader = source.open(&self.reading.options()).map_err(report)?;
        let batch = reader.next_batch(1).map_err(report)?.ok_or(Status::Flawed)?;
        if reader.next_batch(1).map_err(report)?.is_some() {
            say(format_args!(
                "{}: there are several puzzles; equiv takes one from each side",
                batch.source()
            ));
            return Err(Status::Failed);
        }
        let row = batch.rows().next().ok_or(Status::Flawed)?;
        let cause = match row.puzzle.map(|at| &batch.puzzles()[at]) {
            Ok(grid) if !solved || grid.is_solved() => return Ok(grid.clone()),
            Ok(grid) => {
                let why =
                    grid.clash().map_or("this one has blanks".to_owned(), |it| it.to_string());
                format!("--grid needs a solved grid, but {why}")
            }
            Err(problem) => problem.to_string(),
        };
        say(format_args!("{}:{}: {cause}", batch.source(), row.line));
        Err(Status::Flawed)
    }

    fn compare(&self, a: &Grid, b: &Grid) -> Equivalence {
        if !self.grid {
            return equivalence(a, b);
        }
        let guesses = self.timeout.timeout.map_or(GUESSES, |_| u64::MAX);
        let bulk = self.threads.within(self.timeout);
        match bulk.limit(|limits| derive(a, b, &limits.with_max_guesses(guesses))) {
            Derivation::Witness(found) => Equivalence::Equivalent(found),
            Derivation::NotDerivable => Equivalence::Different,
            Derivation::GaveUp => Equivalence::Unknown,
        }
    }
}
