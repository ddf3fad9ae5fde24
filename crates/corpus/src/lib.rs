//! Reads and writes Sudoku puzzle files as streams of rows.
//!
//! A [`Reader`] detects a file's compression, encoding and format, and hands out its rows in
//! [`Batch`]es, in bounded memory. A row that cannot be read keeps its place, with a [`Problem`].
//! A [`Writer`] composes a new file, and [`filter()`] copies some rows of a file as they are.
//!
//! ```
//! # use ninefold_corpus::{Options, Reader};
//! let file = "id,puzzle\n1,1..4..1..3..4..3\n2,4.3E+15\n";
//! let mut reader = Reader::new("sample", file.as_bytes(), &Options::default())?;
//! let batch = reader.next_batch(1000)?.unwrap();
//! assert_eq!((batch.len(), batch.puzzles().len()), (2, 1));
//! # Ok::<(), ninefold_corpus::Error>(())
//! ```

mod batch;
mod cells;
mod columns;
mod compress;
mod error;
mod filter;
mod input;
mod json;
#[cfg(feature = "npy")]
mod npy;
mod options;
#[cfg(feature = "parquet")]
mod parquet;
mod parser;
mod reader;
mod snapshot;
mod source;
mod text;
mod writer;
mod xml;

pub use batch::{Batch, Row};
pub use cells::USUAL_SIDES;
pub use compress::Compressor;
pub use error::{Error, Problem};
pub use filter::{check_joinable, filter};
pub use options::{Format, Options};
pub use reader::Reader;
pub use snapshot::Snapshot;
pub use source::decode;
pub use writer::Writer;

/// The most bytes in a line, or in one row of a format that has no lines.
pub const MAX_ROW_BYTES: usize = 1 << 20;

/// The deepest nesting in JSON or XML.
pub const MAX_DEPTH: usize = 32;
