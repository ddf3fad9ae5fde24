//! `verify`, in one call or in two halves for a cluster.

use std::path::PathBuf;

use ninefold::audit::{self, Finding, Kind, Options, Split};
use ninefold::read::{self, Rows};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::column::{Column, shape_of};
use crate::errors::parsed;
use crate::files::failure;
use crate::memory::Memory;
use crate::signals::{Effort, interruptible};

/// A row, the index of its kind of problem, the cause, and the row that it matches.
type RowFinding = (u64, usize, String, Option<u64>);

/// A file, a line, a kind of problem and the cause.
type FileFinding = (String, u64, &'static str, String);

fn allowing(kinds: &[String]) -> PyResult<Options> {
    let mut options = Options::default();
    options.allow = kinds.iter().map(|kind| parsed(kind)).collect::<PyResult<_>>()?;
    Ok(options)
}

/// The other split: a column, or some paths and the size to read them at.
#[derive(FromPyObject)]
pub enum Against {
    Column(Column),
    Paths(Vec<PathBuf>, Option<usize>),
}

/// The report as JSON, every problem of every row, and a byte for whether each row is kept.
#[pyfunction]
pub fn verify(
    py: Python<'_>,
    puzzles: Column,
    solutions: Option<Column>,
    against: Option<Against>,
    allow: Vec<String>,
    effort: Effort,
) -> PyResult<(String, Vec<RowFinding>, Vec<u8>)> {
    let options = allowing(&allow)?;
    let mut reading = read::Options::default();
    if let Some(Against::Paths(_, size)) = against {
        (reading.shape, reading.keep_solutions) = (shape_of(size)?, true);
    }
    let audited = interruptible(py, effort, move |bulk| {
        let (rows, mut unread) = (puzzles.rows("puzzles", solutions.as_ref(), &[]), None);
        let against = against.as_ref().map(|against| match against {
            Against::Column(column) => column.rows("against", None, &[]),
            Against::Paths(paths, _) => Rows::files(paths, &reading),
        });
        let note = |error| unread = unread.take().or(Some(error));
        let findings = audit::audit(&rows, against.as_slice(), &options, bulk, note)?;
        let index = |kind| Kind::ALL.iter().take_while(|&&own| own != kind).count();
        let all = (findings.select(|_| !bulk.stopped()))
            .map(|it| (it.location.line, index(it.kind), it.cause, it.matches.map(|it| it.line)));
        let kept = findings.kept().map(u8::from).collect();
        let found = (serde_json::to_string(findings.report())?, all.collect(), kept);
        Ok(unread.map_or(Ok(found), Err))
    });
    audited?.map_err(failure)
}

/// One partition of a dataset.
#[derive(FromPyObject)]
pub struct Partition<'py> {
    name: String,
    puzzles: Column,
    solutions: Option<Column>,
    /// A 64-bit integer for each row.
    lines: Bound<'py, PyAny>,
}

/// A partition's rows in `count` shards. `audited` is `None` if there is no other split.
#[pyfunction]
pub fn deal(
    py: Python<'_>,
    partition: Partition<'_>,
    audited: Option<bool>,
    count: usize,
    effort: Effort,
) -> PyResult<Vec<Vec<u8>>> {
    let Partition { name, puzzles, solutions, lines } = partition;
    let lines = Memory::of(&lines.call_method1("view", ("uint8",))?)?;
    let lines: Vec<u64> =
        lines.bytes().as_chunks().0.iter().map(|&it| u64::from_ne_bytes(it)).collect();
    let split = audited.map_or(Split::Alone, |it| if it { Split::Audited } else { Split::Against });
    interruptible(py, effort, move |bulk| {
        let rows = puzzles.rows(&name, solutions.as_ref(), &lines);
        audit::deal(&rows, split, count, &Options::default(), bulk)
    })
}

/// The report on some shards as JSON and, if asked for, every finding.
#[pyfunction]
pub fn join(
    py: Python<'_>,
    shards: Vec<PyBackedBytes>,
    allow: Vec<String>,
    every: bool,
    effort: Effort,
) -> PyResult<(String, Vec<FileFinding>)> {
    let options = allowing(&allow)?;
    interruptible(py, effort, move |bulk| {
        let findings = audit::join(shards.iter().map(|it| &**it), &options, bulk)?;
        let row = |it: Finding| (it.location.file, it.location.line, it.kind.name(), it.cause);
        Ok((
            serde_json::to_string(findings.report())?,
            findings.select(|_| every).map(row).collect(),
        ))
    })
}
