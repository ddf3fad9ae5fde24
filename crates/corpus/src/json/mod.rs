//! JSON and JSON Lines, in bounded memory.
//!
//! A value that reads as one row is one. A value that has puzzles deeper inside, or is too large to
//! be a row, is stepped into, and its members are treated likewise. `serde_json` parses each row.

mod extent;
mod row;

use serde_json::Value;

use crate::error::Fault;
use crate::input::{Input, Place};
use crate::parser::{Parser, Settings, Sink, Step};
use crate::{Format, MAX_DEPTH, MAX_ROW_BYTES};
use extent::{Extent, extent};
use row::{Reading, Rows};

pub(crate) struct Json {
    rows: Rows,
    /// The closing brackets of the values that were stepped into.
    open: Vec<u8>,
    /// Whether each value at the top is known to end with its line.
    lines: bool,
    /// Where the last member ended. The comma after it goes with the next.
    boundary: u64,
    /// The start of a line that is being skipped for its length.
    skipping: Option<Place>,
    /// The depth of a large list that holds no rows of ours, while its members are passed over.
    passing: Option<usize>,
}

/// A member of the innermost open value.
struct Member<'a> {
    key: Option<String>,
    text: &'a [u8],
    /// The bytes of the key and colon.
    lead: usize,
}

impl Json {
    pub fn new(settings: &Settings) -> Json {
        let lines = settings.options.format == Some(Format::Jsonl);
        Json {
            rows: Rows::new(settings),
            open: Vec::new(),
            lines,
            boundary: 0,
            skipping: None,
            passing: None,
        }
    }

    /// Reads past the key, if the open value is an object. `None` asks for more input.
    fn member<'a>(&self, input: &'a Input) -> Result<Option<Member<'a>>, Fault> {
        let text = input.unread();
        if self.open.last() != Some(&b'}') {
            return Ok(Some(Member { key: None, text, lead: 0 }));
        }
        let invalid = || Fault::at(input.here().line, "not valid JSON: a key is expected here");
        let length = match extent(text, false, MAX_DEPTH) {
            Extent::Whole(length) => length,
            Extent::Unfinished => return Ok(None),
            _ => return Err(invalid()),
        };
        let key = serde_json::from_slice(&text[..length]).map_err(|_| invalid())?;
        let value = match text[length..].trim_ascii_start() {
            [b':', value @ ..] => value.trim_ascii_start(),
            [] => &[],
            _ => return Err(invalid()),
        };
        let lead = text.len() - value.len();
        Ok((!value.is_empty()).then_some(Member { key: Some(key), text: value, lead }))
    }

    fn starved(&self, input: &Input) -> Result<Step, Fault> {
        match (input.ended(), input.unread().len() > 2 * MAX_ROW_BYTES) {
            (true, _) => Err(Fault::at(input.here().line, "the JSON is cut short")),
            (false, true) => Err(Fault::at(input.here().line, too_long())),
            (false, false) => Ok(Step::Starved),
        }
    }

    fn enter(&mut self, input: &mut Input, lead: usize) -> Result<Step, Fault> {
        if self.open.len() == MAX_DEPTH {
            return Err(Fault::at(input.here().line, too_deep()));
        }
        self.open.push(if input.unread()[lead] == b'[' { b']' } else { b'}' });
        self.boundary = input.consume(lead + 1).span.end;
        Ok(Step::More)
    }

    /// Moves past a member. At the top, its line end goes with it; inside, the comma before it.
    fn take(&mut self, input: &mut Input, length: usize) -> Place {
        let rest = &input.unread()[length..];
        let line_end = [&b"\r\n"[..], b"\n", b"\r"].into_iter().find(|end| rest.starts_with(end));
        let mut place = input
            .consume(length + line_end.filter(|_| self.open.is_empty()).map_or(0, <[u8]>::len));
        if !self.open.is_empty() {
            place.span.start = self.boundary;
        }
        self.boundary = place.span.end;
        place
    }

    /// Reports a line of JSON Lines that is no value, and moves on to the next.
    fn reject_line(&mut self, input: &mut Input, cause: &str, sink: &mut Sink) -> Step {
        let (unread, here) = (input.unread(), input.here());
        let end = memchr::memchr2(b'\n', b'\r', unread).or(input.ended().then_some(unread.len()));
        match end {
            Some(length) => {
                let mut place = self.take(input, length);
                let earlier = self.skipping.take();
                place.span.start = earlier.as_ref().unwrap_or(&here).span.start;
                sink.reject(place, if earlier.is_some() { too_long() } else { cause.to_owned() });
                return Step::More;
            }
            None if unread.len() > MAX_ROW_BYTES => {
                self.skipping.get_or_insert(here);
                input.consume(input.unread().len());
            }
            None => {}
        }
        Step::Starved
    }

    fn value(&mut self, input: &mut Input, sink: &mut Sink) -> Result<Step, Fault> {
        let (line, top) = (input.here().line, self.open.is_empty());
        let Some(Member { key, text, lead }) = self.member(input)? else {
            return self.starved(input);
        };
        self.lines |= top && extent::starts_json_lines(text);
        let by_line = top && self.lines;
        let container = matches!(text[0], b'[' | b'{');
        let foreign =
            self.passing.is_some() || key.as_deref().is_some_and(|it| self.rows.is_foreign(it));
        // A list of objects is never one row, so its first row need not wait for its end.
        if text[0] == b'[' && text[1..].trim_ascii_start().starts_with(b"{") && top && !by_line {
            return self.enter(input, lead);
        }
        let length = match extent(text, by_line, MAX_DEPTH - self.open.len()) {
            Extent::Whole(length) if length < text.len() || input.ended() || !input.is_eager() => {
                length
            }
            Extent::Whole(_) => return Ok(Step::Starved),
            Extent::TooDeep if by_line => return Ok(self.reject_line(input, &too_deep(), sink)),
            Extent::TooDeep => return Err(Fault::at(line, too_deep())),
            Extent::Unfinished if !input.ended() => return self.starved(input),
            _ if by_line => return Ok(self.reject_line(input, &syntax_error(text, true).1, sink)),
            Extent::TooLong if container && foreign && self.rows.wants_solutions() => {
                return Err(separate_solutions(line));
            }
            // What comes before the damage, or the limit, may still be read.
            Extent::TooLong if container => {
                self.passing = self.passing.or(foreign.then_some(self.open.len()));
                return self.enter(input, lead);
            }
            _ if container && top && self.rows.may_hold_rows(text) => {
                return self.enter(input, lead);
            }
            Extent::TooLong => return Err(Fault::at(line, too_long())),
            Extent::Unfinished | Extent::Broken => {
                let (lines, cause) = syntax_error(text, false);
                return Err(Fault::at(line + lines, cause));
            }
        };
        let text = &text[..length];
        let one_line = memchr::memchr2(b'\n', b'\r', text).is_none();
        let value: Value = match serde_json::from_str(&String::from_utf8_lossy(text)) {
            Ok(value) => value,
            Err(_) if by_line => {
                return Ok(self.reject_line(input, &syntax_error(text, true).1, sink));
            }
            Err(_) if container && self.rows.may_hold_rows(text) => return self.enter(input, lead),
            Err(_) => {
                let (lines, cause) = syntax_error(text, false);
                if top && !one_line {
                    return Err(Fault::at(line + lines, cause));
                }
                sink.reject(self.take(input, lead + length), cause);
                return Ok(Step::More);
            }
        };
        match self.rows.read(&value)? {
            Reading::Collection if foreign && self.rows.wants_solutions() => {
                return Err(separate_solutions(line));
            }
            _ if foreign => drop(self.take(input, lead + length)),
            Reading::Collection => return self.enter(input, lead),
            // Beside the puzzles, an object may have a title, a count and the like.
            Reading::Row(Err(_), _) if key.is_some() && !row::is_remnant(&value) => {
                self.take(input, lead + length);
            }
            Reading::Row(puzzle, solution) => {
                self.lines |= top && one_line;
                sink.push(self.take(input, lead + length), puzzle, solution);
            }
        }
        Ok(Step::More)
    }
}

impl Parser for Json {
    fn step(&mut self, input: &mut Input, sink: &mut Sink) -> Result<Step, Fault> {
        if self.skipping.is_some() {
            return Ok(self.reject_line(input, "", sink));
        }
        let filler = |byte: &&u8| byte.is_ascii_whitespace() || b",\x1a\x1e".contains(byte);
        input.consume(input.unread().iter().take_while(filler).count());
        match input.unread() {
            [] if input.ended() && self.open.is_empty() => Ok(Step::End),
            [] => self.starved(input),
            [0xef, 0xbb, 0xbf, ..] => {
                input.consume(3);
                Ok(Step::More)
            }
            [b'#' | b'`', ..] | [b'/', b'/', ..] => {
                let Some(length) = memchr::memchr2(b'\n', b'\r', input.unread())
                    .or(input.ended().then_some(input.unread().len()))
                else {
                    return self.starved(input);
                };
                input.consume(length);
                Ok(Step::More)
            }
            [closer, ..] if self.open.last() == Some(closer) => {
                self.open.pop();
                self.passing.take_if(|depth| *depth == self.open.len());
                self.boundary = input.consume(1).span.end;
                Ok(Step::More)
            }
            _ => self.value(input, sink),
        }
    }

    fn format(&self) -> Format {
        if self.lines { Format::Jsonl } else { Format::Json }
    }
}

fn too_long() -> String {
    format!("the JSON value is longer than the limit of {MAX_ROW_BYTES} bytes")
}

fn too_deep() -> String {
    format!("the JSON is nested deeper than the limit of {MAX_DEPTH} levels")
}

fn separate_solutions(line: u64) -> Fault {
    Fault::at(line, "the solutions are a list of their own; name this file with --solutions too")
}

/// What is wrong with the value that starts `text`, and how many lines further on.
fn syntax_error(text: &[u8], by_line: bool) -> (u64, String) {
    let end = memchr::memchr2(b'\n', b'\r', text).filter(|_| by_line).unwrap_or(text.len());
    match serde_json::from_slice::<Value>(&text[..end]) {
        Err(error) => {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            (error.line().saturating_sub(1) as u64, format!("not valid JSON: {cause}"))
        }
        Ok(_) => (0, too_long()),
    }
}
