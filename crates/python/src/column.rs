//! Rows of grids, read where they lie.

use std::ops::Range;
use std::sync::Arc;

use ninefold::Shape;
use ninefold::read::{ArrayForm, Batch, Layout, Problem, Rows};
use pyo3::prelude::*;

use crate::encoding::{Encoding, Parsed, Role, spelled};
use crate::errors::value_error;
use crate::memory::Memory;

/// Rows that any thread can read.
#[pyclass(frozen, from_py_object, module = "ninefold._native")]
#[derive(Clone)]
pub struct Column(Arc<Source>);

enum Source {
    Buffers(Buffers),
    File(Vec<Option<Parsed>>, Layout),
}

/// Rows laid out as Arrow lays out a chunked column.
pub struct Buffers {
    /// Each with its place, were they joined end to end. No row spans two.
    parts: Vec<(usize, Memory)>,
    /// A 64-bit integer for where each row starts in the joined parts, and one for the end.
    offsets: Memory,
    /// A byte for each row, 1 if it is null.
    nulls: Option<Memory>,
    pub encoding: Encoding,
    shape: Option<Shape>,
}

impl Buffers {
    #[inline]
    pub fn span(&self, rows: Range<usize>) -> Range<usize> {
        let offsets = self.offsets.bytes().as_chunks().0;
        let offset = |row: usize| u64::from_ne_bytes(offsets[row]) as usize;
        offset(rows.start)..offset(rows.end)
    }

    #[inline]
    pub fn bytes(&self, row: usize) -> &[u8] {
        let span = self.span(row..row + 1);
        let after = self.parts.partition_point(|(start, _)| *start <= span.start);
        let part = after.checked_sub(1).map(|at| &self.parts[at]);
        part.and_then(|(start, part)| part.bytes().get(span.start - start..span.end - start))
            .unwrap_or_default()
    }
}

pub fn shape_of(size: Option<usize>) -> PyResult<Option<Shape>> {
    let refusal = || value_error("size must be a side such as 4, 6, 9, 12, 16 or 25");
    size.map(|side| Shape::of_side(side).ok_or_else(refusal)).transpose()
}

#[pymethods]
impl Column {
    #[new]
    fn new(
        parts: Vec<Bound<'_, PyAny>>,
        offsets: &Bound<'_, PyAny>,
        nulls: Option<&Bound<'_, PyAny>>,
        width: usize,
        size: Option<usize>,
    ) -> PyResult<Column> {
        let mut end = 0;
        let place = |part| {
            let (start, memory) = (end, Memory::of(part)?);
            end += memory.bytes().len();
            Ok((start, memory))
        };
        Ok(Column(Arc::new(Source::Buffers(Buffers {
            parts: parts.iter().map(place).collect::<PyResult<_>>()?,
            offsets: Memory::of(offsets)?,
            nulls: nulls.map(Memory::of).transpose()?,
            encoding: if width == 0 { Encoding::Text } else { Encoding::Integers(width) },
            shape: shape_of(size)?,
        }))))
    }

    fn __len__(&self) -> usize {
        self.len()
    }

    /// Each puzzle on one line.
    fn lines(&self) -> Vec<Option<String>> {
        (0..self.len()).map(|row| Some(self.puzzle(row).ok()?.to_string())).collect()
    }
}

impl Column {
    /// The rows of a file, and how they were read.
    pub fn of_file(rows: Vec<Option<Parsed>>, layout: Layout) -> Column {
        Column(Arc::new(Source::File(rows, layout)))
    }

    pub fn len(&self) -> usize {
        match &*self.0 {
            Source::Buffers(buffers) => (buffers.offsets.bytes().len() / 8).saturating_sub(1),
            Source::File(rows, _) => rows.len(),
        }
    }

    pub fn buffers(&self) -> Option<&Buffers> {
        match &*self.0 {
            Source::Buffers(buffers) => Some(buffers),
            Source::File(..) => None,
        }
    }

    /// A row, unless it is null. A column of one row repeats it, to pair with a longer one.
    #[inline]
    pub fn get(&self, row: usize, role: Role) -> Option<Parsed> {
        let row = if self.len() == 1 { 0 } else { row };
        match &*self.0 {
            Source::Buffers(it) if it.nulls.as_ref().is_some_and(|it| it.bytes()[row] != 0) => None,
            Source::Buffers(it) => Some(it.encoding.read(it.bytes(row), it.shape, role)),
            Source::File(rows, _) => rows[row].clone(),
        }
    }

    #[inline]
    pub fn grid(&self, row: usize, role: Role) -> Parsed {
        self.get(row, role)
            .unwrap_or_else(|| Err(Problem::new("the row is null, or holds no grid")))
    }

    #[inline]
    pub fn puzzle(&self, row: usize) -> Parsed {
        self.grid(row, Role::Puzzle)
    }

    /// The puzzles of some rows, each with its index for a line.
    pub fn batch(&self, name: &str, rows: Range<usize>) -> Batch {
        let mut batch = Batch::new(name);
        rows.for_each(|row| batch.push(row as u64, self.puzzle(row)));
        batch
    }

    /// The same, with the pencil marks and the games in progress that text may hold.
    pub fn positions(&self, rows: Range<usize>) -> Batch {
        let mut batch = Batch::new("puzzles");
        for row in rows {
            match (self.buffers(), self.get(row, Role::Puzzle)) {
                (Some(text), Some(_)) if text.encoding == Encoding::Text => {
                    batch.push_contents(
                        row as u64,
                        spelled(text.bytes(row), text.shape, Role::Puzzle),
                    );
                }
                _ => batch.push(row as u64, self.puzzle(row)),
            }
        }
        batch
    }

    /// The input of a job, with the stated `solutions`. A row's line is its index, unless `lines`
    /// has another.
    pub fn rows<'a>(
        &'a self,
        name: &'a str,
        solutions: Option<&'a Column>,
        lines: &'a [u64],
    ) -> Rows<'a> {
        Rows::from_fn(self.len(), move |rows| {
            let mut batch = Batch::new(name);
            if let Source::File(_, layout) = &*self.0 {
                batch.set_layout(layout.clone());
            }
            for (at, row) in rows.enumerate() {
                batch.push(lines.get(row).copied().unwrap_or(row as u64), self.puzzle(row));
                if let Some(stated) = solutions.and_then(|it| it.get(row, Role::Solution)) {
                    batch.set_solution(at, stated);
                }
            }
            batch
        })
    }
}

/// Whether an array is one grid; and its side, its one-hot channels and whether they come first.
#[pyfunction]
pub fn array_form(
    axes: Vec<usize>,
    sample: &Bound<'_, PyAny>,
    size: Option<usize>,
    batch: bool,
) -> PyResult<(bool, usize, usize, bool)> {
    let whole = |&bytes: &[u8; 8]| ArrayForm::whole(f64::from_ne_bytes(bytes));
    let sample: Vec<i64> = Memory::of(sample)?.bytes().as_chunks().0.iter().map(whole).collect();
    match ArrayForm::of(&axes, &sample, shape_of(size)?, batch).map_err(value_error)? {
        form if form.paired => Err(value_error("the array holds pairs of grids; give array[:, 0]")),
        form => Ok((form.single, form.shape.side(), form.depth, form.channels_first)),
    }
}
