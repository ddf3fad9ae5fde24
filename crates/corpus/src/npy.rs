//! NumPy arrays: a row for each index of the first axis.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use ninefold_core::Shape;
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr};

use crate::cells::{self, shape_of_count, shape_of_side};
use crate::error::Fault;
use crate::input::{Input, Place};
use crate::parser::{Parsed, Parser, Role, Settings, Sink, Step};
use crate::source::{Stream, spool};
use crate::{Format, MAX_DEPTH, MAX_ROW_BYTES};

/// NumPy's own limit.
const MAX_HEADER_BYTES: usize = 10_000;

enum Data {
    ByRow(BufReader<Stream>),
    /// Fortran order keeps the first axis together, so rows are gathered a block at a time.
    ByColumn {
        file: File,
        block: Vec<u8>,
        first: u64,
        count: usize,
    },
}

/// An array as rows of bytes in C order.
struct Array {
    element: TypeStr,
    element_bytes: usize,
    rows: u64,
    /// The axes of one row.
    axes: Vec<usize>,
    row: Vec<u8>,
    next: u64,
    data: Data,
}

impl Array {
    fn open(mut stream: Stream, asked: Option<Shape>) -> Result<Array, Fault> {
        let header = read_header(&mut stream)?;
        let element = match header.dtype() {
            DType::Plain(element) if is_supported(&element) => element,
            other => {
                let cause = format!("the array holds {}, not numbers or text", other.descr());
                return Err(Fault::content(cause));
            }
        };
        let mut axes: Vec<usize> = header.shape().iter().map(|&length| length as usize).collect();
        let single = match axes[..] {
            _ if is_text(&element) => axes.is_empty(),
            [height, width] => {
                height == width
                    && shape_of_side(width, asked).is_some()
                    && (width != 16 || asked.is_some())
            }
            _ => axes.len() < 2,
        };
        let rows = if single { 1 } else { axes.remove(0) as u64 };
        let element_bytes = element.num_bytes().unwrap_or(0);
        let row_bytes = axes.iter().try_fold(element_bytes, |bytes, &axis| bytes.checked_mul(axis));
        let Some(row_bytes @ 1..=MAX_ROW_BYTES) = row_bytes else {
            return Err(no_puzzles(header.shape()));
        };
        let data = match header.order() {
            Order::C => Data::ByRow(BufReader::with_capacity(1 << 16, stream)),
            Order::Fortran => {
                Data::ByColumn { file: spool(stream)?, block: Vec::new(), first: 0, count: 0 }
            }
        };
        Ok(Array { element, element_bytes, rows, axes, row: vec![0; row_bytes], next: 0, data })
    }

    /// Loads the next row, if there is one.
    fn advance(&mut self) -> io::Result<bool> {
        if self.next == self.rows {
            return Ok(false);
        }
        let size = self.element_bytes;
        match &mut self.data {
            Data::ByRow(stream) => stream.read_exact(&mut self.row)?,
            Data::ByColumn { file, block, first, count } => {
                if self.next == *first + *count as u64 {
                    *first = self.next;
                    *count = (self.rows - self.next).min((MAX_ROW_BYTES / self.row.len()) as u64)
                        as usize;
                    block.resize(*count * self.row.len(), 0);
                    for (run, column) in block.chunks_exact_mut(*count * size).zip(0u64..) {
                        let start = column.saturating_mul(self.rows).saturating_add(*first);
                        file.seek(SeekFrom::Start(start.saturating_mul(size as u64).min(1 << 40)))?;
                        file.read_exact(run)?;
                    }
                }
                for (index, element) in self.row.chunks_exact_mut(size).enumerate() {
                    let reversed =
                        self.axes.iter().rev().fold((index, 0), |(rest, column), axis| {
                            (rest / axis, column * axis + rest % axis)
                        });
                    let start = (reversed.1 * *count + (self.next - *first) as usize) * size;
                    element.copy_from_slice(&block[start..start + size]);
                }
            }
        }
        self.next += 1;
        Ok(true)
    }

    /// An element, or one character of a text, as its bits.
    fn bits(&self, bytes: &[u8]) -> u64 {
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        match self.element.endianness() {
            Endianness::Big => bytes.iter().fold(0, push),
            _ => bytes.iter().rev().fold(0, push),
        }
    }

    fn number(&self, bytes: &[u8]) -> i64 {
        let (bits, unused) = (self.bits(bytes), 64 - 8 * bytes.len());
        match (self.element.type_char(), bytes.len()) {
            (TypeChar::Float, 4) => cells::whole(f32::from_bits(bits as u32).into()),
            (TypeChar::Float, 8) => cells::whole(f64::from_bits(bits)),
            // Half precision is single precision with its exponent 112 lower.
            (TypeChar::Float, _) => {
                let widened = (bits as u32 & 0x8000) << 16 | (bits as u32 & 0x7fff) << 13;
                cells::whole(f64::from(f32::from_bits(widened)) * 2f64.powi(112))
            }
            (TypeChar::Int, _) => (bits << unused) as i64 >> unused,
            _ => bits.min(i64::MAX as u64) as i64,
        }
    }

    /// Elements of text as one string, with a space after each.
    fn text(&self, bytes: &[u8]) -> String {
        let width = if self.element.type_char() == TypeChar::UnicodeStr { 4 } else { 1 };
        let symbol = |code: &[u8]| char::from_u32(self.bits(code) as u32).unwrap_or('\u{fffd}');
        let elements = bytes.chunks_exact(self.element_bytes);
        let symbols = elements.flat_map(|it| it.chunks_exact(width).map(symbol).chain([' ']));
        symbols.filter(|&symbol| symbol != '\0').collect()
    }
}

fn is_text(element: &TypeStr) -> bool {
    matches!(element.type_char(), TypeChar::ByteStr | TypeChar::UnicodeStr)
}

fn is_supported(element: &TypeStr) -> bool {
    use TypeChar::{Bool, Float, Int, Uint};
    is_text(element)
        || matches!(element.type_char(), Bool | Int | Uint | Float) && element.size_field() <= 8
}

/// The library trusts a header's length, nesting and product of axes, so they are checked first.
fn read_header(stream: &mut Stream) -> Result<NpyHeader, Fault> {
    let mut bytes = vec![0; 12];
    stream.read_exact(&mut bytes)?;
    let length = match bytes[6] {
        1 => 10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]])),
        _ => {
            12 + u32::from_le_bytes([bytes[8], bytes[9], bytes[10], bytes[11]]).min(1 << 30)
                as usize
        }
    };
    let unusable =
        || Fault::content("the array's header is damaged, or is not that of a plain array");
    if !(12..MAX_HEADER_BYTES).contains(&length) {
        return Err(unusable());
    }
    bytes.resize(length, 0);
    stream.read_exact(&mut bytes[12..])?;
    let brackets = bytes[10..].iter().filter(|byte| b"([{".contains(byte)).count();
    let numbers = bytes[10..].split(|byte| !byte.is_ascii_digit());
    let digits: usize = numbers.map(<[u8]>::len).sum();
    if brackets > MAX_DEPTH / 8 || digits > 18 {
        return Err(unusable());
    }
    Ok(NpyHeader::from_reader(&bytes[..])?)
}

fn no_puzzles(axes: &[u64]) -> Fault {
    Fault::content(format!(
        "an array of shape {axes:?} holds no puzzles; (N, 81), (N, 9, 9) and one-hot arrays do"
    ))
}

#[derive(Clone, Copy)]
enum Layout {
    /// A number or a one-hot vector for each cell.
    Cells,
    /// A plane of cells for each channel.
    Planes {
        side: usize,
        depth: usize,
    },
    /// As many channels as rows, so that only the grids can show which axis is which.
    Cube(usize),
    Text,
}

pub(crate) struct Npy {
    array: Array,
    settings: Settings,
    layout: Layout,
    /// Whether a row is a puzzle and then its solution.
    paired: bool,
    values: Vec<i64>,
}

impl Npy {
    pub fn new(stream: Stream, settings: &Settings) -> Result<Npy, Fault> {
        let asked = settings.shape();
        let array = Array::open(stream, asked)?;
        let mut axes: Vec<usize> = array.axes.iter().copied().filter(|&axis| axis != 1).collect();
        let paired = axes.first() == Some(&2);
        axes.drain(..usize::from(paired));
        let is_side = |side| shape_of_side(side, asked).is_some();
        let has_depth = |side: usize, depth| is_side(side) && (side..side + 3).contains(&depth);
        let fits = |count: usize, depth| {
            shape_of_count(count, asked).is_some() && has_depth(count.isqrt(), depth)
        };
        let layout = match axes[..] {
            _ if is_text(&array.element) => Layout::Text,
            [count] if cells::array(&vec![0; count], asked, Role::Puzzle).is_ok() => Layout::Cells,
            [a, b] if a == b && is_side(a) || fits(a, b) => Layout::Cells,
            [depth, count] if fits(count, depth) => Layout::Planes { side: count.isqrt(), depth },
            [a, b, c] if a == b && b == c && is_side(a) => Layout::Cube(a),
            [a, b, depth] if a == b && has_depth(a, depth) => Layout::Cells,
            [depth, side, b] if side == b && has_depth(side, depth) => {
                Layout::Planes { side, depth }
            }
            _ => {
                let axes = array.axes.iter().map(|&axis| axis as u64);
                return Err(no_puzzles(&[array.rows].into_iter().chain(axes).collect::<Vec<_>>()));
            }
        };
        Ok(Npy { array, settings: settings.clone(), layout, paired, values: Vec::new() })
    }

    /// The grid in one half of a paired row, or in the whole of another.
    fn grid(&mut self, half: usize, role: Role) -> Parsed {
        let (array, asked) = (&self.array, self.settings.shape());
        let length = array.row.len() / (1 + usize::from(self.paired));
        let bytes = &array.row[half * length..][..length];
        if let Layout::Text = self.layout {
            return cells::field(array.text(bytes).trim_end().as_bytes(), asked, role);
        }
        self.values.clear();
        self.values.extend(bytes.chunks_exact(array.element_bytes).map(|it| array.number(it)));
        let values = &self.values;
        let planes = |side: usize, depth| {
            cells::one_hot(side, depth, asked, |cell, channel| values[channel * side * side + cell])
        };
        match self.layout {
            Layout::Planes { side, depth } => planes(side, depth),
            Layout::Cube(side) => {
                let sound = |grid: &Parsed| grid.as_ref().is_ok_and(|grid| grid.clash().is_none());
                let (last, first) = (cells::array(values, asked, role), planes(side, side));
                self.layout = match (sound(&last), sound(&first)) {
                    (true, false) => Layout::Cells,
                    (false, true) => Layout::Planes { side, depth: side },
                    _ => self.layout,
                };
                if matches!(self.layout, Layout::Planes { .. }) { first } else { last }
            }
            _ => cells::array(values, asked, role),
        }
    }
}

impl Parser for Npy {
    fn step(&mut self, _: &mut Input, sink: &mut Sink) -> Result<Step, Fault> {
        if !self.array.advance()? {
            return Ok(Step::End);
        }
        let puzzle = self.grid(0, self.settings.role);
        let stated = self.paired && self.settings.options.keep_solutions;
        let solution = stated.then(|| self.grid(1, Role::Solution));
        sink.push(Place { line: self.array.next, ..Place::default() }, puzzle, solution);
        Ok(Step::More)
    }

    fn format(&self) -> Format {
        Format::Npy
    }
}

/// Copies the rows that `keep` chooses, with the same type and axes, in C order.
pub(crate) fn filter(
    stream: Stream,
    asked: Option<Shape>,
    keep: &dyn Fn(u64) -> bool,
    out: &mut dyn Write,
) -> Result<(), Fault> {
    let mut array = Array::open(stream, asked)?;
    // The header comes first, and its count must not be trusted before the rows have been read.
    let mut rows = io::BufWriter::new(tempfile::tempfile()?);
    let mut kept = 0u64;
    while array.advance()? {
        if keep(array.next - 1) {
            rows.write_all(&array.row)?;
            kept += 1;
        }
    }
    let axes: String = array.axes.iter().map(|axis| format!(" {axis},")).collect();
    let element = &array.element;
    let header =
        format!("{{'descr': '{element}', 'fortran_order': False, 'shape': ({kept},{axes}), }}");
    // The data starts at a multiple of 64 bytes.
    let length = (header.len() + 11).next_multiple_of(64) - 10;
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&(length as u16).to_le_bytes())?;
    writeln!(out, "{header:0$}", length - 1)?;
    let mut rows = rows.into_inner().map_err(io::IntoInnerError::into_error)?;
    rows.rewind()?;
    io::copy(&mut rows, out)?;
    Ok(())
}
