//! Copies a file without some of its rows.

use std::io::{self, BufRead, BufReader, Read, Write};

use crate::error::Fault;
use crate::source::{Content, Encoding, Stream};
use crate::{Error, Format, Options, Reader, Snapshot};

/// Copies `inputs` to `out`, with only the rows that `keep` chooses by their index, from 0, as
/// readers with these options count them through all the inputs.
///
/// The rest stays as it is: the format, encoding, header, comments and other columns. The copy is
/// not compressed. Several inputs must pass [`check_joinable`]. A failure to write comes back as
/// the [`Error::io_error`] of an error that names the input.
pub fn filter(
    inputs: &[Snapshot],
    options: &Options,
    keep: &dyn Fn(u64) -> bool,
    out: &mut dyn Write,
) -> Result<(), Error> {
    check_joinable(inputs, options)?;
    let Some(first) = inputs.first() else { return Ok(()) };
    let located = |fault: Fault| fault.in_file(first.name());
    let source = first.source().map_err(located)?;
    match source.content {
        Content::Text(encoding) => {
            let copier = Copier::new(encoding, out).map_err(|error| located(error.into()))?;
            filter_text(inputs, options, keep, copier)
        }
        #[cfg(feature = "npy")]
        Content::Npy => {
            crate::npy::filter(source.stream, options.shape, keep, out).map_err(located)
        }
        #[cfg(feature = "parquet")]
        Content::Parquet => {
            let file = first.whole_file().and_then(|file| Ok(source.into_file(file)?));
            file.and_then(|file| crate::parquet::filter(file, keep, out)).map_err(located)
        }
        #[cfg(not(all(feature = "npy", feature = "parquet")))]
        other => Err(located(crate::source::missing_feature(&format!("{other:?}").to_lowercase()))),
    }
}

/// Checks that the rows of several inputs can share one file: that they are all lists, all
/// drawings, all JSON Lines, or all tables with the same header. It reads one row of each.
pub fn check_joinable(inputs: &[Snapshot], options: &Options) -> Result<(), Error> {
    let [first, others @ ..] = inputs else { return Ok(()) };
    for other in others {
        let (wanted, found) = (layout(first, options)?, layout(other, options)?);
        let cause = match wanted.0 {
            Format::Line | Format::Grid | Format::Jsonl | Format::Csv if wanted == found => {
                continue;
            }
            Format::Csv if found.0 == Format::Csv => "their headers differ".to_owned(),
            format if format == found.0 => format!("{format} files cannot be joined"),
            format => format!("one is {} and the other {format}", found.0),
        };
        let cause = format!("its rows cannot share a file with those of {}: {cause}", first.name());
        return Err(
            Fault::Request(cause + "; convert them to one file first").in_file(other.name())
        );
    }
    Ok(())
}

/// A reader that notes where each row lies.
fn locator(input: &Snapshot, options: &Options) -> Result<Reader, Error> {
    let rest = options.clone();
    input.reader(&Options { keep_originals: true, keep_solutions: false, solutions: None, ..rest })
}

/// An input's format, and its header if it is a table.
fn layout(input: &Snapshot, options: &Options) -> Result<(Format, Vec<u8>), Error> {
    let mut reader = locator(input, options)?;
    reader.next_batch(1)?;
    let (format, mut header) = (reader.format().unwrap_or(Format::Line), Vec::new());
    if let (Format::Csv, Some(first_row)) = (format, reader.spans().first()) {
        let read = input
            .source()
            .and_then(|it| Ok(it.stream.take(first_row.start).read_to_end(&mut header)?));
        read.map_err(|fault| fault.in_file(input.name()))?;
    }
    let last_line = header.trim_ascii().rsplit(|byte| b"\r\n".contains(byte)).next();
    Ok((format, last_line.unwrap_or_default().to_vec()))
}

/// One pass finds the rows, and a second, a step behind, copies the bytes.
fn filter_text(
    inputs: &[Snapshot],
    options: &Options,
    keep: &dyn Fn(u64) -> bool,
    mut copier: Copier<'_>,
) -> Result<(), Error> {
    let mut index = 0;
    for input in inputs {
        let failed = |error: io::Error| Fault::from(error).in_file(input.name());
        let source = input.source().map_err(|fault| fault.in_file(input.name()))?;
        copier.start(source.stream).map_err(failed)?;
        let (mut reader, mut header_written) = (locator(input, options)?, index > 0);
        while reader.next_batch(256)?.is_some() {
            copier.json = matches!(reader.format(), Some(Format::Json | Format::Jsonl));
            for span in reader.spans() {
                if std::mem::take(&mut header_written) && reader.format() == Some(Format::Csv) {
                    copier.advance(span.start, false).map_err(failed)?;
                }
                if !keep(index) {
                    copier.advance(span.start, true).map_err(failed)?;
                    copier.advance(span.end, false).map_err(failed)?;
                }
                index += 1;
            }
        }
        copier.advance(u64::MAX, true).map_err(failed)?;
    }
    Ok(())
}

struct Copier<'a> {
    input: BufReader<Stream>,
    offset: u64,
    out: Encoder<'a>,
    /// Whether the last line that was written has no end yet.
    mid_line: bool,
    json: bool,
    /// Whether the last mark that was written opens a JSON list or object.
    after_opener: bool,
    /// Whether the first member of that was left out, so that the next must lose its comma.
    drop_comma: bool,
}

impl<'a> Copier<'a> {
    fn new(encoding: Encoding, out: &'a mut dyn Write) -> io::Result<Copier<'a>> {
        let mut out = Encoder { out, encoding, pending: Vec::new() };
        if let Encoding::Bytes { mark: true } | Encoding::Utf16 { mark: true, .. } = encoding {
            out.write("\u{feff}".as_bytes())?;
        }
        let input = BufReader::new(Box::new(io::empty()) as Stream);
        Ok(Copier {
            input,
            offset: 0,
            out,
            mid_line: false,
            json: false,
            after_opener: false,
            drop_comma: false,
        })
    }

    /// Turns to the next input.
    fn start(&mut self, stream: Stream) -> io::Result<()> {
        (self.input, self.offset) = (BufReader::with_capacity(1 << 16, stream), 0);
        if std::mem::take(&mut self.mid_line) { self.out.write(b"\n") } else { Ok(()) }
    }

    /// Moves on to `end`, copying or not.
    fn advance(&mut self, end: u64, copy: bool) -> io::Result<()> {
        self.drop_comma |= !copy && self.json && self.after_opener;
        while self.offset < end {
            let chunk = self.input.fill_buf()?;
            let count = (chunk.len() as u64).min(end - self.offset) as usize;
            if count == 0 {
                break;
            }
            let mut chunk = &chunk[..if copy { count } else { 0 }];
            if let Some(&mark) = chunk.trim_ascii().last() {
                self.after_opener = matches!(mark, b'[' | b'{');
                if std::mem::take(&mut self.drop_comma) {
                    chunk = chunk.trim_ascii_start().strip_prefix(b",").unwrap_or(chunk);
                }
            }
            self.mid_line = chunk.last().map_or(self.mid_line, |byte| !b"\r\n".contains(byte));
            self.out.write(chunk)?;
            self.input.consume(count);
            self.offset += count as u64;
        }
        Ok(())
    }
}

/// Writes UTF-8 in a file's own encoding.
struct Encoder<'a> {
    out: &'a mut dyn Write,
    encoding: Encoding,
    /// The start of a character whose end is still to come.
    pending: Vec<u8>,
}

impl Encoder<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Encoding::Utf16 { big_endian, .. } = self.encoding else {
            return self.out.write_all(bytes);
        };
        self.pending.extend(bytes);
        let text = self.pending.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let order = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
        let (encoded, length): (Vec<u8>, _) =
            (text.encode_utf16().flat_map(order).collect(), text.len());
        self.pending.drain(..length);
        self.out.write_all(&encoded)
    }
}
