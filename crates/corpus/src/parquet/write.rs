//! Writes Parquet: a new file of puzzles, or some rows of another.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;

use ninefold_core::Grid;
use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use super::{BLOCK, column, guarded};
use crate::error::Fault;

const GROUP_ROWS: usize = 1 << 16;

fn io_error(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(inner) => inner.downcast().map_or_else(io::Error::other, |it| *it),
        other => io::Error::other(other),
    }
}

/// Composes the file in memory a row group at a time, and passes each on.
pub(crate) struct ParquetWriter {
    file: SerializedFileWriter<Vec<u8>>,
    /// For each column, its definition levels and its strings.
    columns: Vec<(Vec<i16>, Vec<ByteArray>)>,
}

impl ParquetWriter {
    pub fn new(with_solutions: bool) -> io::Result<ParquetWriter> {
        let names = &["puzzle", "solution"][..1 + usize::from(with_solutions)];
        let fields: String =
            names.iter().map(|it| format!("optional binary {it} (STRING);")).collect();
        let schema =
            parse_message_type(&format!("message puzzles {{ {fields} }}")).map_err(io_error)?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(Default::default()))
            .set_dictionary_enabled(false);
        let file =
            SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties.build()));
        Ok(ParquetWriter {
            file: file.map_err(io_error)?,
            columns: vec![Default::default(); names.len()],
        })
    }

    pub fn write(&mut self, grids: [Option<&Grid>; 2], out: &mut impl Write) -> io::Result<()> {
        for ((levels, values), grid) in self.columns.iter_mut().zip(grids) {
            levels.push(grid.is_some().into());
            values.extend(grid.map(|grid| ByteArray::from(grid.to_string().into_bytes())));
        }
        if self.columns[0].0.len() == GROUP_ROWS {
            self.end_group().map_err(io_error)?;
            self.file.flush()?;
            // The library counts its own offsets, so what it has written can be taken away.
            out.write_all(&std::mem::take(self.file.inner_mut()))?;
        }
        Ok(())
    }

    fn end_group(&mut self) -> Result<(), ParquetError> {
        let mut group = self.file.next_row_group()?;
        for (levels, values) in self.columns.iter_mut().map(std::mem::take) {
            if let Some(mut column) = group.next_column()? {
                column.typed::<ByteArrayType>().write_batch(&values, Some(&levels), None)?;
                column.close()?;
            }
        }
        group.close().map(drop)
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        if !self.columns[0].0.is_empty() {
            self.end_group().map_err(io_error)?;
        }
        out.write_all(&self.file.into_inner().map_err(io_error)?)
    }
}

/// Copies the rows that `keep` chooses, with the same schema, metadata and compression.
pub(crate) fn filter(
    file: File,
    keep: &dyn Fn(u64) -> bool,
    out: &mut dyn Write,
) -> Result<(), Fault> {
    guarded(|| {
        let input = SerializedFileReader::new(file)?;
        let about = input.metadata().file_metadata();
        let first_column =
            input.metadata().row_groups().first().and_then(|it| it.columns().first());
        let properties = WriterProperties::builder()
            .set_compression(first_column.map_or(Compression::SNAPPY, |it| it.compression()))
            .set_key_value_metadata(about.key_value_metadata().cloned());
        let schema = about.schema_descr().root_schema_ptr();
        let mut output =
            SerializedFileWriter::new(Vec::new(), schema, Arc::new(properties.build()))?;
        let mut first_row = 0;
        for index in 0..input.num_row_groups() {
            let (group, mut copy) = (input.get_row_group(index)?, output.next_row_group()?);
            for index in 0..group.num_columns() {
                let Some(mut target) = copy.next_column()? else { break };
                let (mut column, mut row) = (column::open(&*group, index)?, first_row);
                while let count @ 1.. = column.load(BLOCK)? {
                    column.copy(&|offset| keep(row + offset as u64), &mut target)?;
                    row += count as u64;
                }
                target.close()?;
            }
            copy.close()?;
            first_row += group.metadata().num_rows() as u64;
            output.flush()?;
            out.write_all(&std::mem::take(output.inner_mut()))?;
        }
        Ok(out.write_all(&output.into_inner()?)?)
    })
}
