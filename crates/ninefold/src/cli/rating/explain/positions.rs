//! Reads input that may be puzzles, as for any command, or pencil marks.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};

use anyhow::Context;
use ninefold_core::Grid;
use ninefold_corpus::{Batch, MAX_ROW_BYTES, Options, Problem, Reader, Row};
use ninefold_human::{MarksError, Position};

use crate::cli::Status;
use crate::cli::input::Source;
use crate::cli::status::say;

/// Some rows, with a position for each readable one.
pub(super) struct Chunk {
    pub(super) batch: Batch,
    pub(super) positions: Vec<Position>,
}

impl Chunk {
    fn new(name: &str, rows: impl Iterator<Item = (u64, Result<Position, Problem>)>) -> Chunk {
        let mut chunk = Chunk { batch: Batch::new(name), positions: Vec::new() };
        for (line, position) in rows {
            let grid = position.as_ref().map(|position| position.grid().clone());
            chunk.batch.push(line, grid.map_err(Problem::clone));
            chunk.positions.extend(position);
        }
        chunk
    }

    /// The reader's puzzles, and the rows that it has refused for being pencil marks.
    fn of_rows(batch: &Batch) -> Chunk {
        let position = |row: Row<'_>| match row.puzzle {
            Ok(at) => Ok(Position::new(&batch.puzzles()[at])),
            Err(problem) if problem.is_pencil_marks() => match parse(&decode(row.original)).pop() {
                Some((_, marks)) if !row.original.is_empty() => marks.map_err(Problem::new),
                _ => Err(problem.clone()),
            },
            Err(problem) => Err(problem.clone()),
        };
        Chunk::new(batch.source(), batch.rows().map(|row| (row.line, position(row))))
    }
}

pub(super) struct Positions<'a> {
    sources: std::slice::Iter<'a, Source>,
    options: Options,
    reader: Option<Reader>,
}

/// Reports a source that could not be read to its end.
pub(super) fn report(error: &anyhow::Error) -> Status {
    error.downcast_ref().map(Status::of_error).unwrap_or_else(|| {
        say(format_args!("{error:#}"));
        Status::Failed
    })
}

impl<'a> Positions<'a> {
    pub(super) fn new(sources: &'a [Source], mut options: Options) -> Positions<'a> {
        options.keep_originals = true;
        Positions { sources: sources.iter(), options, reader: None }
    }

    pub(super) fn next(&mut self, rows: usize) -> Option<anyhow::Result<Chunk>> {
        loop {
            let Some(mut reader) = self.reader.take() else {
                let source = self.sources.next()?;
                match self.open(source).transpose() {
                    None => continue,
                    marks => return marks,
                }
            };
            match reader.next_batch(rows) {
                Ok(Some(batch)) => {
                    self.reader = Some(reader);
                    return Some(Ok(Chunk::of_rows(&batch)));
                }
                Ok(None) => {}
                Err(error) => return Some(Err(error.into())),
            }
        }
    }

    /// Gives all of a source that holds pencil marks, or else leaves a reader of its puzzles.
    fn open(&mut self, source: &Source) -> anyhow::Result<Option<Chunk>> {
        let (name, mut stream): (String, Box<dyn Read + Send>) = match source {
            Source::Stdin => {
                if io::stdin().is_terminal() {
                    say(
                        "Type or paste a puzzle or pencil marks; end with Ctrl-D (Ctrl-Z on Windows).",
                    );
                }
                ("<stdin>".into(), Box::new(io::stdin()))
            }
            Source::Typed(text) => ("<argument>".into(), Box::new(Cursor::new(text.clone()))),
            Source::File(path) => {
                let name = path.display().to_string();
                (name.clone(), Box::new(File::open(path).context(name)?))
            }
        };
        let mut head = Vec::new();
        stream.by_ref().take(MAX_ROW_BYTES as u64).read_to_end(&mut head).context(name.clone())?;
        if head.len() < MAX_ROW_BYTES
            && let Some(chunk) = self.marks(&name, &head)
        {
            return Ok(Some(chunk));
        }
        self.reader = Some(match source {
            // Some formats need to seek.
            Source::File(path) if path.is_file() => source.open(&self.options)?,
            _ => Reader::new(&name, Cursor::new(head).chain(stream), &self.options)?,
        });
        Ok(None)
    }

    /// Text counts as marks only if it does not begin with a sound puzzle: spaced digits, say,
    /// could be read as either.
    fn marks(&self, name: &str, bytes: &[u8]) -> Option<Chunk> {
        let reader = Reader::new(name, Cursor::new(bytes.to_vec()), &self.options);
        let first = reader.and_then(|mut reader| reader.next_batch(1)).ok().flatten();
        let first = first
            .as_ref()
            .and_then(|batch| Some(batch.rows().next()?.puzzle.map(|at| &batch.puzzles()[at])));
        let text = decode(bytes);
        let parsed = match first {
            // A 4×4 grid's 64 marks would pass for an 8×8 puzzle, but for their clashes.
            Some(Ok(grid)) if grid.shape().side() != 8 || grid.clash().is_none() => {
                vec![(1, Ok(marks_under(grid, &text)?))]
            }
            _ => parse(&text),
        };
        let looks_like_marks = matches!(first, Some(Err(why)) if why.is_pencil_marks());
        let has_marks = |position: &Position| {
            position.shape().cells().any(|cell| !position.candidates(cell).is_empty())
                || position.grid().is_full()
        };
        if !looks_like_marks && !parsed.iter().any(|(_, own)| own.as_ref().is_ok_and(has_marks)) {
            return None;
        }
        let rows = parsed.into_iter().map(|(line, marks)| (line, marks.map_err(Problem::new)));
        Some(Chunk::new(name, rows))
    }
}

/// The marks of a clipboard that draws a 9×9 puzzle, perhaps the player's digits, and then those.
fn marks_under(puzzle: &Grid, text: &str) -> Option<Position> {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let drawings: Vec<_> =
        lines.split(|line| line.trim().is_empty()).filter(|drawing| !drawing.is_empty()).collect();
    let ([_, last] | [_, _, last]) = drawings[..] else { return None };
    let position: Position = last.join("\n").parse().ok()?;
    let marked = position.shape().cells().any(|cell| position.candidates(cell).len() > 1);
    position.within(puzzle).filter(|_| marked && puzzle.as_classic().is_some())
}

/// One position, or several that each take a line or a paragraph, with where each starts.
fn parse(text: &str) -> Vec<(u64, Result<Position, MarksError>)> {
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with('#'));
    let filled = || lines().filter(|(_, line)| !line.trim().is_empty());
    let whole = (filled().next().map_or(1, |(number, _)| number), text.parse());
    if whole.1.is_ok() {
        return vec![whole];
    }
    let mut paragraphs: Vec<(u64, String)> = Vec::new();
    let mut open = false;
    for (number, line) in lines() {
        match (paragraphs.last_mut(), line.trim().is_empty()) {
            (_, true) => {}
            (Some((_, paragraph)), _) if open => paragraph.extend(["\n", line]),
            _ => paragraphs.push((number, line.to_owned())),
        }
        open = !line.trim().is_empty();
    }
    // A position on one line may have other fields after it, and puzzles around it.
    let on_line = |line: &str| {
        let first_field = line.split_whitespace().next().filter(|field| field.len() >= 81);
        match first_field.map(str::parse::<Grid>) {
            Some(Ok(puzzle)) if puzzle.as_classic().is_some() => Ok(Position::new(&puzzle)),
            _ => first_field.unwrap_or(line).parse(),
        }
    };
    let splits: [Vec<_>; 2] = [
        filled().map(|(number, line)| (number, on_line(line))).collect(),
        paragraphs.into_iter().map(|(number, paragraph)| (number, paragraph.parse())).collect(),
    ];
    let readable = |split: &Vec<(u64, Result<Position, _>)>| split.iter().any(|own| own.1.is_ok());
    splits.into_iter().find(readable).unwrap_or_else(|| vec![whole])
}

/// UTF-8, or UTF-16 with its byte order mark, with any line ends.
fn decode(bytes: &[u8]) -> String {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(
            &rest.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>(),
        )
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}
