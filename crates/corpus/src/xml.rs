//! OpenSudoku's XML: a `game` element for each puzzle, which is in its `data` attribute.

use quick_xml::events::{BytesStart, Event};

use crate::error::Fault;
use crate::input::{Input, Place};
use crate::parser::{Parsed, Parser, Settings, Sink, Step};
use crate::{Format, MAX_DEPTH, MAX_ROW_BYTES, Problem, cells};

pub(crate) struct Xml {
    settings: Settings,
    depth: usize,
    /// Where the last tag ended. The indentation after it goes with the next.
    boundary: u64,
    /// A game whose end tag is still to come, and its depth.
    open: Option<(Place, Parsed, usize)>,
}

enum Tag {
    Start(Option<Parsed>),
    Empty(Option<Parsed>),
    End,
    Other,
}

impl Xml {
    pub fn new(settings: &Settings) -> Xml {
        Xml { settings: settings.clone(), depth: 0, boundary: 0, open: None }
    }

    /// The markup that starts `text`, and its length.
    fn tag(&self, text: &[u8]) -> Result<(Tag, usize), quick_xml::Error> {
        // Titles are sometimes in an old encoding, which the parser would refuse.
        let window = |length: usize| -> Vec<u8> {
            text.iter()
                .take(length)
                .map(|&byte| if byte.is_ascii() { byte } else { b'~' })
                .collect()
        };
        let parse = |window: Vec<u8>| {
            let mut reader = quick_xml::Reader::from_reader(&window[..]);
            reader.config_mut().allow_unmatched_ends = true;
            let tag = match reader.read_event()? {
                Event::Start(element) => Tag::Start(self.game(&element)),
                Event::Empty(element) => Tag::Empty(self.game(&element)),
                Event::End(_) => Tag::End,
                _ => Tag::Other,
            };
            Ok((tag, reader.buffer_position() as usize))
        };
        let mut length = 128;
        loop {
            match parse(window(length)) {
                Err(_) if length < text.len().min(MAX_ROW_BYTES) => length *= 2,
                result => return result,
            }
        }
    }

    fn game(&self, element: &BytesStart<'_>) -> Option<Parsed> {
        element.local_name().as_ref().eq_ignore_ascii_case("game").then(|| {
            let data = element.try_get_attribute("data").map_err(Problem::new)?;
            let data = data.ok_or(Problem::new("the game has no data attribute"))?;
            let text = quick_xml::escape::unescape(&data.value).map_err(Problem::new)?;
            cells::field(text.as_bytes(), self.settings.shape(), self.settings.role)
        })
    }
}

impl Parser for Xml {
    fn step(&mut self, input: &mut Input, sink: &mut Sink) -> Result<Step, Fault> {
        let text = input.unread();
        input.consume(memchr::memchr(b'<', text).unwrap_or(text.len()));
        let (text, line) = (input.unread(), input.here().line);
        if text.is_empty() {
            return match (input.ended(), self.depth) {
                (false, _) => Ok(Step::Starved),
                (true, 0) => Ok(Step::End),
                (true, _) => Err(Fault::at(line, "the XML is cut short")),
            };
        }
        let (tag, length) = match self.tag(text) {
            Ok(found) => found,
            Err(_) if text.len() >= MAX_ROW_BYTES => {
                let cause =
                    format!("an XML tag does not end within the limit of {MAX_ROW_BYTES} bytes");
                return Err(Fault::at(line, cause));
            }
            Err(error) if input.ended() => {
                return Err(Fault::at(line, format!("not valid XML: {error}")));
            }
            Err(_) => return Ok(Step::Starved),
        };
        let mut place = input.consume(length);
        place.span.start = std::mem::replace(&mut self.boundary, place.span.end);
        match tag {
            Tag::Start(Some(_)) | Tag::Empty(Some(_)) if self.open.is_some() => {
                return Err(Fault::at(
                    line,
                    "not valid XML: the game before this one is not closed",
                ));
            }
            Tag::Empty(Some(puzzle)) => sink.push(place, puzzle, None),
            Tag::Start(_) if self.depth == MAX_DEPTH => {
                let cause =
                    format!("the XML is nested deeper than the limit of {MAX_DEPTH} levels");
                return Err(Fault::at(line, cause));
            }
            Tag::Start(game) => {
                self.depth += 1;
                self.open = self.open.take().or(game.map(|puzzle| (place, puzzle, self.depth)));
            }
            Tag::End => {
                if let Some((mut start, puzzle, _)) = self.open.take_if(|it| it.2 == self.depth) {
                    start.span.end = place.span.end;
                    sink.push(start, puzzle, None);
                }
                self.depth = self.depth.saturating_sub(1);
            }
            Tag::Empty(None) | Tag::Other => {}
        }
        Ok(Step::More)
    }

    fn format(&self) -> Format {
        Format::OpenSudoku
    }
}
