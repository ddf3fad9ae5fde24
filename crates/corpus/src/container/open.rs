//! Chooses the parser for a stream by what it holds.

use std::fs::File;
use std::io;

use super::input::Input;
use super::json::Json;
use super::sink::{Members, Parser};
use super::source::{Content, Source, Stream};
use super::text::Text;
use super::xml::Xml;
use crate::error::Fault;
use crate::limits::{MAX_DEPTH, MAX_ROW_BYTES};
use crate::options::{Format, Settings};

pub(crate) struct Unread {
    pub stream: Stream,
    /// Whether to wait for full batches, rather than hand out the rows that have arrived.
    pub eager: bool,
    /// The same bytes as the stream, if they are in a regular file.
    pub file: Option<File>,
}

pub(crate) enum Opened {
    Rows(Input, Box<dyn Parser>),
    /// The members to read, and the names of those that hold solutions alone.
    #[cfg_attr(not(feature = "zip"), allow(dead_code))]
    Archive(Members, Vec<String>),
}

#[cfg_attr(not(feature = "all"), allow(unused_variables, unreachable_code, unreachable_patterns))]
pub(crate) fn open(
    Unread { stream, eager, file }: Unread,
    settings: &Settings,
) -> Result<Opened, Fault> {
    let source = Source::open(stream)?;
    let found = match source.content {
        Content::Text(_) => "text",
        Content::Parquet => "parquet",
        Content::Npy => "npy",
        Content::Arrow { .. } => "arrow",
        Content::Zip => "zip",
    };
    let binary = |it| {
        matches!(it, Format::Parquet | Format::Npy | Format::Arrow | Format::Npz | Format::Xlsx)
    };
    if let Some(format) = settings.options.format
        && found != "zip"
        && found != if binary(format) { format.name() } else { "text" }
    {
        return Err(Fault::content(format!("the file is {found}, not {format}")));
    }
    let parser: Box<dyn Parser> = match source.content {
        Content::Text(_) => return text(source.stream, eager, settings),
        #[cfg(feature = "parquet")]
        Content::Parquet => Box::new(super::parquet::open(source.into_file(file)?, settings)?),
        #[cfg(feature = "arrow")]
        Content::Arrow { .. } => {
            Box::new(super::arrow::Batches::new(super::arrow::ipc(source, file)?, None, settings))
        }
        #[cfg(feature = "npy")]
        Content::Npy => {
            Box::new(super::npy::Arrays::new(vec![(String::new(), source.stream)], settings)?)
        }
        #[cfg(feature = "zip")]
        Content::Zip => match super::zip::open(source.into_file(file)?, settings)? {
            super::zip::Archive::Arrays(arrays) => arrays,
            super::zip::Archive::Members(members, skipped) => {
                return Ok(Opened::Archive(members, skipped));
            }
        },
        #[cfg(not(feature = "all"))]
        _ => return Err(Fault::lacks(found)),
    };
    Ok(Opened::Rows(Input::new(Box::new(io::empty()), true, false), parser))
}

fn text(stream: Stream, eager: bool, settings: &Settings) -> Result<Opened, Fault> {
    let mut input = Input::new(stream, eager, settings.options.keep_originals);
    let format = loop {
        match settings.options.format.or_else(|| sniff(input.unread(), input.ended())) {
            Some(format) => break format,
            None => input.fill()?,
        }
    };
    if input.ended() && input.unread().is_empty() {
        return Err(Fault::NoRows(None, "the file is empty, so it holds no puzzles".to_owned()));
    }
    if input.unread().get(257..262) == Some(b"ustar") {
        return Err(Fault::content("this is a tar archive; unpack it, and name its folder"));
    }
    let parser: Box<dyn Parser> = match format {
        Format::Json | Format::Jsonl => Box::new(Json::new(settings)),
        Format::OpenSudoku => Box::new(Xml::new(settings)),
        _ => Box::new(Text::new(settings)),
    };
    Ok(Opened::Rows(input, parser))
}

/// Tells JSON and XML from lines by their first marks, past any comments. `None` asks for more.
fn sniff(text: &[u8], ended: bool) -> Option<Format> {
    let undecided = (ended || text.len() > MAX_ROW_BYTES).then_some(Format::Line);
    let mut text = text.trim_ascii_start();
    while text.starts_with(b"#") || text.starts_with(b"```") || text.starts_with(b"//") {
        let Some(end) = memchr::memchr2(b'\n', b'\r', text) else { return undecided };
        text = text[end..].trim_ascii_start();
    }
    let inside = text.iter().position(|byte| *byte != b'[' && !byte.is_ascii_whitespace());
    match (text, inside.map(|at| &text[at..])) {
        // C and Java write a list in braces, and Python quotes its keys singly.
        ([b'{', rest @ ..], _) => match rest.trim_ascii_start().first() {
            Some(b'{' | b'\'' | b'0'..=b'9') => Some(Format::Line),
            Some(_) => Some(Format::Json),
            None => undecided.map(|_| Format::Json),
        },
        ([b'<'] | [b'/'] | [b'`'] | [b'`', b'`'], _) => undecided,
        ([b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..], _) if !text.starts_with(b"<http") => {
            Some(Format::OpenSudoku)
        }
        ([b'[', ..], None) if text.len() > MAX_DEPTH => Some(Format::Json),
        (
            [b'[', ..],
            Some(
                [b'{' | b'"' | b']', ..]
                | [b'n', b'u', ..]
                | [b't', b'r', ..]
                | [b'f', b'a', ..]
                | [b'N', b'a', b'N', ..],
            ),
        ) => Some(Format::Json),
        ([b'[', ..], Some([b'n' | b't' | b'f'])) => undecided,
        // NumPy prints an array with no commas, and `[1] ...` may number a list.
        ([b'[', ..], Some(rest @ [b'0'..=b'9' | b'-', ..])) => {
            match rest.iter().find(|it| !it.is_ascii_digit() && !b"-.".contains(it)) {
                Some(b',')
                    if rest.iter().take(200).any(|it| b"'_".contains(it))
                        && !rest.contains(&b'"') =>
                {
                    Some(Format::Line)
                }
                Some(b',') => Some(Format::Json),
                Some(_) => Some(Format::Line),
                None => undecided,
            }
        }
        (_, Some(_)) => Some(Format::Line),
        (_, None) => undecided,
    }
}
