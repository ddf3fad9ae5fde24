//! Parquet: a grid is a column of strings, or of lists of numbers.

mod column;
mod write;

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::columns::{self, Columns};
use crate::error::Fault;
use crate::input::{Input, Place};
use crate::parser::{Parsed, Parser, Role, Settings, Sink, Step};
use crate::{Format, Problem};
use column::Column;
pub(crate) use write::{ParquetWriter, filter};

/// How many rows are decoded at a time.
const BLOCK: usize = 1024;

impl From<ParquetError> for Fault {
    fn from(error: ParquetError) -> Fault {
        match error {
            ParquetError::External(inner) => match inner.downcast::<std::io::Error>() {
                Ok(error) => (*error).into(),
                Err(other) => damaged(other),
            },
            other => damaged(other),
        }
    }
}

fn damaged(cause: impl std::fmt::Display) -> Fault {
    Fault::content(format_args!("the Parquet file is damaged or cannot be read: {cause}"))
}

/// The library panics on some damaged files.
fn guarded<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(damaged("the decoder failed")))
}

pub(crate) struct Parquet {
    file: SerializedFileReader<File>,
    settings: Settings,
    columns: Option<Columns>,
    next_group: usize,
    puzzles: Option<Box<dyn Column>>,
    solutions: Option<Box<dyn Column>>,
    rows: u64,
}

impl Parquet {
    pub fn new(file: File, settings: &Settings) -> Result<Parquet, Fault> {
        Ok(Parquet {
            file: guarded(|| Ok(SerializedFileReader::new(file)?))?,
            settings: settings.clone(),
            columns: None,
            next_group: 0,
            puzzles: None,
            solutions: None,
            rows: 0,
        })
    }

    fn column(&self, index: usize) -> Result<Box<dyn Column>, Fault> {
        column::open(&*self.file.get_row_group(self.next_group)?, index)
    }

    /// Chooses by each column's first grid among the first few rows.
    fn choose(&self) -> Result<Columns, Fault> {
        let schema = self.file.metadata().file_metadata().schema_descr();
        let names = schema.columns().iter().map(|column| {
            let parts = column.path().parts().iter().map(String::as_str);
            let named = parts.filter(|it| !["list", "element", "item", "array"].contains(it));
            named.collect::<Vec<_>>().join(".")
        });
        let names: Vec<String> = names.collect();
        let sample = |index| -> Result<Parsed, Fault> {
            let mut column = self.column(index)?;
            let rows = column.load(16)?;
            let grids = (0..rows)
                .filter_map(|row| column.grid(row, self.settings.shape(), self.settings.role));
            Ok(grids.min_by_key(Result::is_err).unwrap_or_else(missing))
        };
        let row = (0..names.len()).map(sample).collect::<Result<Vec<Parsed>, Fault>>()?;
        columns::choose(&names, &row, &self.settings).map_err(|doubt| doubt.into_fault(&names))
    }

    fn next_block(&mut self, sink: &mut Sink) -> Result<Step, Fault> {
        let count = match &mut self.puzzles {
            Some(puzzles) => puzzles.load(sink.room().min(BLOCK))?,
            None => 0,
        };
        let Some(puzzles) = self.puzzles.as_ref().filter(|_| count > 0) else {
            return self.next_group();
        };
        if let Some(solutions) = &mut self.solutions
            && solutions.load(count)? != count
        {
            return Err(damaged("its columns differ in length"));
        }
        let asked = self.settings.shape();
        for row in 0..count {
            self.rows += 1;
            let puzzle = puzzles.grid(row, asked, self.settings.role).unwrap_or_else(missing);
            let solution =
                self.solutions.as_ref().and_then(|it| it.grid(row, asked, Role::Solution));
            sink.push(Place { line: self.rows, ..Place::default() }, puzzle, solution);
        }
        Ok(Step::More)
    }

    fn next_group(&mut self) -> Result<Step, Fault> {
        let Some(group) = self.file.metadata().row_groups().get(self.next_group) else {
            return Ok(Step::End);
        };
        if group.num_rows() > 0 {
            let columns = self.columns.map_or_else(|| self.choose(), Ok)?;
            let stated = columns.solution.filter(|_| self.settings.options.keep_solutions);
            self.puzzles = Some(self.column(columns.puzzle)?);
            self.solutions = stated.map(|index| self.column(index)).transpose()?;
            self.columns = Some(columns);
        }
        self.next_group += 1;
        Ok(Step::More)
    }
}

fn missing() -> Parsed {
    Err(Problem::new("the field is empty"))
}

impl Parser for Parquet {
    fn step(&mut self, _: &mut Input, sink: &mut Sink) -> Result<Step, Fault> {
        guarded(|| self.next_block(sink))
    }

    fn format(&self) -> Format {
        Format::Parquet
    }

    fn progress(&self) -> Option<(u64, u64)> {
        Some((self.rows, self.file.metadata().file_metadata().num_rows() as u64))
    }
}
