//! The formats that are made of lines, and how a file's first puzzle chooses among them.

mod drawn;
mod list;
mod picture;
mod table;

use crate::cells::{is_cell, is_rule, is_scientific, plain, words};
use crate::error::Fault;
use crate::input::{Input, Line, Next, Place};
use crate::parser::{Parser, Settings, Sink, Step};
use crate::{Format, MAX_ROW_BYTES};
use drawn::Drawn;
use list::List;
use table::{Header, Table};

/// How many lines of titles may come before the first puzzle. Comments do not count.
const MAX_TITLES: usize = 1000;

/// What a command writes in place of a row that it could not read.
pub(crate) const INVALID: &str = "invalid";

enum Layout {
    Undecided,
    List,
    Drawn,
    Table(Box<Table>),
}

pub(crate) struct Text {
    settings: Settings,
    layout: Layout,
    list: List,
    drawn: Drawn,
    /// The likeliest header among the titles so far.
    header: Option<Header>,
    titles: usize,
    /// The first title, with the reason that it is no puzzle.
    first_title: Option<(u64, String)>,
}

impl Text {
    pub fn new(settings: &Settings) -> Text {
        let layout = match settings.options.format {
            Some(Format::Grid | Format::Sdk | Format::Ss) => Layout::Drawn,
            _ => Layout::Undecided,
        };
        let (list, drawn) = (List::new(settings), Drawn::new(settings));
        let settings = settings.clone();
        Text { settings, layout, list, drawn, header: None, titles: 0, first_title: None }
    }

    fn read(&mut self, line: Line<'_>, sink: &mut Sink) -> Result<(), Fault> {
        match &mut self.layout {
            Layout::Table(table) => return table.read(line, &self.settings, sink),
            Layout::List if self.list.read_quickly(&line, sink) => return Ok(()),
            _ => {}
        }
        let text = plain(line.text);
        let text = text.as_ref();
        match self.layout {
            Layout::Undecided => return self.detect(line, text, sink),
            _ if is_comment(text) => {}
            Layout::Drawn => self.drawn.read(text, line.place, &mut self.list, sink),
            _ if is_empty(text) || self.header.as_ref().is_some_and(|it| it.is(line.text)) => {}
            _ => {
                let (puzzle, solution) = self.list.read(text);
                sink.push(line.place, puzzle, solution);
            }
        }
        Ok(())
    }

    /// Reads a line while no puzzle has settled the layout.
    fn detect(&mut self, line: Line<'_>, text: &str, sink: &mut Sink) -> Result<(), Fault> {
        let format = self.settings.options.format;
        let may_be_table = matches!(format, None | Some(Format::Csv));
        if is_comment(text) && !(may_be_table && Header::hides_in_comment(text)) {
            return Ok(());
        }
        if is_binary(text) && !line.ahead.split(|&it| it == b'\n').any(|it| self.holds_puzzle(it)) {
            return Err(Fault::content("this is binary data, not a file of puzzles"));
        }
        if may_be_table && !is_comment(text) && !is_empty(text) {
            let listed = self.list.clone().read(text).0.is_ok_and(|it| !it.is_full());
            if let Some(table) = Table::starting_at(&line, &self.header, listed, &self.settings) {
                self.layout = Layout::Table(Box::new(table));
                return self.read(line, sink);
            }
        }
        let (puzzle, solution) = self.list.read(text);
        let problem = match puzzle {
            Ok(puzzle) if format.is_some() || !self.drawn.claims(&puzzle, line.ahead) => {
                self.drawn.finish(sink);
                self.layout = Layout::List;
                sink.push(line.place, Ok(puzzle), solution);
                return Ok(());
            }
            other => other.err(),
        };
        if format.is_none() && self.drawn.takes(text) {
            self.drawn.read(text, line.place, &mut self.list, sink);
            if self.drawn.has_read_a_grid() {
                self.layout = Layout::Drawn;
            }
        } else if let Some(problem) = problem.filter(|_| !is_empty(text)) {
            if is_damaged_row(text) {
                sink.push(line.place, Err(problem), None);
            } else {
                self.first_title.get_or_insert((line.place.line, problem.to_string()));
                self.title(&line)?;
            }
        }
        Ok(())
    }

    fn holds_puzzle(&self, line: &[u8]) -> bool {
        self.list.clone().read(&plain(line)).0.is_ok()
    }

    fn title(&mut self, line: &Line<'_>) -> Result<(), Fault> {
        let header = Header::new(line.text, &self.settings);
        if header.is_named() || !self.header.as_ref().is_some_and(Header::is_named) {
            self.header = Some(header);
        }
        self.titles += 1;
        if self.titles > MAX_TITLES {
            return Err(self.no_puzzles(&format!("the first {MAX_TITLES} lines hold no puzzles")));
        }
        Ok(())
    }

    fn no_puzzles(&self, cause: &str) -> Fault {
        match &self.first_title {
            Some((line, why)) if !self.header.as_ref().is_some_and(Header::is_named) => {
                Fault::at(*line, format!("{cause}: {why}"))
            }
            _ => Fault::content(cause),
        }
    }

    fn too_long(&mut self, place: Place, sink: &mut Sink) -> Result<(), Fault> {
        let cause = format!("the line is longer than the limit of {MAX_ROW_BYTES} bytes");
        if matches!(self.layout, Layout::Undecided) && place.span.is_empty() {
            return Err(Fault::at(place.line, cause));
        }
        self.finish(sink);
        sink.reject(place, cause);
        Ok(())
    }

    fn finish(&mut self, sink: &mut Sink) {
        match &mut self.layout {
            Layout::Table(table) => table.abandon_quote(sink),
            _ => self.drawn.finish(sink),
        }
    }
}

impl Parser for Text {
    fn step(&mut self, input: &mut Input, sink: &mut Sink) -> Result<Step, Fault> {
        while sink.room() > 0 {
            match input.next_line() {
                Next::Line(line) => self.read(line, sink)?,
                Next::TooLong(place) => self.too_long(place, sink)?,
                Next::Starved => {
                    // A first line may never end, so it is refused at once.
                    if input.in_long_line() && matches!(self.layout, Layout::Undecided) {
                        self.too_long(input.here(), sink)?;
                    }
                    return Ok(Step::Starved);
                }
                Next::End => {
                    self.finish(sink);
                    if sink.rows_seen == 0 {
                        return Err(self.no_puzzles("the file holds no puzzles"));
                    }
                    return Ok(Step::End);
                }
            }
        }
        Ok(Step::More)
    }

    fn format(&self) -> Format {
        match self.layout {
            Layout::Undecided | Layout::List => Format::Line,
            Layout::Drawn => Format::Grid,
            Layout::Table(_) => Format::Csv,
        }
    }

    fn release(&mut self, sink: &mut Sink) {
        self.drawn.release(sink);
    }
}

fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(['#', '%']) || text.starts_with("//") || text.starts_with("```")
}

/// Whether a line has nothing but spaces, separators and rules.
fn is_empty(text: &str) -> bool {
    words(text).all(is_rule)
}

fn is_binary(text: &str) -> bool {
    text.contains(|symbol: char| symbol.is_ascii_control() && !matches!(symbol, '\t'..='\r'))
}

/// Whether a line with no puzzle was meant to hold one, and so is not a title.
fn is_damaged_row(text: &str) -> bool {
    let cells = |text: &str| text.chars().filter(|&symbol| is_cell(symbol)).count();
    let remnant = |word: &str| {
        let digits = word.contains(|it: char| it.is_ascii_digit());
        let marked = digits || word.bytes().all(|it| it == b'.');
        let long = word.len() > 8 && word.len() - cells(word) <= word.len() / 10;
        let dotted = word.contains("..") && digits && cells(word) == word.len();
        let garbled = word.len() == 81 && word.chars().all(char::is_alphanumeric);
        marked && (long || dotted || word.len() > 70) || garbled || is_scientific(word)
    };
    // A frame of data with no column names is saved with their numbers as its header.
    let numbering = words(text).zip(0..).all(|(word, index)| word.parse() == Ok(index));
    let lone = words(text).filter(|word| word.len() < 10).count();
    let spread = lone > 40 && cells(text) * 10 > words(text).map(str::len).sum::<usize>() * 9;
    let only_word = words(text).count() == 1;
    // Among other words, a number of a dozen digits is a date or an id.
    let remnants = words(text).filter(|it| only_word || it.len() > 14 || it.contains(['.', '+']));
    text.trim() == INVALID
        || is_binary(text)
        || (spread && !numbering)
        || remnants.into_iter().any(remnant)
}
