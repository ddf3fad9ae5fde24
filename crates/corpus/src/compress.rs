//! Compresses an output whose name asks for it.

use std::io::{self, Write};
use std::path::Path;

/// A writer that compresses for a name in `.gz`, `.zst`, `.xz` or `.bz2`, and else not at all.
pub struct Compressor<W: Write>(Codec<W>);

enum Codec<W: Write> {
    Plain(W),
    #[cfg(feature = "gzip")]
    Gzip(Box<flate2::write::GzEncoder<W>>),
    #[cfg(feature = "zstd")]
    Zstd(zstd::Encoder<'static, W>),
    #[cfg(feature = "xz")]
    Xz(Box<lzma_rust2::XzWriter<W>>),
    #[cfg(feature = "bzip2")]
    Bzip2(bzip2::write::BzEncoder<W>),
}

impl<W: Write> Compressor<W> {
    /// Wraps `out`, which is going to the file `name`.
    pub fn for_name(name: &Path, out: W) -> io::Result<Compressor<W>> {
        let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(Compressor(match extension.to_str() {
            #[cfg(feature = "gzip")]
            Some("gz") => {
                Codec::Gzip(Box::new(flate2::write::GzEncoder::new(out, Default::default())))
            }
            #[cfg(feature = "zstd")]
            Some("zst") => Codec::Zstd(zstd::Encoder::new(out, 0)?),
            #[cfg(feature = "xz")]
            Some("xz") => Codec::Xz(Box::new(lzma_rust2::XzWriter::new(out, Default::default())?)),
            #[cfg(feature = "bzip2")]
            Some("bz2") => Codec::Bzip2(bzip2::write::BzEncoder::new(out, Default::default())),
            Some(other) if ["gz", "zst", "xz", "bz2"].contains(&other) => {
                return Err(io::Error::other(format!("this build cannot write .{other} files")));
            }
            _ => Codec::Plain(out),
        }))
    }

    /// Ends the compressed stream, and gives the writer back.
    pub fn finish(self) -> io::Result<W> {
        match self.0 {
            Codec::Plain(out) => Ok(out),
            #[cfg(feature = "gzip")]
            Codec::Gzip(encoder) => encoder.finish(),
            #[cfg(feature = "zstd")]
            Codec::Zstd(encoder) => encoder.finish(),
            #[cfg(feature = "xz")]
            Codec::Xz(encoder) => encoder.finish(),
            #[cfg(feature = "bzip2")]
            Codec::Bzip2(encoder) => encoder.finish(),
        }
    }

    /// The writer underneath.
    pub fn get_ref(&self) -> &W {
        match &self.0 {
            Codec::Plain(out) => out,
            #[cfg(feature = "gzip")]
            Codec::Gzip(encoder) => encoder.get_ref(),
            #[cfg(feature = "zstd")]
            Codec::Zstd(encoder) => encoder.get_ref(),
            #[cfg(feature = "xz")]
            Codec::Xz(encoder) => encoder.inner(),
            #[cfg(feature = "bzip2")]
            Codec::Bzip2(encoder) => encoder.get_ref(),
        }
    }

    fn inner(&mut self) -> &mut dyn Write {
        match &mut self.0 {
            Codec::Plain(out) => out,
            #[cfg(feature = "gzip")]
            Codec::Gzip(encoder) => encoder,
            #[cfg(feature = "zstd")]
            Codec::Zstd(encoder) => encoder,
            #[cfg(feature = "xz")]
            Codec::Xz(encoder) => encoder,
            #[cfg(feature = "bzip2")]
            Codec::Bzip2(encoder) => encoder,
        }
    }
}

impl<W: Write> Write for Compressor<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner().flush()
    }
}
