//! From a file's bytes to its content: decompression, text encodings and magic numbers.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Fault};
use crate::input::read_some;

pub(crate) type Stream = Box<dyn Read + Send>;

/// How a text is stored. Parsers always see UTF-8, or bytes that pass for it, with no mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    Bytes { mark: bool },
    Utf16 { mark: bool, big_endian: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Content {
    Text(Encoding),
    Parquet,
    Npy,
}

pub(crate) struct Source {
    pub content: Content,
    pub stream: Stream,
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    compressed: bool,
}

#[derive(Clone, Copy)]
enum Magic {
    Content(Content),
    Gzip,
    Zstd,
    Refused(&'static str),
}

const fn utf16(mark: bool, big_endian: bool) -> Magic {
    Magic::Content(Content::Text(Encoding::Utf16 { mark, big_endian }))
}

const UTF32: Magic = Magic::Refused("the text is UTF-32; save it as UTF-8 or UTF-16");

const MAGICS: &[(&[u8], Magic)] = &[
    (b"\x1f\x8b", Magic::Gzip),
    (b"\x28\xb5\x2f\xfd", Magic::Zstd),
    (b"PAR1", Magic::Content(Content::Parquet)),
    (b"\x93NUMPY", Magic::Content(Content::Npy)),
    (b"\xef\xbb\xbf", Magic::Content(Content::Text(Encoding::Bytes { mark: true }))),
    (b"\xff\xfe\0\0", UTF32),
    (b"\0\0\xfe\xff", UTF32),
    (b"\xff\xfe", utf16(true, false)),
    (b"\xfe\xff", utf16(true, true)),
    (
        b"PK\x03\x04",
        Magic::Refused("this is a ZIP archive (or .xlsx, or .npz); unpack it, or save it as CSV"),
    ),
    (b"\xd0\xcf\x11\xe0", Magic::Refused("this is an Excel workbook; save it as CSV")),
    (b"\xfd7zXZ", Magic::Refused("the file is compressed with xz; unpack it, or use gzip or zstd")),
    (b"BZh9", Magic::Refused("the file is compressed with bzip2; unpack it, or use gzip or zstd")),
    (b"ARROW1", Magic::Refused("this is an Arrow file; save it as Parquet")),
];

/// Reads no more of the start than it takes to tell what the stream is.
fn sniff(stream: &mut Stream) -> io::Result<(Magic, Vec<u8>)> {
    let (mut head, mut chunk) = (Vec::new(), [0; 8]);
    let undecided = |head: &[u8]| {
        head.len() < if head.contains(&0) { 4 } else { 2 }
            || MAGICS.iter().any(|(it, _)| it.len() > head.len() && it.starts_with(head))
    };
    while undecided(&head) {
        match read_some(stream, &mut chunk)? {
            0 => break,
            count => head.extend(&chunk[..count]),
        }
    }
    let known = MAGICS.iter().find(|(magic, _)| head.starts_with(magic));
    let magic = known.map(|(_, magic)| *magic).unwrap_or(match head[..] {
        [1..128, 0, 1..128, 0, ..] => utf16(false, false),
        [0, 1..128, 0, 1..128, ..] => utf16(false, true),
        _ => Magic::Content(Content::Text(Encoding::Bytes { mark: false })),
    });
    Ok((magic, head))
}

/// A stream whose first bytes were read already.
fn rejoined(head: Vec<u8>, rest: Stream) -> Stream {
    Box::new(Cursor::new(head).chain(rest))
}

/// The text of a stream as UTF-8 with no byte-order mark, unpacked if it is compressed: for a
/// format that a [`Reader`](crate::Reader) does not know. Messages call the stream `name`.
pub fn decode(
    name: &str,
    input: impl Read + Send + 'static,
) -> Result<Box<dyn Read + Send>, Error> {
    Source::open(Box::new(input)).map(|source| source.stream).map_err(|fault| fault.in_file(name))
}

impl Source {
    pub fn open(mut stream: Stream) -> Result<Source, Fault> {
        // Twice, since a web server often compresses a file that is compressed already.
        for layer in 0..=2 {
            let (magic, mut head) = sniff(&mut stream)?;
            stream = match magic {
                Magic::Gzip => gunzip(rejoined(head, stream))?,
                Magic::Zstd => unzstd(rejoined(head, stream))?,
                Magic::Refused(cause) => return Err(Fault::content(cause)),
                Magic::Content(content) => {
                    match content {
                        Content::Text(Encoding::Bytes { mark: true }) => drop(head.drain(..3)),
                        Content::Text(Encoding::Utf16 { mark: false, big_endian }) => {
                            head.splice(..0, if big_endian { [0xfe, 0xff] } else { [0xff, 0xfe] });
                        }
                        _ => {}
                    }
                    let mut stream = rejoined(head, stream);
                    if let Content::Text(Encoding::Utf16 { .. }) = content {
                        let mut decoder = DecodeReaderBytesBuilder::new();
                        stream = Box::new(decoder.strip_bom(true).build(stream));
                    }
                    return Ok(Source { content, stream, compressed: layer > 0 });
                }
            };
        }
        Err(Fault::content("the file is compressed more than twice over"))
    }

    /// The content as a file: the `stored` one that it comes from, if that holds it as it is.
    #[cfg(feature = "parquet")]
    pub fn into_file(self, stored: Option<std::fs::File>) -> io::Result<std::fs::File> {
        stored.filter(|_| !self.compressed).map_or_else(|| spool(self.stream), Ok)
    }
}

/// A decompressor whose complaints count as bad content, whatever kind of error it chose.
#[cfg(any(feature = "gzip", feature = "zstd"))]
struct Unpacking<R>(R);

#[cfg(any(feature = "gzip", feature = "zstd"))]
impl<R: Read> Read for Unpacking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::new(io::ErrorKind::InvalidData, error),
        })
    }
}

#[cfg(feature = "gzip")]
fn gunzip(stream: Stream) -> Result<Stream, Fault> {
    Ok(Box::new(Unpacking(flate2::read::MultiGzDecoder::new(stream))))
}

#[cfg(not(feature = "gzip"))]
fn gunzip(_: Stream) -> Result<Stream, Fault> {
    Err(missing_feature("gzip"))
}

#[cfg(feature = "zstd")]
fn unzstd(stream: Stream) -> Result<Stream, Fault> {
    Ok(Box::new(Unpacking(zstd::Decoder::new(stream)?)))
}

#[cfg(not(feature = "zstd"))]
fn unzstd(_: Stream) -> Result<Stream, Fault> {
    Err(missing_feature("zstd"))
}

#[cfg(not(all(feature = "gzip", feature = "npy", feature = "parquet", feature = "zstd")))]
pub(crate) fn missing_feature(name: &str) -> Fault {
    Fault::Request(format!("this build lacks the `{name}` feature, which the file needs"))
}

/// The rest of a stream as a file with no name, for formats that are not read from the front.
#[cfg(any(feature = "npy", feature = "parquet"))]
pub(crate) fn spool(mut stream: impl Read) -> io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut stream, &mut file)?;
    Ok(file)
}
