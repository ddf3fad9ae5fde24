//! Parquet, as Arrow's batches. The library checks each page's checksum, if it has one.

use std::fs::File;

use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::errors::ParquetError;

use super::arrow::{Batches, damaged, guarded};
use super::input::Input;
use super::sink::{Parser, Sink};
use crate::error::Fault;
use crate::options::Settings;

/// How many rows are decoded at a time.
pub(crate) const BLOCK: usize = 1024;

impl From<ParquetError> for Fault {
    fn from(error: ParquetError) -> Fault {
        match error {
            ParquetError::External(inner) => {
                inner.downcast::<std::io::Error>().map_or_else(damaged, |error| (*error).into())
            }
            other => damaged(other),
        }
    }
}

pub(super) fn open(file: File, settings: &Settings) -> Result<Batches, Fault> {
    let batches = |only: Option<&String>, rows: usize, settings: &Settings| {
        let builder = ParquetRecordBatchReaderBuilder::try_new(file.try_clone()?)?;
        let total = builder.metadata().file_metadata().num_rows() as u64;
        let mask = match only.and_then(|name| builder.schema().index_of(name).ok()) {
            Some(at) => ProjectionMask::roots(builder.parquet_schema(), [at]),
            None => ProjectionMask::all(),
        };
        let columns = builder.with_projection(mask).with_batch_size(rows).build()?;
        Ok(Batches::new(Box::new(columns), Some(total), settings))
    };
    guarded(|| {
        if settings.options.keep_solutions {
            return batches(None, BLOCK, settings);
        }
        // Only the puzzles are wanted, so the first row says which column to decode.
        let (mut trial, mut sink) = (batches(None, 1, settings)?, Sink::new("", &settings.options));
        let mut unused = Input::new(Box::new(std::io::empty()), true, false);
        sink.begin(1);
        (0..2).try_for_each(|_| trial.step(&mut unused, &mut sink).map(drop))?;
        let mut settings = settings.clone();
        if let Some(name) = trial.puzzle_column() {
            (settings.options.puzzle_column, settings.options.solution_column) =
                (Some(name.clone()), None);
        }
        batches(trial.puzzle_column(), BLOCK, &settings)
    })
}
