//! `explain`, and pictures.

use ninefold_core::{Grid, Limits, Verdict};
use ninefold_harness::within;
use ninefold_human::{Candidate, Position, RateOptions, Score, Step};
use ninefold_solve::solve_position;
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::column::Column;
use crate::encoding::Encoding;
use crate::job::{Effort, interruptible, map_rows};
use crate::value_error;

/// A row as a puzzle or else as pencil marks, with text that gives the same position again.
fn position(column: &Column, row: usize) -> Result<(Position, String), String> {
    column.puzzle(row).map(|puzzle| (Position::new(&puzzle), puzzle.to_string())).or_else(
        |problem| {
            let text = column.buffers().filter(|it| it.encoding == Encoding::Text);
            let text = text.and_then(|it| str::from_utf8(it.bytes(row)).ok());
            let marks = text.filter(|_| problem.is_pencil_marks());
            let marks = marks.ok_or(problem.to_string())?;
            Ok((marks.parse::<Position>().map_err(|error| error.to_string())?, marks.to_owned()))
        },
    )
}

fn solution(position: &Position, limits: &Limits<'_>) -> Result<Grid, Verdict> {
    let (_, outcome) = solve_position(position, limits);
    outcome.unique_solution().cloned().ok_or(outcome.verdict())
}

fn describe(position: &Position, step: &Step) -> Value {
    let words = position.describe(step);
    let candidates = |all: &[Candidate]| -> Vec<_> {
        all.iter().map(|it| (step.shape.cell_name(it.cell), it.digit.get())).collect()
    };
    json!({
        "technique": step.technique.name(),
        "title": step.title(),
        "rating": step.rating.map(Score::as_f64),
        "look": words.look,
        "why": words.why,
        "placements": candidates(&step.placements),
        "eliminations": candidates(&step.eliminations),
    })
}

fn account(mut position: Position, text: &str, most: usize, options: &RateOptions<'_>) -> Value {
    let (mut steps, mut message) = (Vec::new(), String::new());
    let status = match solution(&position, &options.limits).map(|it| position.mistakes(&it)) {
        Err(verdict) => {
            message = position.grid().clash().map(|clash| clash.to_string()).unwrap_or_default();
            verdict.name()
        }
        Ok(mistakes) if !mistakes.is_empty() => {
            let words = mistakes.iter().map(|&mistake| position.describe_mistake(mistake).why);
            message = words.collect::<Vec<_>>().join(" ");
            "mistake"
        }
        Ok(_) => {
            for step in position.steps(options).take(most) {
                steps.push(describe(&position, &step));
                position.apply(&step);
            }
            match () {
                () if position.grid().is_full() => "solved",
                () if steps.len() == most => "hint",
                () => "stuck",
            }
        }
    };
    let grid = position.grid().to_string();
    json!({ "puzzle": text, "status": status, "message": message, "steps": steps, "grid": grid })
}

/// A JSON object for each row.
#[pyfunction]
pub fn explain(
    py: Python<'_>,
    puzzles: Column,
    most: usize,
    deep: bool,
    effort: Effort,
) -> PyResult<Vec<String>> {
    interruptible(py, move |limits| {
        let explain = |row| match position(&puzzles, row) {
            Ok((position, text)) => within(effort.timeout, limits, |limits| {
                let options = RateOptions::default().with_deep(deep).with_limits(limits);
                account(position, &text, most, &options)
            }),
            Err(cause) => json!({ "status": "invalid", "message": cause, "steps": [] }),
        };
        map_rows(puzzles.len(), effort, limits, |row| explain(row).to_string())
    })
}

fn parse(text: &str) -> PyResult<Position> {
    // The 729 characters of pencil marks make no grid, so the two cannot be confused.
    text.parse().map(|grid| Position::new(&grid)).or_else(|_| text.parse()).map_err(value_error)
}

/// A grid, with no pencil marks, as SVG.
#[pyfunction]
pub fn picture(grid: &str) -> PyResult<String> {
    let mut position = parse(grid)?;
    position.shape().cells().for_each(|cell| position.restrict(cell, Default::default()));
    Ok(position.picture())
}

/// Takes an explanation's path again, and draws some of its steps as SVG.
#[pyfunction]
pub fn step_pictures(
    py: Python<'_>,
    puzzle: &str,
    start: usize,
    stop: usize,
    deep: bool,
) -> PyResult<Vec<String>> {
    let mut position = parse(puzzle)?;
    interruptible(py, move |limits| {
        let options = RateOptions::default().with_deep(deep).with_limits(*limits);
        let mut pictures = Vec::new();
        for (at, step) in position.steps(&options).take(stop).enumerate() {
            pictures.extend((at >= start).then(|| position.picture_of(&step)));
            position.apply(&step);
        }
        Ok(pictures)
    })
}
