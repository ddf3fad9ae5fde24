//! Copies a file without some of its rows.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use crate::error::Fault;
use crate::source::{Content, Encoding, Source, Stream};
use crate::{Error, Format, Options, Reader};

/// Copies the regular file at `path` to `out`, with only the rows that `keep` chooses by their
/// index, from 0, as a [`Reader`] with these options counts them.
///
/// The rest stays as it is: the format, encoding, header, comments and other columns. The copy is
/// not compressed. A failure to write comes back as the [`Error::io_error`] of an error that names
/// the input.
pub fn filter(
    path: &Path,
    options: &Options,
    keep: &dyn Fn(u64) -> bool,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let located = |fault: Fault| fault.in_file(&path.display().to_string());
    let open = || File::open(path).map_err(Fault::Io);
    let source = open().and_then(|file| Source::open(Box::new(file))).map_err(located)?;
    let encoding = match source.content {
        Content::Text(encoding) => encoding,
        #[cfg(feature = "npy")]
        Content::Npy => {
            return crate::npy::filter(source.stream, options.shape, keep, out).map_err(located);
        }
        #[cfg(feature = "parquet")]
        Content::Parquet => {
            let file = match source.compressed {
                true => crate::source::spool(source.stream).map_err(Fault::from),
                false => open(),
            };
            return file.and_then(|file| crate::parquet::filter(file, keep, out)).map_err(located);
        }
        #[cfg(not(all(feature = "npy", feature = "parquet")))]
        other => {
            return Err(located(crate::source::missing_feature(
                &format!("{other:?}").to_lowercase(),
            )));
        }
    };
    // One pass finds the rows, and a second, a step behind, copies the bytes.
    let spans =
        Options { keep_originals: true, keep_solutions: false, solutions: None, ..options.clone() };
    let mut reader = Reader::open(path, &spans)?;
    let failed = |error: io::Error| located(error.into());
    let mut copier = Copier::new(source.stream, encoding, out).map_err(failed)?;
    let mut index = 0;
    while reader.next_batch(256)?.is_some() {
        copier.json |= matches!(reader.format(), Some(Format::Json | Format::Jsonl));
        for span in reader.spans() {
            if !keep(index) {
                copier.advance(span.start, true).map_err(failed)?;
                copier.advance(span.end, false).map_err(failed)?;
            }
            index += 1;
        }
    }
    copier.advance(u64::MAX, true).map_err(failed)
}

struct Copier<'a> {
    input: BufReader<Stream>,
    offset: u64,
    out: Encoder<'a>,
    json: bool,
    /// Whether the last mark that was written opens a JSON list or object.
    after_opener: bool,
    /// Whether the first member of that was left out, so that the next must lose its comma.
    drop_comma: bool,
}

impl<'a> Copier<'a> {
    fn new(stream: Stream, encoding: Encoding, out: &'a mut dyn Write) -> io::Result<Copier<'a>> {
        let mut out = Encoder { out, encoding, pending: Vec::new() };
        if let Encoding::Bytes { mark: true } | Encoding::Utf16 { mark: true, .. } = encoding {
            out.write("\u{feff}".as_bytes())?;
        }
        let input = BufReader::with_capacity(1 << 16, stream);
        Ok(Copier { input, offset: 0, out, json: false, after_opener: false, drop_comma: false })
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
