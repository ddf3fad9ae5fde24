//! Lays puzzles out on pages, with their solutions at the back, and writes them as PDF or SVG.
//!
//! ```
//! use ninefold_print::{Book, Entry};
//!
//! let entry = Entry::new("1", "1..4..1..3..4..3".parse()?);
//! let pages = Book::new().title("Warm-up").lay_out(&[entry]);
//! assert!(pages.to_pdf()?.starts_with(b"%PDF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod layout;
mod page;
mod pdf;
mod svg;

pub use layout::{Book, Entry, Paper, PerPage};
pub use page::Pages;
pub use pdf::Unprintable;
