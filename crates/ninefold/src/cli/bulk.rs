//! Feeds files through the pipeline, with progress and with each file's errors in their turn.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use ninefold_corpus::{Batch, Error, Options, Reader};
use ninefold_harness::Pipeline;

use super::Status;
use super::flags::Threads;
use super::input::{Input, Source};
use super::lines::Lines;
use super::output::OutputFlags;

/// The flags of a command that works through files of puzzles.
#[derive(clap::Args, Clone)]
pub(super) struct Bulk {
    #[command(flatten)]
    pub(super) output: OutputFlags,
    #[command(flatten)]
    pub(super) threads: Threads,
    #[command(flatten)]
    pub(super) input: Input,
}

impl Bulk {
    /// Runs a command that has lines to write for each batch.
    pub(super) fn write_lines(
        &self,
        work: impl Fn(&Batch) -> Lines + Sync,
    ) -> anyhow::Result<Status> {
        let mut output = self.output.create(&self.input.everything())?;
        let status = self.stream(|batch| work(&batch), |lines| Ok(lines.write_to(&mut output)?))?;
        output.finish(status)
    }

    /// [`stream`] on the command's own input.
    pub(super) fn stream<R: Send>(
        &self,
        work: impl Fn(Batch) -> R + Sync,
        take: impl FnMut(R) -> anyhow::Result<Status>,
    ) -> anyhow::Result<Status> {
        let (sources, options) = (self.input.sources(), self.input.reading.options());
        stream(self.threads.pipeline(), &sources, &options, work, take)
    }
}

/// Gives every batch of `sources` to `work` in parallel, and the results to `take` in order.
/// A file that cannot be read is reported and the rest go on. Returns the worst status.
pub(super) fn stream<R: Send>(
    pipeline: Pipeline,
    sources: &[Source],
    options: &Options,
    work: impl Fn(Batch) -> R + Sync,
    mut take: impl FnMut(R) -> anyhow::Result<Status>,
) -> anyhow::Result<Status> {
    let mut files = Files { sources: sources.iter(), options, reader: None, done: 0 };
    let size = |source: &Source| match source {
        Source::File(path) => path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len()),
        _ => None,
    };
    let (mut progress, mut status) = (Progress::new(sources.iter().map(size).sum()), Status::Fine);
    pipeline.run(
        |rows| files.next(rows).map(|batch| (batch, files.position())),
        |(batch, position)| (batch.as_ref().map_or(0, Batch::len), position, batch.map(&work)),
        |(rows, position, result)| {
            let own =
                progress.hide(|| result.map_or_else(|e| Ok(Status::of_error(&e)), &mut take))?;
            status = status.max(own);
            progress.advance(rows, position);
            anyhow::Ok(())
        },
    )?;
    Ok(status)
}

/// The batches of several files, one after another.
struct Files<'a> {
    sources: std::slice::Iter<'a, Source>,
    options: &'a Options,
    reader: Option<Reader>,
    /// The bytes in the files that are done.
    done: u64,
}

impl Files<'_> {
    fn next(&mut self, rows: usize) -> Option<Result<Batch, Error>> {
        loop {
            let reader = match &mut self.reader {
                Some(reader) => reader,
                None => match self.sources.next()?.open(self.options) {
                    Ok(reader) => self.reader.insert(reader),
                    Err(error) => return Some(Err(error)),
                },
            };
            let batch = reader.next_batch(rows).transpose();
            if !matches!(batch, Some(Ok(_))) {
                (self.done, self.reader) = (self.position(), None);
            }
            if batch.is_some() {
                return batch;
            }
        }
    }

    fn position(&self) -> u64 {
        self.done + self.reader.as_ref().map_or(0, |reader| reader.progress().0)
    }
}

/// A progress bar on standard error. It shows only on a terminal, and only once the work is long.
pub(super) struct Progress {
    start: Instant,
    total: Option<u64>,
    rows: u64,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// Progress towards `total`, in any unit, if that is known.
    pub(super) fn new(total: Option<u64>) -> Progress {
        Progress { start: Instant::now(), total, rows: 0, bar: None }
    }

    /// Progress towards `total` that shows signs of life even while nothing is finished.
    pub(super) fn ticking(total: u64) -> Progress {
        let bar = io::stderr().is_terminal().then(|| new_bar(Some(total)));
        bar.iter().for_each(|bar| bar.enable_steady_tick(Duration::from_millis(250)));
        Progress { bar, ..Progress::new(Some(total)) }
    }

    /// Counts `rows` more puzzles, which bring the work to `position`.
    pub(super) fn advance(&mut self, rows: usize, position: u64) {
        self.rows += rows as u64;
        let elapsed = self.start.elapsed();
        // Somebody typing puzzles is not waiting for us.
        let waiting = || self.total.is_some() || !io::stdin().is_terminal();
        if self.bar.is_none() && elapsed > Duration::from_millis(500) && waiting() {
            self.bar = Some(new_bar(self.total));
        }
        if let Some(bar) = &self.bar {
            let rate = self.rows as f64 / elapsed.as_secs_f64();
            let rate = if rate < 100.0 {
                format!("{rate:.1}")
            } else {
                HumanCount(rate as u64).to_string()
            };
            if self.rows > 0 {
                bar.set_message(format!("{} puzzles, {rate}/s, ", HumanCount(self.rows)));
            }
            bar.set_position(position);
        }
    }

    /// Takes the bar off the screen while `write` writes.
    pub(super) fn hide<R>(&self, write: impl FnOnce() -> R) -> R {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

fn new_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{bar:30.cyan} {percent}% in {elapsed}, {msg}{eta} left")
        }
        None => (ProgressBar::new_spinner(), "{spinner:.cyan} {msg}{elapsed}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}
