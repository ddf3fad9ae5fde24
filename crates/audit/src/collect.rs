//! Gathers examined batches, in order and in little memory.

use std::collections::HashMap;
use std::io;
use std::sync::atomic::AtomicU32;

use ninefold_corpus::Problem;
use ninefold_harness::Pipeline;

use crate::examine::{Examined, Flaw, Split};
use crate::findings::Findings;
use crate::matching::{self, Key};
use crate::places::Places;
use crate::report::{FileRows, Report, Spread};
use crate::store::Store;
use crate::{Kind, Options};

/// Stands for no row.
pub(crate) const NONE: u32 = u32::MAX;

/// What is known of a row from the row alone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum State {
    Sound,
    Flawed(Kind),
    Against,
}

/// The rows of both splits, by their index in the order in which they came: 42 bytes a row.
#[derive(Default)]
pub(crate) struct Rows {
    pub store: Store,
    pub places: Places,
    pub states: Vec<State>,
    /// For an unreadable row or a wrong solution, its index among the causes. For a row that is
    /// otherwise sound, the earlier row that it repeats.
    pub details: Vec<AtomicU32>,
}

/// An audit that is taking in rows.
pub struct Audit {
    options: Options,
    rows: Rows,
    puzzle_keys: Vec<Key>,
    solution_keys: Vec<Key>,
    causes: HashMap<Problem, u32>,
    spread: Spread,
    files: Vec<FileRows>,
    against: Vec<FileRows>,
    complete: bool,
}

impl Audit {
    /// An audit with no rows yet.
    pub fn new(options: &Options) -> Audit {
        Audit {
            options: options.clone(),
            rows: Rows::default(),
            puzzle_keys: Vec::new(),
            solution_keys: Vec::new(),
            causes: HashMap::new(),
            spread: Spread::default(),
            files: Vec::new(),
            against: Vec::new(),
            complete: true,
        }
    }

    /// Takes in the next batch. It fails past 4,294,967,295 rows in all.
    pub fn add(&mut self, batch: Examined) -> io::Result<()> {
        let first = self.rows.store.len();
        if u32::try_from(first + batch.rows.len()).is_err() {
            return Err(io::Error::other(format!("an audit takes at most {NONE} rows")));
        }
        let files = if batch.split == Split::Audited { &mut self.files } else { &mut self.against };
        if files.last().is_none_or(|last| *last.file != *batch.file) {
            files.push(FileRows { file: batch.file.to_string(), rows: 0, unreadable: 0 });
        }
        if let Some(file) = files.last_mut() {
            file.rows += batch.rows.len() as u64;
            file.unreadable +=
                batch.rows.iter().filter(|it| it.puzzle_key.is_none()).count() as u64;
        }
        for (row, index) in batch.rows.into_iter().zip(first as u32..) {
            let (state, detail) = match row.flaw {
                _ if batch.split == Split::Against => (State::Against, NONE),
                None => (State::Sound, NONE),
                Some(Flaw::Plain(kind)) => (State::Flawed(kind), NONE),
                Some(Flaw::Described(kind, cause)) => {
                    let next = self.causes.len() as u32;
                    (State::Flawed(kind), *self.causes.entry(cause).or_insert(next))
                }
            };
            self.rows.states.push(state);
            self.rows.details.push(detail.into());
            self.rows.places.push(&batch.file, row.line);
            self.puzzle_keys.extend(row.puzzle_key.map(|hash| Key::new(hash, index)));
            self.solution_keys.extend(row.solution_key.map(|hash| Key::new(hash, index)));
        }
        self.rows.store.append(batch.store);
        self.spread.merge(&batch.spread);
        Ok(())
    }

    /// Records that a file could not be read to its end, so that the audit cannot pass.
    pub fn mark_incomplete(&mut self) {
        self.complete = false;
    }

    /// Finds the duplicates and leaks. It fails only if threads cannot start.
    pub fn finish(self) -> io::Result<Findings> {
        let Audit { options, rows, puzzle_keys, solution_keys, .. } = self;
        let threads = Pipeline::new(options.threads).threads();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let has_against = !self.against.is_empty();
        let (shared_solutions, leaks) = pool.map_err(io::Error::other)?.install(|| {
            // In this order, the solutions' keys are gone before the leaks need room.
            let shared = matching::shared_solutions(solution_keys, &rows);
            (shared, matching::copies(puzzle_keys, &rows, has_against))
        });
        let mut causes: Vec<(Problem, u32)> = self.causes.into_iter().collect();
        causes.sort_unstable_by_key(|&(_, index)| index);
        let report = Report {
            files: self.files,
            against: self.against,
            complete: self.complete,
            shared_solutions,
            ..Report::new(&options, &self.spread)
        };
        Ok(Findings::new(rows, leaks, causes.into_iter().map(|(cause, _)| cause).collect(), report))
    }
}
