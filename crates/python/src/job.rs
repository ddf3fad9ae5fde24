//! The one loop behind every function: rows in, answers out, on all cores and without the GIL.

use std::fmt::Display;
use std::io;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use ninefold_core::{Grid, Limits, Verdict};
use ninefold_corpus::{Batch, Row};
use ninefold_harness::Pipeline;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::column::{Buffers, Column};
use crate::memory::Fresh;
use crate::value_error;

/// How often Python's signal handlers get to run.
const POLL: Duration = Duration::from_millis(20);

/// How long interrupted work has to wind down before it is left to end by itself.
const GRACE: Duration = Duration::from_millis(500);

/// What a call may spend.
#[derive(Clone, Copy, FromPyObject)]
pub struct Effort {
    pub threads: Option<NonZeroUsize>,
    pub timeout: Option<Duration>,
}

/// How a row went.
#[derive(Clone, Copy)]
pub enum Status {
    Unique,
    None,
    Multiple,
    Unknown,
    Invalid,
    Ok,
}

impl Status {
    pub const NAMES: [&str; 6] = ["unique", "none", "multiple", "unknown", "invalid", "ok"];
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Status {
        match verdict {
            Verdict::Unique => Status::Unique,
            Verdict::None => Status::None,
            Verdict::Multiple => Status::Multiple,
            Verdict::Unknown => Status::Unknown,
        }
    }
}

/// Runs `work` on a thread of its own, while this one lets Python handle signals. A handler's
/// exception stops the work through its limits. No thread outlives the work, so a fork is safe.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Limits<'_>) -> io::Result<T> + Send + 'static,
) -> PyResult<T> {
    let ((sender, mut receiver), stop) = (channel(), Arc::new(AtomicBool::new(false)));
    let stopped = stop.clone();
    std::thread::Builder::new().spawn(move || {
        // Sending fails only once the caller has been interrupted.
        let _ = sender.send(work(&Limits::UNIQUE.with_stop(&|| stopped.load(Relaxed))));
    })?;
    let mut wait = |time| {
        // A receiver can move to another thread, but cannot be shared with one.
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time))
    };
    loop {
        match wait(POLL) {
            Ok(result) => return Ok(result?),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the engine panicked: a bug in Ninefold"));
            }
            Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| {
                stop.store(true, Relaxed);
                drop(wait(GRACE));
            })?,
        }
    }
}

/// Hands out `all` in ranges of the length that a pipeline asks for, until the limits stop it.
pub fn ranges(
    mut all: Range<usize>,
    limits: &Limits<'_>,
) -> impl FnMut(usize) -> Option<Range<usize>> + Send {
    move |wanted| {
        let range = all.start..all.end.min(all.start.saturating_add(wanted));
        all.start = range.end;
        (!range.is_empty() && !limits.stopped()).then_some(range)
    }
}

/// Maps the first `count` rows in order, on the pipeline, until the limits stop it.
pub fn map_rows<R: Send>(
    count: usize,
    effort: Effort,
    limits: &Limits<'_>,
    map: impl Fn(usize) -> R + Sync,
) -> io::Result<Vec<R>> {
    let work = |rows: Range<usize>| -> Vec<R> {
        rows.take_while(|_| !limits.stopped()).map(&map).collect()
    };
    let mut all = Vec::new();
    let write = |results| {
        all.extend(results);
        io::Result::Ok(())
    };
    Pipeline::new(effort.threads).run(ranges(0..count, limits), work, write)?;
    Ok(all)
}

/// The answers for some consecutive rows.
#[derive(Default)]
pub struct Sheet {
    statuses: Vec<u8>,
    /// A record of one length for each row, which Python reads as a structured array.
    records: Vec<u8>,
    errors: Vec<(usize, String)>,
    padded: bool,
}

/// Where a batch's answers go.
pub struct Pen<'a> {
    sheet: Sheet,
    record_len: usize,
    row: usize,
    /// The layout of the grids, and their bytes from `row` on.
    grids: Option<(&'a Buffers, &'a mut [u8])>,
}

impl Pen<'_> {
    /// Gives the current row its grid.
    #[inline]
    pub fn grid(&mut self, grid: &Grid, blank: u8) {
        if let Some((layout, bytes)) = &mut self.grids {
            let len = layout.span(self.row..self.row + 1).len();
            self.sheet.padded |= layout.encoding.write(grid, blank, &mut bytes[..len]);
        }
    }

    /// Adds to the current row's record. What is left out is zero.
    pub fn field<const N: usize>(&mut self, bytes: [u8; N]) {
        self.sheet.records.extend(bytes);
    }

    /// Says what is wrong with the current row.
    pub fn error(&mut self, cause: impl Display) {
        self.sheet.errors.push((self.row, cause.to_string()));
    }

    /// Answers each row. `answer` gets the readable ones, with their index among the puzzles.
    #[inline]
    pub fn each(
        &mut self,
        batch: &Batch,
        mut answer: impl FnMut(&mut Self, usize, Row<'_>) -> Status,
    ) {
        for row in batch.rows() {
            let status = match row.puzzle {
                Ok(at) => answer(self, at, row),
                Err(problem) => {
                    self.error(problem);
                    Status::Invalid
                }
            };
            self.sheet.statuses.push(status as u8);
            self.sheet.records.resize(self.sheet.statuses.len() * self.record_len, 0);
            if let Some((layout, bytes)) = &mut self.grids {
                let _written = bytes.split_off_mut(..layout.span(self.row..self.row + 1).len());
            }
            self.row += 1;
        }
    }
}

/// The answers for every row.
#[pyclass(frozen, get_all, module = "ninefold._native")]
pub struct Answers {
    statuses: Py<PyBytes>,
    records: Py<PyBytes>,
    errors: Vec<(usize, String)>,
    /// A grid for each row that has one, laid out as the input is.
    grids: Py<PyAny>,
    /// Whether some text is shorter than its row, and ends in zeros.
    padded: bool,
}

/// Work on each row of a column.
pub struct Job {
    puzzles: Column,
    rows: usize,
    effort: Effort,
    record_len: usize,
    with_grids: bool,
}

impl Job {
    pub fn new(puzzles: &Column, effort: Effort) -> Job {
        let rows = puzzles.len();
        Job { puzzles: puzzles.clone(), rows, effort, record_len: 0, with_grids: false }
    }

    pub fn with_records(self, record_len: usize) -> Job {
        Job { record_len, ..self }
    }

    pub fn with_grids(self) -> Job {
        Job { with_grids: true, ..self }
    }

    /// Repeats a single puzzle for each row of `other`.
    pub fn paired_with(self, other: &Column) -> Job {
        Job { rows: if self.rows == 1 { other.len() } else { self.rows }, ..self }
    }

    pub fn run(
        self,
        py: Python<'_>,
        work: impl Fn(Batch, &mut Pen<'_>, &Limits<'_>) + Send + Sync + 'static,
    ) -> PyResult<Answers> {
        let len = match (self.with_grids, self.puzzles.buffers()) {
            (false, _) => 0,
            (true, Some(layout)) => layout.span(0..self.rows).len(),
            (true, None) => return Err(value_error("the rows of a file have no layout")),
        };
        let (grids, mut fresh) = Fresh::zeros(py, len)?;
        // The buffer comes back, to be released by the thread that has the GIL.
        let (all, _) = interruptible(py, move |limits| {
            Ok((self.answer(fresh.bytes_mut(), limits, work)?, fresh))
        })?;
        let bytes = |bytes: &[u8]| PyBytes::new(py, bytes).unbind();
        let (statuses, records) = (bytes(&all.statuses), bytes(&all.records));
        Ok(Answers { statuses, records, errors: all.errors, grids, padded: all.padded })
    }

    fn answer(
        &self,
        mut grids: &mut [u8],
        limits: &Limits<'_>,
        work: impl Fn(Batch, &mut Pen<'_>, &Limits<'_>) + Sync,
    ) -> io::Result<Sheet> {
        let layout = self.puzzles.buffers().filter(|_| self.with_grids);
        let (mut next, mut all) = (ranges(0..self.rows, limits), Sheet::default());
        let read = |wanted| {
            let rows = next(wanted)?;
            let own =
                |it| Some((it, grids.split_off_mut(..Buffers::span(it, rows.clone()).len())?));
            let (sheet, grids) = (Sheet::default(), layout.and_then(own));
            Some((Pen { sheet, record_len: self.record_len, row: rows.start, grids }, rows))
        };
        let work = |(mut pen, rows): (Pen<'_>, _)| {
            work(self.puzzles.batch("puzzles", rows), &mut pen, limits);
            pen.sheet
        };
        let write = |sheet: Sheet| {
            all.statuses.extend(sheet.statuses);
            all.records.extend(sheet.records);
            all.errors.extend(sheet.errors);
            all.padded |= sheet.padded;
            io::Result::Ok(())
        };
        // Counting the cores takes longer than solving a puzzle.
        let threads = if self.rows > 1 { self.effort.threads } else { Some(NonZeroUsize::MIN) };
        Pipeline::new(threads).run(read, work, write)?;
        Ok(all)
    }
}
