//! An audit dealt out to several machines.
//!
//! Rows that match have one key, so dealing them by their keys brings each match to one shard. A
//! row goes to its solution's shard as well, as a guest that is not counted there.

use std::io;

use ninefold_core::Grid;

use crate::examine::{Examined, ExaminedRow};
use crate::spread::Spread;
use crate::store::Store;

/// Some examined rows, with all the rows that can match them.
#[derive(Default)]
pub struct Shard(Vec<Examined>);

impl Shard {
    /// Adds each row of `batch` to its shards.
    pub fn deal(mut batch: Examined, shards: &mut [Shard]) {
        for (row, at) in std::mem::take(&mut batch.rows).into_iter().zip(0..) {
            let (puzzle, line) = (batch.store.grid(at), row.line);
            if let solution_key @ Some(key) = row.solution_key {
                let guest = ExaminedRow { line, flaw: None, puzzle_key: None, solution_key };
                shards[key as usize % shards.len()].push(&batch, guest, puzzle.as_ref());
            }
            // An unreadable row matches nothing, and its line spreads such rows evenly.
            let key = row.puzzle_key.unwrap_or(line as u32);
            let row = ExaminedRow { solution_key: None, ..row };
            shards[key as usize % shards.len()].push(&batch, row, puzzle.as_ref());
        }
    }

    fn push(&mut self, from: &Examined, row: ExaminedRow, puzzle: Option<&Grid>) {
        if self.0.last().is_none_or(|last| last.file != from.file) {
            let (file, store, spread) = (from.file.clone(), Store::default(), Spread::default());
            self.0.push(Examined {
                file,
                reading: from.reading.clone(),
                split: from.split,
                rows: Vec::new(),
                store,
                spread,
            });
        }
        if let Some(last) = self.0.last_mut() {
            last.rows.push(row);
            last.store.push(puzzle);
        }
    }

    /// The shard, for a process that runs this same build.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        postcard::to_extend(&self.0, Vec::new()).map_err(io::Error::other)
    }

    /// The batches in the bytes of a shard.
    pub fn open(bytes: &[u8]) -> io::Result<Vec<Examined>> {
        postcard::from_bytes(bytes).map_err(io::Error::other)
    }
}
