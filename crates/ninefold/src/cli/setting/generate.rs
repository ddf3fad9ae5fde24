//! `generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::ensure;
use ninefold_core::{Grid, Limits};
use ninefold_corpus::{Batch, Format, Options, Writer};
use ninefold_generate::{Class, Generated, Generator, Sieve};
use ninefold_harness::within;
use ninefold_human::{RateOptions, rate};
use serde::Serialize;

use super::order::Order;
use crate::cli::Status;
use crate::cli::bulk::{Progress, stream};
use crate::cli::flags::{Threads, parse_seconds};
use crate::cli::input::Source;
use crate::cli::lines::{Lines, Text};
use crate::cli::output::{Output, OutputFlags};
use crate::cli::rating::Rated;
use crate::cli::status::say;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Make puzzles with one solution, no two of them equivalent
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold generate -n 200 --technique x-wing -o book.txt\n  \
ninefold generate -n 10000 --symmetry none --exclude train.csv -o test.csv")]
pub(in crate::cli) struct Args {
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    order: Order,
    /// The seed: the same one gives the same puzzles everywhere [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// Make nothing equivalent to a puzzle in this file (repeatable)
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Let the run repeat itself, as a small size soon must
    #[arg(long, value_name = "KIND", value_parser = ["equivalent"])]
    allow: Option<String>,
    /// End the whole run after this long, keeping what was found
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// The format, such as line, grid or csv, which adds the solutions [default: by the output's
    /// extension, else line]
    #[arg(long, alias = "format", value_name = "FORMAT", conflicts_with = "json")]
    to: Option<Format>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    rated: Rated<'a>,
    solution: Text<&'a Grid>,
    clues: usize,
}

/// An attempt's puzzle, with what a worker thread can prepare for it.
struct Found {
    made: Generated,
    class: Class,
    json: Vec<u8>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        // A fresh seed is short, since people copy it.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let generator = self.order.request()?.generator(seed)?;
        let excluded: Vec<Source> = self.exclude.iter().map(|path| Source::of(path)).collect();
        let mut inputs = excluded.clone();
        inputs.extend(self.order.pattern.clone().map(Source::File));
        let format = self.format();
        let mut writer =
            Writer::new(self.output.create(&inputs)?, format, format.holds_solutions())?;
        let mut sieve = Sieve::new(generator.shape(), self.allow.is_some());
        self.exclude(&excluded, &mut sieve)?;
        if self.seed.is_none() {
            say(format_args!("seed {seed}"));
        }

        // Ctrl-C ends the run in good order, so that a file keeps its puzzles too.
        // It fails if an earlier run in this process has set it.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed));
        let interrupted = || INTERRUPTED.load(Relaxed);
        let made = within(self.timeout, &Limits::UNIQUE.with_stop(&interrupted), |limits| {
            self.make(&generator, &mut sieve, &mut writer, &limits)
        })?;
        let status = writer.finish()?.finish(Status::of(made == self.count))?;
        let cause = match () {
            () if made == self.count => return Ok(status),
            () if interrupted() => "interrupted",
            () if sieve.has_run_dry() && made == 0 => "no such puzzle turns up",
            () if sieve.has_run_dry() => {
                "no new class of puzzle turns up; --allow equivalent permits repeats"
            }
            () => "out of time",
        };
        say(format_args!("ninefold: made {made} of {}: {cause}", self.count));
        Ok(if interrupted() { Status::Interrupted } else { status })
    }

    fn format(&self) -> Format {
        let extension = self.output.output.as_ref().and_then(|path| path.extension()?.to_str());
        let implied =
            extension.filter(|_| !self.output.json).and_then(|ending| ending.parse().ok());
        self.to.or(implied).unwrap_or(Format::Line)
    }

    fn exclude(&self, sources: &[Source], sieve: &mut Sieve) -> anyhow::Result<()> {
        let work = |batch: Batch| {
            let classes: Vec<Class> = batch.puzzles().iter().map(Class::of).collect();
            (classes, Lines::for_each_row(&batch, false, |_, _, _| {}))
        };
        let status = stream(
            self.threads.pipeline(),
            sources,
            &Options::default(),
            work,
            |(classes, lines)| {
                classes.into_iter().for_each(|class| sieve.exclude(class));
                Ok(lines.write_to(&mut io::sink())?)
            },
        )?;
        ensure!(status == Status::Fine, "--exclude must be read in full, or a puzzle could leak");
        Ok(())
    }

    /// Writes puzzles as they are found, and returns how many.
    fn make(
        &self,
        generator: &Generator,
        sieve: &mut Sieve,
        writer: &mut Writer<Output>,
        limits: &Limits<'_>,
    ) -> io::Result<u64> {
        let done = AtomicBool::new(self.count == 0);
        let stop = || done.load(Relaxed) || limits.stopped();
        let (mut next, mut made, mut progress) = (0, 0, Progress::ticking(self.count));
        let read = |rows: usize| {
            // Up to the number wanted, and then a little at a time to make up for repeats.
            let wanted = self.count.saturating_sub(next).max(next / 8).max(1);
            let range = next..next + wanted.min(rows as u64);
            next = range.end;
            (!stop()).then_some(range)
        };
        let work = |range: Range<u64>| {
            let attempts = generator.attempts(range.clone(), &Limits::UNIQUE.with_stop(&stop));
            let whole = attempts.len() == range.count();
            (attempts.into_iter().map(|made| made.map(|made| self.prepare(made))).collect(), whole)
        };
        let write = |(attempts, whole): (Vec<Option<Found>>, bool)| {
            let before = made;
            progress
                .hide(|| {
                    for found in attempts.into_iter().take_while(|_| !done.load(Relaxed)) {
                        let admitted = sieve.admit(found.as_ref().map(|found| found.class));
                        if let Some(found) = found.filter(|_| admitted) {
                            self.write(&found, writer)?;
                            made += 1;
                        }
                        done.store(made == self.count || sieve.has_run_dry(), Relaxed);
                    }
                    writer.get_mut().flush()
                })
                .inspect_err(|_| done.store(true, Relaxed))?;
            // Nothing after a gap is kept, so a run cut short is the start of the full one.
            done.fetch_or(!whole, Relaxed);
            progress.advance((made - before) as usize, made);
            io::Result::Ok(())
        };
        self.threads.pipeline().run(read, work, write)?;
        Ok(made)
    }

    fn prepare(&self, made: Generated) -> Found {
        let mut lines = Lines::new();
        if self.output.json {
            let (puzzle, solution) = (&made.puzzle, Text(&made.solution));
            let rating = Ok(rate(puzzle, &RateOptions::default().with_deep(true)));
            lines.json(&Json {
                rated: Rated::new(puzzle, &rating),
                solution,
                clues: puzzle.clue_count(),
            });
        }
        Found { class: Class::of(&made.puzzle), made, json: lines.text }
    }

    fn write(&self, found: &Found, writer: &mut Writer<Output>) -> io::Result<()> {
        if self.output.json {
            return writer.get_mut().write_all(&found.json);
        }
        writer.write(
            Some(&found.made.puzzle),
            Some(&found.made.solution).filter(|_| self.format().holds_solutions()),
        )
    }
}
