//! The input of a job.

use std::ops::Range;

use ninefold_core::Grid;
use ninefold_corpus::{Batch, Error, Options, Reader};

use super::source::Source;

type Build<'a> = dyn Fn(Range<usize>) -> Batch + Sync + 'a;

/// The rows that a job works through: in files, or in memory.
pub struct Rows<'a>(Place<'a>);

enum Place<'a> {
    Files(Vec<Source>, Options),
    Memory(usize, Box<Build<'a>>),
}

/// A batch, or the way for a worker thread to build it.
pub(in crate::jobs) enum Pending<'a> {
    Read(Box<Batch>),
    Range(Range<usize>, &'a Build<'a>),
}

/// The next batch, and the share of the input that is then read.
type Next<'a> = (Result<Pending<'a>, Error>, Option<f64>);

impl<'a> Rows<'a> {
    /// The rows of some files, folders, patterns or other sources, one after another.
    pub fn files(sources: impl IntoIterator<Item: Into<Source>>, options: &Options) -> Rows<'a> {
        let sources = sources.into_iter().flat_map(|source| source.into().expand());
        Rows(Place::Files(sources.collect(), options.clone()))
    }

    /// A row for each puzzle, with its index for a line, in a file that messages call `name`.
    pub fn grids(name: &'a str, puzzles: &'a [Grid]) -> Rows<'a> {
        Rows::from_fn(puzzles.len(), move |range| {
            let mut batch = Batch::new(name);
            range.for_each(|at| batch.push(at as u64, Ok(puzzles[at].clone())));
            batch
        })
    }

    /// `count` rows, any range of which `batch` builds, on any thread.
    pub fn from_fn(count: usize, batch: impl Fn(Range<usize>) -> Batch + Sync + 'a) -> Rows<'a> {
        Rows(Place::Memory(count, Box::new(batch)))
    }

    /// Hands out batches of about as many rows as it is asked for.
    pub(in crate::jobs) fn reader<'r>(
        &'r self,
    ) -> Box<dyn FnMut(usize) -> Option<Next<'r>> + Send + 'r> {
        match &self.0 {
            Place::Files(sources, options) => {
                let total: Option<u64> = sources.iter().map(Source::size).sum();
                let mut files =
                    Files { sources: sources.iter(), options, reader: None, last: None, done: 0 };
                Box::new(move |rows| {
                    let batch = files.next(rows)?.map(|batch| Pending::Read(Box::new(batch)));
                    Some((batch, total.map(|total| files.position() as f64 / total.max(1) as f64)))
                })
            }
            Place::Memory(count, build) => {
                let mut next = 0;
                Box::new(move |rows| {
                    let range = next..(next + rows).min(*count);
                    next = range.end;
                    let share = Some(next as f64 / *count as f64);
                    (!range.is_empty()).then_some((Ok(Pending::Range(range, &**build)), share))
                })
            }
        }
    }
}

impl Pending<'_> {
    pub(in crate::jobs) fn build(self) -> Batch {
        match self {
            Pending::Read(batch) => *batch,
            Pending::Range(range, build) => build(range),
        }
    }
}

/// The batches of several files, one after another.
struct Files<'a> {
    sources: std::slice::Iter<'a, Source>,
    options: &'a Options,
    reader: Option<Reader>,
    /// The name and layout of the last batch, with no rows.
    last: Option<Batch>,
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
            let mut batch = reader.next_batch(rows).transpose();
            if let Some(Ok(batch)) = &batch {
                self.last.insert(Batch::new(batch.source())).set_layout(batch.layout().clone());
            } else {
                // A field after the last row may hold grids, and an audit must hear of it.
                let stale = |last: &Batch| last.layout().unexamined != reader.layout().unexamined;
                if let Some(mut last) = self.last.take().filter(|it| batch.is_none() && stale(it)) {
                    last.set_layout(reader.layout().clone());
                    batch = Some(Ok(last));
                }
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
