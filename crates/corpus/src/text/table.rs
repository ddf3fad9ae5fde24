//! CSV and its kin: fields by their place, under a header if there is one.

use std::ops::Range;

use ninefold_core::Shape;

use crate::cells::{self, plain};
use crate::columns::{self, Columns, Doubt};
use crate::error::Fault;
use crate::input::{Line, Place};
use crate::parser::{Parsed, Role, Settings, Sink};
use crate::{MAX_ROW_BYTES, Problem};

/// A line with more fields than this is not taken for a header.
const MAX_COLUMNS: usize = 4096;

/// Splits records into fields.
struct Splitter {
    delimiter: u8,
    /// Built at the first quote, since its tables cost more than a typed puzzle does.
    quoted: Option<Box<csv_core::Reader>>,
    unquoted: Vec<u8>,
    ends: Vec<usize>,
    fields: Vec<Range<usize>>,
}

impl Splitter {
    fn new(delimiter: u8) -> Splitter {
        Splitter {
            delimiter,
            quoted: None,
            unquoted: Vec::new(),
            ends: Vec::new(),
            fields: Vec::new(),
        }
    }

    /// The fields of a record, or `None` if a quote is still open at its end.
    #[inline]
    fn split<'a>(&'a mut self, record: &'a [u8]) -> Option<Record<'a>> {
        self.fields.clear();
        let mut start = 0;
        for at in memchr::memchr2_iter(self.delimiter, b'"', record) {
            if record[at] == b'"' {
                return self.split_quoted(record);
            }
            // Columns that are lined up with spaces have runs of them.
            if at > start || self.delimiter != b' ' {
                self.fields.push(start..at);
            }
            start = at + 1;
        }
        self.fields.push(start..record.len());
        Some(Record { text: record, fields: &self.fields })
    }

    fn split_quoted(&mut self, record: &[u8]) -> Option<Record<'_>> {
        self.unquoted.resize(record.len() + 2, 0);
        self.ends.resize(record.len() + 2, 0);
        let build = || Box::new(csv_core::ReaderBuilder::new().delimiter(self.delimiter).build());
        let quoted = self.quoted.get_or_insert_with(build);
        quoted.reset();
        let (_, _, written, ended) = quoted.read_record(record, &mut self.unquoted, &mut self.ends);
        let (result, _, _, last) =
            quoted.read_record(b"\n", &mut self.unquoted[written..], &mut self.ends[ended..]);
        self.fields.clear();
        let mut start = 0;
        let ends = self.ends[..ended + last].iter();
        self.fields.extend(ends.map(|&end| std::mem::replace(&mut start, end)..end));
        let record = Record { text: &self.unquoted, fields: &self.fields };
        (result == csv_core::ReadRecordResult::Record).then_some(record)
    }
}

struct Record<'a> {
    text: &'a [u8],
    fields: &'a [Range<usize>],
}

impl Record<'_> {
    #[inline]
    fn get(&self, index: usize) -> Option<&[u8]> {
        Some(&self.text[self.fields.get(index)?.clone()])
    }

    fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.fields.iter().map(|field| &self.text[field.clone()])
    }

    fn names(&self) -> Vec<String> {
        self.iter().map(|name| plain(name).trim().trim_matches(['"', '\'']).to_owned()).collect()
    }

    fn grids(&self, settings: &Settings) -> Vec<Parsed> {
        self.iter().map(|field| cells::field(field, settings.shape(), settings.role)).collect()
    }

    #[inline]
    fn read(&self, columns: Columns, settings: &Settings) -> (Parsed, Option<Parsed>) {
        let puzzle = match self.get(columns.puzzle) {
            Some(field) => cells::field(field, settings.shape(), settings.role),
            None => Err(Problem::new(format!("the row ends before column {}", columns.puzzle + 1))),
        };
        let stated = columns.solution.filter(|_| settings.options.keep_solutions);
        let solution = stated.map(|index| self.get(index).unwrap_or_default());
        let solution = solution.filter(|field| !field.trim_ascii().is_empty());
        (puzzle, solution.map(|field| cells::field(field, settings.shape(), Role::Solution)))
    }
}

fn has_odd_quotes(line: &[u8]) -> bool {
    memchr::memchr_iter(b'"', line).count() % 2 == 1
}

/// The delimiter that a line has most of outside quotes.
fn delimiter_of(line: &[u8]) -> Option<u8> {
    let outside = || line.split(|&byte| byte == b'"').step_by(2).flatten();
    let counts = b",|;\t".map(|it| (outside().filter(|&&byte| byte == it).count(), it));
    counts.into_iter().max_by_key(|&(count, _)| count).filter(|it| it.0 > 0).map(|it| it.1)
}

/// A line before the first puzzle, which may turn out to name the columns.
#[derive(Clone)]
pub(super) struct Header {
    text: Vec<u8>,
    delimiter: u8,
    names: Vec<String>,
    named: bool,
}

impl Header {
    pub fn new(text: &[u8], settings: &Settings) -> Header {
        let options = &settings.options;
        let asked = || options.puzzle_column.iter().chain(&options.solution_column);
        let whole_name = asked().any(|name| name.as_bytes() == text.trim_ascii());
        let spaced = settings.names_a_column() && !whole_name && text.contains(&b' ');
        let delimiter = delimiter_of(text).unwrap_or(if spaced { b' ' } else { b',' });
        let bare = text.strip_prefix(b"#").map_or(text, |rest| rest.trim_ascii_start());
        let mut splitter = Splitter::new(delimiter);
        let names = splitter
            .split(bare)
            .filter(|it| it.fields.len() <= MAX_COLUMNS)
            .map(|it| it.names())
            .unwrap_or_default();
        let known = |it: &String| columns::names_a_puzzle(it) || columns::names_a_solution(it);
        let is_asked = |it: &String| asked().any(|name| name.eq_ignore_ascii_case(it));
        let named = names.iter().any(|name| is_asked(name) || known(name) && !name.contains(' '));
        Header { text: text.to_vec(), delimiter, names, named }
    }

    /// Whether a name says that this line is a header, and not just a title.
    pub fn is_named(&self) -> bool {
        self.named
    }

    /// Whether a line repeats the header, as where files were joined end to end.
    pub fn is(&self, line: &[u8]) -> bool {
        line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line) == self.text
    }

    /// Whether a comment is a header, as in `# puzzle,solution` or `#,puzzle`.
    pub fn hides_in_comment(text: &str) -> bool {
        let bare = text.trim_start_matches(['#', ' ']);
        let mut names = bare.split([',', ';', '\t']);
        !bare.contains(' ') && names.clone().count() > 1 && names.any(columns::names_a_puzzle)
    }
}

pub(super) struct Table {
    splitter: Splitter,
    header: Header,
    /// Chosen by the first row whose puzzle can be read.
    columns: Option<Columns>,
    /// The lines so far of a record with a line end inside quotes.
    open: Option<(Place, Vec<u8>)>,
}

impl Table {
    /// A table, if `line` is its first row. `listed` says that the line would do for a list, which
    /// is the better reading of a table with no header.
    pub fn starting_at(
        line: &Line<'_>,
        header: &Option<Header>,
        listed: bool,
        settings: &Settings,
    ) -> Option<Table> {
        let own = Header::new(line.text, settings);
        let grids = |delimiter| {
            let grids = Splitter::new(delimiter).split(line.text).map(|it| it.grids(settings));
            grids.is_some_and(|grids| grids.iter().any(Result::is_ok))
        };
        let fits = |header: &&Header| {
            let alone = header.names.len() == 1 && settings.names_a_column();
            let open = line.text.contains(&b'"');
            let same = own.names.len() == header.names.len() && own.delimiter == header.delimiter;
            let split = header.names.len() > 1 && (line.text.contains(&header.delimiter) || open);
            let has_digits = line.text.iter().any(u8::is_ascii_digit);
            // Under a header that is plainly one, even a line of words is a row.
            let plain =
                split || header.names.iter().skip(1).any(|it| columns::names_a_solution(it));
            let damaged = !listed && (has_digits && (split || alone) || plain && !own.named);
            match header.named {
                true => damaged || (split || alone) && grids(header.delimiter),
                false => split && same && grids(header.delimiter),
            }
        };
        let header = match header.as_ref().filter(fits) {
            Some(header) => header.clone(),
            None if settings.names_a_column() && (listed || grids(own.delimiter)) => {
                Header { text: Vec::new(), names: vec![String::new(); own.names.len()], ..own }
            }
            None => return None,
        };
        Some(Table { splitter: Splitter::new(header.delimiter), header, columns: None, open: None })
    }

    #[inline]
    pub fn read(
        &mut self,
        line: Line<'_>,
        settings: &Settings,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        if let (Some(Columns { puzzle: 0, solution }), None) = (self.columns, &self.open)
            && settings.shape().is_none_or(|shape| shape == Shape::CLASSIC)
            && let Some((field, [delimiter, rest @ ..])) = line.text.split_at_checked(81)
            && *delimiter == self.splitter.delimiter
            && let Some(puzzle) = cells::classic(field)
        {
            // The commonest table by far starts with a plain 9×9 puzzle, and needs no splitting.
            match solution.filter(|_| settings.options.keep_solutions) {
                None if memchr::memchr(b'"', rest).is_none() => {
                    sink.push(line.place, Ok(puzzle), None);
                    return Ok(());
                }
                Some(1) => {
                    if let Some(solution) = cells::classic(rest) {
                        sink.push(line.place, Ok(puzzle), Some(Ok(solution)));
                        return Ok(());
                    }
                }
                _ => {}
            }
        }
        if let (Some(columns), None) = (self.columns, &self.open)
            && line.text.first() != Some(&b'#')
            && let Some(record) = self.splitter.split(line.text)
            && let (Ok(puzzle), solution) = record.read(columns, settings)
        {
            sink.push(line.place, Ok(puzzle), solution);
            return Ok(());
        }
        self.read_with_care(line, settings, sink)
    }

    #[cold]
    fn read_with_care(
        &mut self,
        line: Line<'_>,
        settings: &Settings,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let too_long = self.open.as_ref().is_some_and(|(_, text)| text.len() > MAX_ROW_BYTES);
        if too_long || self.open.is_some() && self.is_whole_row(line.text, settings) {
            self.abandon_quote(sink);
        }
        let (place, text) = match self.open.take() {
            Some((mut place, mut text)) => {
                place.span.end = line.place.span.end;
                text.push(b'\n');
                text.extend(line.text);
                // An even number of quotes leaves the field open, so there is no need to split yet.
                if !has_odd_quotes(line.text) {
                    self.open = Some((place, text));
                    return Ok(());
                }
                (place, text)
            }
            None if self.is_no_row(line.text, settings) => return Ok(()),
            None => (line.place, line.text.to_vec()),
        };
        let Some(record) = self.splitter.split(&text) else {
            self.open = Some((place, text));
            return Ok(());
        };
        let names = &self.header.names;
        let chosen = || columns::choose(names, &record.grids(settings), settings);
        match self.columns.map_or_else(chosen, Ok) {
            Ok(columns) => {
                let (puzzle, solution) = record.read(columns, settings);
                self.columns = self.columns.or(puzzle.is_ok().then_some(columns));
                sink.push(place, puzzle, solution);
            }
            Err(doubt @ Doubt::Nothing) => sink.reject(place, doubt.describe(names)),
            Err(doubt) => return Err(doubt.into_fault(names)),
        }
        Ok(())
    }

    /// A row may start with `#` too, as an id does, if it has its fields and its puzzle.
    fn is_no_row(&mut self, line: &[u8], settings: &Settings) -> bool {
        let text = plain(line);
        let has_id = self.columns.is_none_or(|columns| columns.puzzle > 0);
        let comment = super::is_comment(&text) && !(has_id && self.is_whole_row(line, settings));
        comment || super::is_empty(&text) || self.header.is(line)
    }

    /// A quote that was never closed must not swallow the rows after it.
    fn is_whole_row(&mut self, line: &[u8], settings: &Settings) -> bool {
        let columns = self.header.names.len();
        !has_odd_quotes(line)
            && self.splitter.split(line).is_some_and(|record| {
                record.fields.len() >= columns && record.grids(settings).iter().any(Result::is_ok)
            })
    }

    pub fn abandon_quote(&mut self, sink: &mut Sink) {
        if let Some((place, _)) = self.open.take() {
            sink.reject(place, "a quote opens in this row and is never closed");
        }
    }
}
