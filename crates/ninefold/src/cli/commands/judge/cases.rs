//! Reads a contest's cases. As for a contest's own programs, any white space parts two words.

use std::io::{self, BufReader, Bytes, Read};

use crate::{Grid, Shape};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Contest {
    /// Can each puzzle be derived from its solved grid? Prints Yes or No
    Derived,
    /// The lexicographically first solution of each puzzle, or NO SOLUTION
    Blocks,
}

/// No word of either format is longer than a grid on one line.
const MAX_WORD: usize = 81;

pub(super) struct Case {
    pub(super) line: u64,
    /// The grid to derive the puzzle from, in `derived`.
    pub(super) solved: Option<Grid>,
    pub(super) puzzle: Grid,
}

/// Why the cases end early. Nothing marks where a case starts, so there is no going on.
pub(super) enum Stop {
    Malformed(u64, String),
    Io(io::Error),
}

pub(super) struct Cases {
    contest: Contest,
    bytes: Bytes<BufReader<Box<dyn Read + Send>>>,
    previous: u8,
    line: u64,
    /// The line of the last word.
    word_line: u64,
    /// In `derived`, the cases that the first line promises, once it is read.
    promised: Option<u64>,
    count: u64,
    stopped: bool,
}

impl Cases {
    pub(super) fn new(contest: Contest, input: Box<dyn Read + Send>) -> Cases {
        let bytes = BufReader::new(input).bytes();
        Cases {
            contest,
            bytes,
            previous: 0,
            line: 1,
            word_line: 1,
            promised: None,
            count: 0,
            stopped: false,
        }
    }

    fn malformed<T>(&self, cause: impl Into<String>) -> Result<T, Stop> {
        Err(Stop::Malformed(self.word_line, cause.into()))
    }

    fn word(&mut self) -> Result<Option<String>, Stop> {
        let mut word = Vec::new();
        while word.len() <= MAX_WORD
            && let Some(byte) = self.bytes.next()
        {
            let byte = byte.map_err(Stop::Io)?;
            let previous = std::mem::replace(&mut self.previous, byte);
            self.line += u64::from(byte == b'\r' || byte == b'\n' && previous != b'\r');
            if !byte.is_ascii_whitespace() && byte != 0x1a {
                word.push(byte);
                self.word_line = self.line;
            } else if !word.is_empty() {
                break;
            }
        }
        Ok((!word.is_empty()).then(|| String::from_utf8_lossy(&word).into_owned()))
    }

    fn word_of_case(&mut self) -> Result<String, Stop> {
        match self.word()? {
            Some(word) => Ok(word),
            None => {
                self.malformed(format!("the input ends before case {} is complete", self.count))
            }
        }
    }

    /// A 9×9 grid with a character for each cell, and its first line.
    fn digits(&mut self) -> Result<(u64, Grid), Stop> {
        let (mut text, mut line) = (String::new(), None);
        while text.len() < 81 {
            let word = self.word_of_case()?;
            let is_cells = word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let fits = matches!(word.len(), 1 | 3 | 9 | 81) && text.len() % word.len() == 0;
            if !(is_cells && fits) {
                return self.malformed(format!("{word:?} is not a row of nine digits"));
            }
            line.get_or_insert(self.word_line);
            text.push_str(&word);
        }
        let grid = text.parse().or_else(|error| self.malformed(format!("{error}")))?;
        Ok((line.unwrap_or(self.word_line), grid))
    }

    fn derived(&mut self) -> Result<Option<Case>, Stop> {
        let promised = match self.promised {
            Some(promised) => promised,
            None => match self.word()?.map(|word| word.parse().ok().filter(|_| word.len() < 9)) {
                Some(Some(promised)) => *self.promised.insert(promised),
                _ => return self.malformed("the first line must be the number of cases"),
            },
        };
        if self.count > promised {
            return match self.word()? {
                Some(_) => {
                    self.malformed(format!("there are more cases than the {promised} announced"))
                }
                None => Ok(None),
            };
        }
        let (line, solved) = self.digits()?;
        Ok(Some(Case { line, solved: Some(solved), puzzle: self.digits()?.1 }))
    }

    fn blocks(&mut self) -> Result<Option<Case>, Stop> {
        let Some(word) = self.word()? else { return Ok(None) };
        let line = self.word_line;
        let Some(shape) = word.parse().ok().and_then(|size| Shape::new(size, size)) else {
            return self.malformed(format!("{word:?} is not a box size from 1 to 5"));
        };
        let (mut values, side) = (Vec::new(), shape.side());
        while values.len() < shape.cell_count() {
            let word = self.word_of_case()?;
            match word.parse::<u8>() {
                Ok(value) if usize::from(value) <= side => values.push(value),
                _ => return self.malformed(format!("{word:?} is not a number from 0 to {side}")),
            }
        }
        let puzzle =
            Grid::from_values(shape, &values).or_else(|it| self.malformed(it.to_string()))?;
        Ok(Some(Case { line, solved: None, puzzle }))
    }
}

impl Iterator for Cases {
    type Item = Result<Case, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.count += 1;
        let case = match self.contest {
            _ if self.stopped => return None,
            Contest::Derived => self.derived(),
            Contest::Blocks => self.blocks(),
        };
        self.stopped = !matches!(case, Ok(Some(_)));
        case.transpose()
    }
}
