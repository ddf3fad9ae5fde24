//! XML: a puzzle is in an element's attribute, as OpenSudoku's `data`, or is an element's text.

use quick_xml::events::{BytesStart, Event};

use super::input::Input;
use super::sink::{Parser, Sink, Step};
use crate::error::Fault;
use crate::field::contents::{Contents, Place};
use crate::field::lines::Rows;
use crate::field::symbols::plain;
use crate::field::value::Value;
use crate::layout::choose::Chooser;
use crate::limits::{MAX_DEPTH, MAX_ROW_BYTES, too_deep, too_long};
use crate::names;
use crate::options::{Format, Settings};

pub(super) struct Xml {
    chooser: Chooser,
    open: Vec<Element>,
    /// Where the last tag ended. The indentation after it goes with the next.
    boundary: u64,
    /// A puzzle that was an element's text, since the next element may be its solution.
    held: Option<(Place, Contents)>,
    /// The last element's solution, which lies apart from its puzzle.
    solution_span: Option<Place>,
}

struct Element {
    name: String,
    place: Place,
    /// The row in its attributes.
    row: Option<Contents>,
    /// Its own text, and the short texts of the elements in it, which may be rows of a grid.
    text: Vec<u8>,
}

enum Tag {
    Start { name: String, attributes: Value<'static>, empty: bool },
    End,
    Text(Vec<u8>),
}

/// The markup that starts `text`, and its length.
fn tag(text: &[u8]) -> Result<(Tag, usize), quick_xml::Error> {
    let start = |element: BytesStart<'_>, empty| -> Result<Tag, quick_xml::Error> {
        let mut attributes = Vec::new();
        for attribute in element.html_attributes().with_checks(false) {
            let attribute = attribute?;
            let value =
                quick_xml::escape::unescape(&attribute.value).unwrap_or(attribute.value.clone());
            let name = attribute.key.local_name().as_ref().to_owned();
            attributes.push((name.into(), Value::Text(value.as_bytes().to_vec().into())));
        }
        let name = element.local_name().as_ref().to_ascii_lowercase();
        Ok(Tag::Start { name, attributes: Value::Record(attributes), empty })
    };
    let parse = |length: usize| {
        // Titles are sometimes in an old encoding, which the parser would refuse.
        let window: Vec<u8> =
            text.iter().take(length).map(|&it| if it.is_ascii() { it } else { b'~' }).collect();
        let mut reader = quick_xml::Reader::from_reader(&window[..]);
        reader.config_mut().allow_unmatched_ends = true;
        let tag = match reader.read_event()? {
            Event::Start(element) => start(element, false)?,
            Event::Empty(element) => start(element, true)?,
            Event::End(_) => Tag::End,
            Event::CData(text) => Tag::Text(text.as_bytes().to_vec()),
            _ => Tag::Text(Vec::new()),
        };
        Ok((tag, reader.buffer_position() as usize))
    };
    let mut length = 128;
    loop {
        match parse(length) {
            Err(_) if length < text.len().min(MAX_ROW_BYTES) => length *= 2,
            result => return result,
        }
    }
}

impl Xml {
    pub fn new(settings: &Settings) -> Xml {
        let chooser = Chooser::new(settings, Vec::new());
        Xml { chooser, open: Vec::new(), boundary: 0, held: None, solution_span: None }
    }

    /// The row in an element's attributes. A `game` is one, whatever they hold.
    fn row(
        &mut self,
        name: &str,
        attributes: &Value<'_>,
        sink: &mut Sink,
    ) -> Result<Option<Contents>, Fault> {
        let (wanted, mut fields) = (self.chooser.settings.wanted, Vec::new());
        attributes.flatten("", &mut fields);
        let data = fields.iter().find(|it| it.0 == "data").map(|it| it.1);
        let known = self.chooser.knows(fields.iter().map(|it| &*it.0));
        if known
            || fields.iter().any(|it| {
                it.1.size() > 15 && !names::is_other(&it.0) && it.1.contents(wanted).is_readable()
            })
        {
            return self.chooser.read_record(attributes, &mut sink.layout).map(Some);
        }
        let damaged = data.filter(|it| name == "game" || it.is_remnant() || names::is_puzzle(name));
        Ok(damaged.map(|data| data.contents(wanted)))
    }

    fn close(&mut self, end: u64, sink: &mut Sink) {
        let Some(Element { name, mut place, row, text }) = self.open.pop() else { return };
        place.span.end = end;
        if let Some(row) = row {
            self.flush(sink);
            return sink.push(place, row);
        }
        let (wanted, value) = (self.chooser.settings.wanted, Value::Text(text.trim_ascii().into()));
        let is_solution = names::is_solution(&name);
        let found = value.contents(if is_solution { wanted.solution() } else { wanted });
        let held = self.held.is_some();
        let unsolved = self.held.as_mut().filter(|it| it.1.solution.is_none() && !it.1.is_full());
        match unsolved {
            Some((_, row))
                if is_solution && value.size() > 15
                    || found.is_full() && !names::is_puzzle(&name) =>
            {
                row.solved_by(found);
                self.solution_span = Some(place);
            }
            _ if found.is_readable() && !is_solution && !names::is_other(&name)
                || value.is_remnant() && names::is_puzzle(&name) =>
            {
                self.flush(sink);
                self.held = Some((place, found));
            }
            _ if found.is_readable() => sink.layout.pass_over(&name),
            None if name == "game" && !held => sink.reject(place, "the game has no data attribute"),
            _ => {
                let text = plain(&text);
                let gap: &[u8] = if matches!(&*name, "td" | "cell" | "th") { b"\t" } else { b"\n" };
                let text = if gap == b"\t" && text.trim().is_empty() { "." } else { text.trim() };
                self.add_text(&[text.as_bytes(), gap].concat(), text.len() < 200);
            }
        }
    }

    fn add_text(&mut self, text: &[u8], wanted: bool) {
        if let Some(element) = self.open.last_mut().filter(|it| wanted && it.text.len() < 1 << 16) {
            element.text.extend(text);
        }
    }

    fn flush(&mut self, sink: &mut Sink) {
        if let Some((place, row)) = self.held.take() {
            self.solution_span.take().into_iter().for_each(|it| sink.scatter(it.span));
            sink.push(place, row);
        }
    }
}

impl Parser for Xml {
    fn step(&mut self, input: &mut Input, sink: &mut Sink) -> Result<Step, Fault> {
        let text = input.unread();
        let length = memchr::memchr(b'<', text).unwrap_or(text.len());
        self.add_text(&text[..length], true);
        input.consume(length);
        let (text, line) = (input.unread(), input.here().line);
        if text.is_empty() && input.ended() {
            self.flush(sink);
            return if self.open.is_empty() {
                Ok(Step::End)
            } else {
                Err(Fault::at(line, "the XML is cut short"))
            };
        }
        let (tag, length) = match tag(text) {
            Ok(found) if !text.is_empty() => found,
            Err(_) if text.len() >= MAX_ROW_BYTES => {
                return Err(Fault::at(line, too_long("an XML tag")));
            }
            Err(error) if input.ended() => {
                return Err(Fault::at(line, format!("not valid XML: {error}")));
            }
            _ => return Ok(Step::Starved),
        };
        let mut place = input.consume(length);
        let end = place.span.end;
        place.span.start = std::mem::replace(&mut self.boundary, end);
        match tag {
            Tag::Start { .. } if self.open.len() == MAX_DEPTH => {
                return Err(Fault::at(line, too_deep("the XML")));
            }
            Tag::Start { name, attributes, empty } => {
                let row = self.row(&name, &attributes, sink)?;
                if row.is_some() && self.open.iter().any(|it| it.row.is_some()) {
                    return Err(Fault::at(
                        line,
                        "not valid XML: the game before this one is not closed",
                    ));
                }
                let empty = empty || name == "br";
                self.open.push(Element { name, place, row, text: Vec::new() });
                if empty {
                    self.close(end, sink);
                }
            }
            Tag::End => self.close(end, sink),
            Tag::Text(text) => self.add_text(&text, true),
        }
        Ok(Step::More)
    }

    fn format(&self) -> Format {
        Format::OpenSudoku
    }
}
