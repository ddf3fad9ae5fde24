//! Opens a file, chooses its parser, and hands out its rows.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::Fault;
use crate::input::Input;
use crate::json::Json;
use crate::parser::{Parser, Role, Settings, Sink, Step};
use crate::source::{Content, Source, Stream};
use crate::text::Text;
use crate::xml::Xml;
use crate::{Batch, Error, Format, Options};

/// A batch is given room for this many rows at most before they arrive.
const MAX_RESERVED: usize = 1 << 14;

/// A stream of rows from one file.
///
/// Faults in the content come from [`Reader::next_batch`], after the rows before them.
pub struct Reader {
    name: Arc<str>,
    settings: Settings,
    state: State,
    sink: Sink,
    bytes: Arc<AtomicU64>,
    total: Option<u64>,
    solutions: Option<Box<Reader>>,
}

enum State {
    Unread(Unread),
    Reading(Input, Box<dyn Parser>),
    Failed(Fault),
    Done,
}

struct Unread {
    stream: Stream,
    /// Whether to wait for full batches, rather than hand out the rows that have arrived.
    eager: bool,
    /// The same bytes as the stream, if they are in a regular file.
    file: Option<File>,
}

struct Counted<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl Reader {
    /// Opens the file at `path`.
    pub fn open(path: &Path, options: &Options) -> Result<Reader, Error> {
        let name = path.display().to_string();
        let opened = File::open(path).and_then(|file| {
            let about = file.metadata()?;
            if about.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let regular = about.is_file().then(|| file.try_clone()).transpose()?;
            Ok((file, regular))
        });
        let (file, regular) = opened.map_err(|error| Fault::Io(error).in_file(&name))?;
        let reader = Reader::new(&name, file, options)?;
        Ok(if regular.is_some() { reader.eager(regular) } else { reader })
    }

    /// Tells a new reader to wait for full batches, and which regular file its stream is, if any.
    pub(crate) fn eager(mut self, file: Option<File>) -> Reader {
        self.total = file.as_ref().and_then(|file| Some(file.metadata().ok()?.len()));
        if let State::Unread(unread) = &mut self.state {
            (unread.eager, unread.file) = (true, file);
        }
        self
    }

    /// Reads a stream, which messages will call `name`. Nothing is read before the first batch.
    pub fn new(
        name: &str,
        input: impl Read + Send + 'static,
        options: &Options,
    ) -> Result<Reader, Error> {
        let solutions = options.solutions.as_ref().map(|path| {
            let second = Options {
                shape: options.shape,
                solution_column: options.solution_column.clone(),
                keep_solutions: true,
                ..Options::default()
            };
            let mut reader = Box::new(Reader::open(path, &second)?);
            reader.settings.role = Role::Solution;
            Ok(reader)
        });
        let solutions = solutions.transpose()?;
        let mut options = options.clone();
        options.solution_column.take_if(|_| solutions.is_some());
        let bytes = Arc::new(AtomicU64::new(0));
        let stream = Box::new(Counted(input, bytes.clone()));
        Ok(Reader {
            name: name.into(),
            state: State::Unread(Unread { stream, eager: false, file: None }),
            sink: Sink::new(name, &options),
            solutions: solutions.filter(|_| options.keep_solutions),
            settings: Settings { options, role: Role::Puzzle },
            bytes,
            total: None,
        })
    }

    /// Up to `max_rows` further rows, or `None` at the end and after an error.
    ///
    /// From a regular file, each batch but the last is full. From any other stream, a batch has the
    /// rows that have arrived, and the reader waits only while it has none.
    pub fn next_batch(&mut self, max_rows: usize) -> Result<Option<Batch>, Error> {
        self.sink.begin(max_rows);
        self.sink.batch.reserve(if self.total.is_some() { max_rows.min(MAX_RESERVED) } else { 0 });
        if let Err(fault) = self.fill() {
            self.state = State::Failed(fault);
        }
        let mut batch = std::mem::replace(&mut self.sink.batch, Batch::new(self.name.clone()));
        if batch.is_empty()
            && let State::Failed(fault) = std::mem::replace(&mut self.state, State::Done)
        {
            self.solutions = None;
            return Err(fault.in_file(&self.name));
        }
        if let Some(mut solutions) = self.solutions.take() {
            solutions.supply(&mut batch).inspect_err(|_| self.state = State::Done)?;
            self.solutions = Some(solutions);
        }
        Ok((!batch.is_empty()).then_some(batch))
    }

    fn fill(&mut self) -> Result<(), Fault> {
        if matches!(self.state, State::Unread(..))
            && let State::Unread(unread) = std::mem::replace(&mut self.state, State::Done)
        {
            self.state = start(unread, &self.settings)?;
        }
        let (State::Reading(input, parser), sink) = (&mut self.state, &mut self.sink) else {
            return Ok(());
        };
        let mut copied = 0;
        loop {
            let step = if sink.room() > 0 { parser.step(input, sink) } else { Ok(Step::More) };
            let waits = matches!(step, Ok(Step::Starved)) && !input.is_eager();
            if waits {
                parser.release(sink);
            }
            for span in &sink.spans[std::mem::replace(&mut copied, sink.spans.len())..] {
                sink.batch.push_original(input.text(span));
            }
            match step? {
                Step::End if sink.rows_seen == 0 => {
                    return Err(Fault::content("the file holds no puzzles"));
                }
                Step::End => return Ok(()),
                _ if sink.room() == 0 || waits && !sink.batch.is_empty() => return Ok(()),
                Step::Starved => input.fill()?,
                Step::More => {}
            }
        }
    }

    /// Gives each row of `batch` the next solution of this file. An empty batch is the end.
    fn supply(&mut self, batch: &mut Batch) -> Result<(), Error> {
        let mismatch = |name: &str, which: &str, puzzles: &str| {
            Fault::content(format!("there are {which} solutions than rows in {puzzles}"))
                .in_file(name)
        };
        if batch.is_empty() && self.next_batch(1)?.is_some() {
            return Err(mismatch(&self.name, "more", batch.source()));
        }
        let mut index = 0;
        while index < batch.len() {
            let found = self.next_batch(batch.len() - index)?;
            let found = found.ok_or_else(|| mismatch(&self.name, "fewer", batch.source()))?;
            for row in found.rows() {
                let solution = row.solution.unwrap_or(row.puzzle.map(|at| &found.puzzles()[at]));
                batch.set_solution(index, solution.cloned().map_err(Clone::clone));
                index += 1;
            }
        }
        Ok(())
    }

    /// The bytes read so far, and the file's size if it is known.
    pub fn progress(&self) -> (u64, Option<u64>) {
        if let (State::Reading(_, parser), Some(total)) = (&self.state, self.total)
            && let Some((rows, all @ 1..)) = parser.progress()
        {
            return ((u128::from(total) * u128::from(rows) / u128::from(all)) as u64, self.total);
        }
        (self.bytes.load(Ordering::Relaxed), self.total)
    }

    /// The format that the rows so far were read as; `None` before the first batch and at the end.
    /// A table with no header counts as [`Format::Line`], and any drawing as [`Format::Grid`].
    pub fn format(&self) -> Option<Format> {
        match &self.state {
            State::Reading(_, parser) => Some(parser.format()),
            _ => None,
        }
    }

    /// Where the rows of the last batch lie in the decoded text, if originals are kept.
    pub(crate) fn spans(&self) -> &[Range<u64>] {
        &self.sink.spans
    }
}

fn start(Unread { stream, eager, file }: Unread, settings: &Settings) -> Result<State, Fault> {
    let format = settings.options.format;
    let source = Source::open(stream)?;
    let found = match source.content {
        Content::Text(_) => None,
        Content::Parquet => Some(Format::Parquet),
        Content::Npy => Some(Format::Npy),
    };
    if let Some(format) = format
        && found != Some(format)
        && (found.is_some() || matches!(format, Format::Parquet | Format::Npy))
    {
        let found = found.map_or("text", Format::name);
        return Err(Fault::content(format!("the file is {found}, not {format}")));
    }
    if found.is_some() {
        let unused = Input::new(Box::new(io::empty()), true, false);
        return Ok(State::Reading(unused, binary_parser(source, file, settings)?));
    }
    let mut input = Input::new(source.stream, eager, settings.options.keep_originals);
    let format = loop {
        match format.or_else(|| sniff_text(input.unread(), input.ended())) {
            Some(format) => break format,
            None => input.fill()?,
        }
    };
    if input.ended() && input.unread().is_empty() {
        return Err(Fault::content("the file is empty, so it holds no puzzles"));
    }
    let parser: Box<dyn Parser> = match format {
        Format::Json | Format::Jsonl => Box::new(Json::new(settings)),
        Format::OpenSudoku => Box::new(Xml::new(settings)),
        _ => Box::new(Text::new(settings)),
    };
    Ok(State::Reading(input, parser))
}

#[cfg_attr(not(all(feature = "npy", feature = "parquet")), allow(unused_variables))]
fn binary_parser(
    source: Source,
    file: Option<File>,
    settings: &Settings,
) -> Result<Box<dyn Parser>, Fault> {
    match source.content {
        #[cfg(feature = "parquet")]
        Content::Parquet => {
            Ok(Box::new(crate::parquet::Parquet::new(source.into_file(file)?, settings)?))
        }
        #[cfg(not(feature = "parquet"))]
        Content::Parquet => Err(crate::source::missing_feature("parquet")),
        #[cfg(feature = "npy")]
        _ => Ok(Box::new(crate::npy::Npy::new(source.stream, settings)?)),
        #[cfg(not(feature = "npy"))]
        _ => Err(crate::source::missing_feature("npy")),
    }
}

/// Tells JSON and XML from lines by their first marks, past any comments. `None` asks for more.
fn sniff_text(text: &[u8], ended: bool) -> Option<Format> {
    let undecided = (ended || text.len() > crate::MAX_ROW_BYTES).then_some(Format::Line);
    let mut text = text.trim_ascii_start();
    while text.starts_with(b"#") || text.starts_with(b"`") || text.starts_with(b"//") {
        let Some(end) = memchr::memchr2(b'\n', b'\r', text) else { return undecided };
        text = text[end..].trim_ascii_start();
    }
    let inside = text.iter().position(|byte| *byte != b'[' && !byte.is_ascii_whitespace());
    match (text.first(), inside.map(|at| &text[at..])) {
        (Some(b'{'), _) => Some(Format::Json),
        (Some(b'<'), _) => Some(Format::OpenSudoku),
        (Some(b'['), None) if text.len() > crate::MAX_DEPTH => Some(Format::Json),
        (Some(b'['), Some([b'{' | b'"' | b']' | b'n' | b't' | b'f', ..])) => Some(Format::Json),
        // NumPy prints an array with no commas, and `[1] ...` may number a list.
        (Some(b'['), Some(rest @ [b'0'..=b'9' | b'-', ..])) => {
            match rest.iter().find(|it| !it.is_ascii_digit() && !b"-.".contains(it)) {
                Some(b',') => Some(Format::Json),
                Some(_) => Some(Format::Line),
                None => undecided,
            }
        }
        (Some(b'/'), _) if text.len() == 1 => undecided,
        (_, Some(_)) => Some(Format::Line),
        (_, None) => undecided,
    }
}
