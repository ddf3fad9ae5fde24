//! From a file's bytes to its content: decompression, text encodings and magic numbers.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::input::read_some;
use crate::error::{Error, Fault};

pub(crate) type Stream = Box<dyn Read + Send>;

/// The most that is unpacked into a temporary file.
const MAX_SPOOLED: u64 = 64 << 30;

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
    Arrow { stream: bool },
    Zip,
}

pub(crate) struct Source {
    pub content: Content,
    pub stream: Stream,
    compressed: bool,
}

#[derive(Clone, Copy)]
enum Magic {
    Content(Content),
    /// Compression, by the name of its feature.
    Packed(&'static str),
    Refused(&'static str),
}

const fn utf16(mark: bool, big_endian: bool) -> Magic {
    Magic::Content(Content::Text(Encoding::Utf16 { mark, big_endian }))
}

const UTF32: Magic = Magic::Refused("the text is UTF-32; save it as UTF-8 or UTF-16");

const MAGICS: &[(&[u8], Magic)] = &[
    (b"\x1f\x8b", Magic::Packed("gzip")),
    (b"\x28\xb5\x2f\xfd", Magic::Packed("zstd")),
    (b"\xfd7zXZ", Magic::Packed("xz")),
    (b"PAR1", Magic::Content(Content::Parquet)),
    (b"\x93NUMPY", Magic::Content(Content::Npy)),
    (b"ARROW1", Magic::Content(Content::Arrow { stream: false })),
    (b"\xff\xff\xff\xff", Magic::Content(Content::Arrow { stream: true })),
    (b"PK\x03\x04", Magic::Content(Content::Zip)),
    (b"PK\x05\x06", Magic::Content(Content::Zip)),
    (b"\xef\xbb\xbf", Magic::Content(Content::Text(Encoding::Bytes { mark: true }))),
    (b"\xff\xfe\0\0", UTF32),
    (b"\0\0\xfe\xff", UTF32),
    (b"\xff\xfe", utf16(true, false)),
    (b"\xfe\xff", utf16(true, true)),
    (
        b"\xd0\xcf\x11\xe0",
        Magic::Refused("this is an old or locked Excel workbook; save it as .xlsx or CSV"),
    ),
    (b"7z\xbc\xaf", Magic::Refused("this is a 7-Zip archive; unpack it")),
    (b"Rar!\x1a", Magic::Refused("this is a RAR archive; unpack it")),
    (b"\x89HDF", Magic::Refused("this is an HDF5 file; save its arrays with NumPy")),
    (b"SQLite format", Magic::Refused("this is an SQLite database; export a table as CSV")),
    (b"\x80\x04\x95", Magic::Refused("this is a Python pickle; save it as Parquet or CSV")),
    (b"\x80\x05\x95", Magic::Refused("this is a Python pickle; save it as Parquet or CSV")),
    (
        b"version https://git-lfs",
        Magic::Refused("this is a Git LFS pointer; `git lfs pull` fetches the file"),
    ),
];

/// Reads no more of the start than it takes to tell what the stream is.
fn sniff(stream: &mut Stream) -> io::Result<(Magic, Vec<u8>)> {
    let (mut head, mut chunk) = (Vec::new(), [0; 8]);
    let undecided = |head: &[u8]| {
        head.len() < 4 || MAGICS.iter().any(|(it, _)| it.len() > head.len() && it.starts_with(head))
    };
    while undecided(&head) {
        match read_some(stream, &mut chunk)? {
            0 => break,
            count => head.extend(&chunk[..count]),
        }
    }
    let known = MAGICS.iter().find(|(magic, _)| head.starts_with(magic));
    let magic = known.map(|(_, magic)| *magic).unwrap_or(match head[..] {
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Magic::Packed("bzip2"),
        // A frame that zstd skips, as pzstd writes first.
        [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Magic::Packed("zstd"),
        [1..128, 0, 1..128, 0, ..] => utf16(false, false),
        [0, 1..128, 0, 1..128, ..] => utf16(false, true),
        _ => Magic::Content(Content::Text(Encoding::Bytes { mark: false })),
    });
    Ok((magic, head))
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
            match magic {
                Magic::Content(Content::Text(Encoding::Bytes { mark: true })) => {
                    drop(head.drain(..3))
                }
                Magic::Content(Content::Text(Encoding::Utf16 { mark: false, big_endian })) => {
                    head.splice(..0, if big_endian { [0xfe, 0xff] } else { [0xff, 0xfe] });
                }
                _ => {}
            }
            stream = Box::new(Cursor::new(head).chain(stream));
            match magic {
                Magic::Packed(codec) => stream = Box::new(Unpacking(unpack(codec, stream)?)),
                Magic::Refused(cause) => return Err(Fault::content(cause)),
                Magic::Content(content) => {
                    if let Content::Text(Encoding::Utf16 { .. }) = content {
                        stream =
                            Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(stream));
                    }
                    return Ok(Source { content, stream, compressed: layer > 0 });
                }
            }
        }
        Err(Fault::content("the file is compressed more than twice over"))
    }

    /// The content as a file: the `stored` one that it comes from, if that holds it as it is.
    #[cfg_attr(not(feature = "all"), allow(dead_code))]
    pub fn into_file(self, stored: Option<File>) -> Result<File, Fault> {
        stored.filter(|_| !self.compressed).map_or_else(|| spool(self.stream, MAX_SPOOLED), Ok)
    }
}

#[cfg_attr(not(feature = "all"), allow(unused_variables, unreachable_code))]
fn unpack(codec: &str, stream: Stream) -> Result<Stream, Fault> {
    Ok(match codec {
        #[cfg(feature = "gzip")]
        "gzip" => Box::new(Gzip(Some(flate2::bufread::GzDecoder::new(buffered(stream))))),
        #[cfg(feature = "zstd")]
        "zstd" => {
            let mut decoder = zstd::Decoder::new(stream)?;
            // `zstd --long` needs more than the default.
            decoder.window_log_max(if usize::BITS > 32 { 31 } else { 30 })?;
            Box::new(decoder)
        }
        #[cfg(feature = "xz")]
        "xz" => Box::new(lzma_rust2::XzReader::new_mem_limit(buffered(stream), true, 2 << 20)),
        #[cfg(feature = "bzip2")]
        "bzip2" => Box::new(bzip2::bufread::MultiBzDecoder::new(buffered(stream))),
        _ => return Err(Fault::lacks(codec)),
    })
}

#[cfg_attr(not(feature = "all"), allow(dead_code))]
pub(crate) fn buffered<R: Read>(stream: R) -> io::BufReader<R> {
    io::BufReader::with_capacity(1 << 16, stream)
}

/// Members of gzip end to end, and then the zeros that `gzip` allows, as a tape's blocks leave.
#[cfg(feature = "gzip")]
struct Gzip(Option<flate2::bufread::GzDecoder<io::BufReader<Stream>>>);

#[cfg(feature = "gzip")]
impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::BufRead;
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            match member.get_mut().fill_buf()?.first() {
                None => self.0 = None,
                Some(0) => member.get_mut().consume(1),
                Some(_) => {
                    self.0 =
                        self.0.take().map(|it| flate2::bufread::GzDecoder::new(it.into_inner()))
                }
            }
        }
        Ok(0)
    }
}

/// A decompressor whose complaints count as bad content, whatever kind of error it chose.
pub(crate) struct Unpacking<R>(pub R);

impl<R: Read> Read for Unpacking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::new(io::ErrorKind::InvalidData, error),
        })
    }
}

/// The rest of a stream as a file with no name, for formats that are not read from the front.
pub(crate) fn spool(stream: impl Read, limit: u64) -> Result<File, Fault> {
    let mut file = tempfile::tempfile()?;
    if io::copy(&mut stream.take(limit.saturating_add(1)), &mut file)? > limit {
        return Err(Fault::content(format!("it unpacks to more than the limit of {limit} bytes")));
    }
    file.rewind()?;
    Ok(file)
}
