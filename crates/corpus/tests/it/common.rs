//! Grids of our own, and files read into plain values.
#![allow(dead_code, reason = "each test file uses its own part")]

use std::io::{Cursor, Read};

use ninefold_core::{Grid, Rng, Shape};
use ninefold_corpus::{Error, Options, Reader, Snapshot, filter};

/// A puzzle with about half of its cells given, and a solution of it.
pub fn pair(side: usize, seed: u64) -> (Grid, Grid) {
    let (shape, mut rng) = (Shape::of_side(side).unwrap(), Rng::new(seed));
    let (height, width) = (shape.box_height(), shape.box_width());
    let mut digits: Vec<u8> = (1..=side as u8).collect();
    rng.shuffle(&mut digits);
    let digit = |row, column| digits[(row % height * width + row / height + column) % side];
    let full: Vec<u8> = (0..side * side).map(|at| digit(at / side, at % side)).collect();
    let mut clues: Vec<u8> = full.iter().map(|&digit| digit * rng.below(2) as u8).collect();
    clues[0] = 0;
    clues[side..2 * side].copy_from_slice(&full[side..2 * side]);
    (Grid::from_values(shape, &clues).unwrap(), Grid::from_values(shape, &full).unwrap())
}

/// Fills in a file: `<p>` and `<q>` are puzzles, `<s>` and `<t>` their solutions; `<p0>` has zeros
/// for blanks, `<p,>` is its numbers, and `<rows p>` its nine lines.
pub fn fill(template: &str) -> String {
    let ((p, s), (q, t)) = (pair(9, 1), pair(9, 2));
    let grids = [("p", p), ("q", q), ("s", s), ("t", t)];
    grids.iter().fold(template.to_owned(), |text, (name, grid)| {
        let (line, numbers) = (grid.to_string(), format!("{:?}", grid.values()));
        let rows: Vec<&str> = (0..9).map(|row| &line[9 * row..][..9]).collect();
        text.replace(&format!("<{name}>"), &line)
            .replace(&format!("<{name}0>"), &line.replace('.', "0"))
            .replace(&format!("<{name},>"), numbers.trim_matches(['[', ']']))
            .replace(&format!("<rows {name}>"), &rows.join("\n"))
    })
}

pub fn with_solutions() -> Options {
    let mut options = Options::default();
    options.keep_solutions = true;
    options
}

/// Each row as `puzzle`, `puzzle=solution` or `line: cause`.
pub fn rows_of(mut reader: Reader) -> Result<Vec<String>, Error> {
    let mut rows = Vec::new();
    while let Some(batch) = reader.next_batch(3)? {
        assert!((1..=3).contains(&batch.len()));
        rows.extend(batch.rows().map(|row| match (row.puzzle, row.solution) {
            (Err(problem), _) => format!("{}: {problem}", row.line),
            (Ok(at), None) => batch.puzzles()[at].to_string(),
            (Ok(at), Some(Ok(solution))) => format!("{}={solution}", batch.puzzles()[at]),
            (Ok(at), Some(Err(problem))) => format!("{}={problem}", batch.puzzles()[at]),
        }));
    }
    Ok(rows)
}

pub fn snapshot(bytes: impl AsRef<[u8]>) -> Snapshot {
    Snapshot::new("file", Cursor::new(bytes.as_ref().to_vec())).unwrap()
}

pub fn read(bytes: impl AsRef<[u8]>, options: &Options) -> Result<Vec<String>, Error> {
    rows_of(snapshot(bytes).reader(options)?)
}

/// A stream that gives this many bytes at a time.
pub struct Trickle(pub Cursor<Vec<u8>>, pub usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = buffer.len().min(self.1);
        self.0.read(&mut buffer[..count])
    }
}

pub fn filtered(bytes: impl AsRef<[u8]>, keep: impl Fn(u64) -> bool) -> Vec<u8> {
    let (input, mut out) = (snapshot(bytes), Vec::new());
    filter(&[input], &Options::default(), &keep, &mut out).unwrap();
    out
}
