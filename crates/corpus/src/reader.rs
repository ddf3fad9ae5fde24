//! Opens a file and hands out its rows.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use crate::error::Fault;
use crate::{Batch, Error, Options, Problem};

/// A stream of rows from one file.
pub struct Reader {
    name: String,
    input: BufReader<Box<dyn Read + Send>>,
    total: Option<u64>,
    bytes: u64,
    line: u64,
    any: bool,
}

impl Reader {
    /// Opens the file at `path`.
    pub fn open(path: &Path, options: &Options) -> Result<Reader, Error> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Fault::from(error).in_file(&name))?;
        let total = file.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
        Ok(Reader { total, ..Reader::new(&name, file, options)? })
    }

    /// Reads a stream, which messages will call `name`.
    pub fn new(
        name: &str,
        input: impl Read + Send + 'static,
        _: &Options,
    ) -> Result<Reader, Error> {
        let input = BufReader::new(Box::new(input) as Box<dyn Read + Send>);
        Ok(Reader { name: name.to_owned(), input, total: None, bytes: 0, line: 0, any: false })
    }

    /// Up to `max_rows` further rows, or `None` at the end.
    pub fn next_batch(&mut self, max_rows: usize) -> Result<Option<Batch>, Error> {
        let (mut batch, mut bytes) = (Batch::new(self.name.as_str()), Vec::new());
        while batch.len() < max_rows
            && (batch.is_empty() || self.total.is_some() || self.input.buffer().contains(&b'\n'))
        {
            bytes.clear();
            match self.input.read_until(b'\n', &mut bytes) {
                Ok(0) => break,
                Ok(count) => self.bytes += count as u64,
                Err(error) => return Err(Fault::from(error).in_file(&self.name)),
            }
            self.line += 1;
            let text = String::from_utf8_lossy(&bytes);
            let field = text.trim().split([',', ':', ' ', '\t']).next().unwrap_or_default();
            let header = self.line == 1 && field.chars().all(char::is_alphabetic);
            if !(field.is_empty() || field.starts_with('#') || header) {
                batch.push(self.line, field.parse().map_err(Problem::new));
                self.any = true;
            }
        }
        if !self.any {
            return Err(Fault::content("the file holds no puzzles").in_file(&self.name));
        }
        Ok((!batch.is_empty()).then_some(batch))
    }

    /// The bytes read so far, and the file's size if it is known.
    pub fn progress(&self) -> (u64, Option<u64>) {
        (self.bytes, self.total)
    }
}
