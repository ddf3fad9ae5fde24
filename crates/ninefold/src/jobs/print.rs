//! Printing puzzles as a book, in PDF or SVG.
//!
//! ```
//! use ninefold::bulk::Bulk;
//! use ninefold::print::{Book, entries};
//!
//! let entries = entries(&["1..4..1..3..4..3".parse()?], &Bulk::new());
//! let pages = Book::new().title("Warm-up").lay_out(&entries);
//! assert!(pages.to_pdf()?.starts_with(b"%PDF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use ninefold_core::{Grid, Verdict};
use ninefold_human::level;
pub use ninefold_print::{Book, Entry, Pages, Paper, PerPage, Unprintable};
use ninefold_solve::Auto;

use super::bulk::Bulk;
use super::solve::Solutions;

/// An entry for each puzzle, numbered from 1. A proper puzzle has its solution, and its level for a
/// note; any other has a note that says what is wrong with it.
pub fn entries(puzzles: &[Grid], bulk: &Bulk<'_>) -> Vec<Entry> {
    let solutions = Solutions::unique(&Auto, puzzles, bulk);
    let entry = |(at, puzzle): (usize, &Grid)| {
        let mut entry = Entry::new((at + 1).to_string(), puzzle.clone());
        entry.solution = solutions.get(at).cloned();
        entry.note = String::from(match solutions.verdict(at) {
            Verdict::Unique => level(puzzle).name(),
            Verdict::None => "no solution",
            Verdict::Multiple => "several solutions",
            Verdict::Unknown => "not solved in time",
        });
        entry
    };
    puzzles.iter().enumerate().map(entry).collect()
}
