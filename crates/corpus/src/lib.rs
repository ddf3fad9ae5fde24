//! Reads and writes Sudoku puzzle files as streams of rows.

mod batch;
mod error;
mod options;
mod reader;

pub use batch::{Batch, Row};
pub use error::{Error, Problem};
pub use options::{Format, Options};
pub use reader::Reader;
