//! One column of a row group, of any type and nesting, a block of rows at a time.

use ninefold_core::Shape;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::file::reader::RowGroupReader;
use parquet::file::writer::SerializedColumnWriter;

use crate::error::Fault;
use crate::parser::{Parsed, Role};
use crate::{MAX_ROW_BYTES, Problem, cells};

pub(super) trait Column: Send {
    /// Replaces the block with up to `rows` further rows, and says how many there are.
    fn load(&mut self, rows: usize) -> Result<usize, Fault>;

    /// The grid in a row of the block, unless the field is null or empty.
    fn grid(&self, row: usize, asked: Option<Shape>, role: Role) -> Option<Parsed>;

    /// Writes the rows of the block that `keep` chooses.
    fn copy(
        &self,
        keep: &dyn Fn(usize) -> bool,
        out: &mut SerializedColumnWriter<'_>,
    ) -> Result<(), Fault>;
}

enum Item<'a> {
    Text(&'a [u8]),
    Number(i64),
}

pub(super) fn open(group: &dyn RowGroupReader, index: usize) -> Result<Box<dyn Column>, Fault> {
    let about = group.metadata().column(index).column_descr();
    let levels = (about.max_def_level(), about.max_rep_level());
    Ok(match group.get_column_reader(index)? {
        ColumnReader::BoolColumnReader(it) => typed(it, levels, |&hot| Item::Number(hot.into())),
        ColumnReader::Int32ColumnReader(it) => {
            typed(it, levels, |&value| Item::Number(value.into()))
        }
        ColumnReader::Int64ColumnReader(it) => typed(it, levels, |&value| Item::Number(value)),
        ColumnReader::Int96ColumnReader(it) => typed(it, levels, |_| Item::Number(i64::MAX)),
        ColumnReader::FloatColumnReader(it) => {
            typed(it, levels, |&value| Item::Number(cells::whole(value.into())))
        }
        ColumnReader::DoubleColumnReader(it) => {
            typed(it, levels, |&value| Item::Number(cells::whole(value)))
        }
        ColumnReader::ByteArrayColumnReader(it) => {
            typed(it, levels, |text| Item::Text(text.data()))
        }
        ColumnReader::FixedLenByteArrayColumnReader(it) => {
            typed(it, levels, |text| Item::Text(text.data()))
        }
    })
}

fn typed<T: DataType>(
    reader: ColumnReaderImpl<T>,
    (max_definition, max_repetition): (i16, i16),
    item: fn(&T::T) -> Item<'_>,
) -> Box<dyn Column> {
    Box::new(Typed {
        reader,
        item,
        max_definition,
        max_repetition,
        block: Block::new(),
        starts: Vec::new(),
    })
}

/// Values, and the two levels by which Parquet records nulls and nesting.
struct Block<V> {
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    values: Vec<V>,
}

impl<V> Block<V> {
    fn new() -> Block<V> {
        Block { definitions: Vec::new(), repetitions: Vec::new(), values: Vec::new() }
    }
}

struct Typed<T: DataType> {
    reader: ColumnReaderImpl<T>,
    item: fn(&T::T) -> Item<'_>,
    max_definition: i16,
    max_repetition: i16,
    block: Block<T::T>,
    /// Where each row's levels and values start, and where the last row's end.
    starts: Vec<(usize, usize)>,
}

impl<T: DataType> Typed<T> {
    fn is_present(&self, level: usize) -> bool {
        self.block.definitions.get(level).is_none_or(|&it| it == self.max_definition)
    }
}

impl<T: DataType> Column for Typed<T> {
    fn load(&mut self, rows: usize) -> Result<usize, Fault> {
        self.block = Block::new();
        let Block { definitions, repetitions, values } = &mut self.block;
        let (_, _, levels) =
            self.reader.read_records(rows, Some(definitions), Some(repetitions), values)?;
        self.starts.clear();
        let mut value = 0;
        for level in 0..levels {
            if self.block.repetitions.get(level).is_none_or(|&it| it == 0) {
                self.starts.push((level, value));
            }
            value += usize::from(self.is_present(level));
        }
        self.starts.push((levels, value));
        Ok(self.starts.len() - 1)
    }

    fn grid(&self, row: usize, asked: Option<Shape>, role: Role) -> Option<Parsed> {
        let [(first, start), (last, end)] = [self.starts[row], self.starts[row + 1]];
        let mut values = self.block.values[start..end].iter().map(self.item);
        if last - first == 1 {
            return match values.next()? {
                Item::Text([]) => None,
                Item::Text(text) if text.len() > MAX_ROW_BYTES => {
                    let cause =
                        format!("the field is longer than the limit of {MAX_ROW_BYTES} bytes");
                    Some(Err(Problem::new(cause)))
                }
                Item::Text(text) => Some(cells::field(text, asked, role)),
                Item::Number(number @ ..100_000_000) => Some(Err(Problem::short_number(number))),
                Item::Number(_) => {
                    Some(Err(Problem::new("the grid is stored as a number, and has lost digits")))
                }
            };
        }
        let (mut numbers, mut words) = (Vec::with_capacity(last - first), Vec::new());
        for level in first..last {
            match self.is_present(level).then(|| values.next()).flatten() {
                Some(Item::Text(text)) => words.push(if text.is_empty() { b"." } else { text }),
                Some(Item::Number(number)) => numbers.push(number),
                None => numbers.push(0),
            }
        }
        Some(match words.is_empty() {
            true => cells::array(&numbers, asked, role),
            false => cells::field(&words.join(&b' '), asked, role),
        })
    }

    fn copy(
        &self,
        keep: &dyn Fn(usize) -> bool,
        out: &mut SerializedColumnWriter<'_>,
    ) -> Result<(), Fault> {
        let (block, mut kept) = (&self.block, Block::new());
        for (_, pair) in self.starts.windows(2).enumerate().filter(|(row, _)| keep(*row)) {
            let levels = pair[0].0..pair[1].0;
            kept.definitions.extend(block.definitions.get(levels.clone()).unwrap_or_default());
            kept.repetitions.extend(block.repetitions.get(levels).unwrap_or_default());
            kept.values.extend_from_slice(&block.values[pair[0].1..pair[1].1]);
        }
        let definitions = (self.max_definition > 0).then_some(&kept.definitions[..]);
        let repetitions = (self.max_repetition > 0).then_some(&kept.repetitions[..]);
        out.typed::<T>().write_batch(&kept.values, definitions, repetitions)?;
        Ok(())
    }
}
