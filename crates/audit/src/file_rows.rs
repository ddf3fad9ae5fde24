//! What an audit read in one file.

use ninefold_corpus::Layout;
use serde::{Deserialize, Serialize};

/// How many rows one file has, and how they were read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FileRows {
    /// The file's name.
    pub file: String,
    /// Its rows, readable or not.
    pub rows: u64,
    /// Those that cannot be read.
    pub unreadable: u64,
    /// The first of those, as `file:line: cause`.
    pub first_unreadable: Option<String>,
    /// The column or key that holds the puzzles, in a file that has fields.
    pub puzzle_column: Option<String>,
    /// The column, key or file that holds the solutions.
    pub solution_column: Option<String>,
    /// Each encoding that was inferred from the cells, in words.
    pub encodings: Vec<String>,
    /// The fields that hold grids, but were read as neither.
    pub unexamined: Vec<String>,
}

impl FileRows {
    /// A file with this layout, and no rows counted yet.
    pub(crate) fn new(file: &str, layout: &Layout) -> FileRows {
        FileRows {
            file: file.to_owned(),
            puzzle_column: layout.puzzle.clone(),
            solution_column: layout.solution.clone(),
            encodings: layout.encodings.iter().map(|&it| it.to_owned()).collect(),
            unexamined: layout.unexamined.clone(),
            ..FileRows::default()
        }
    }

    /// Takes the layout that later rows have shown, which says all that the earlier one did.
    pub(crate) fn update(&mut self, later: FileRows) {
        let first_unreadable = self.first_unreadable.take();
        *self =
            FileRows { rows: self.rows, unreadable: self.unreadable, first_unreadable, ..later };
    }

    /// The layout as the end of a sentence.
    pub(crate) fn reading(&self) -> String {
        let puzzles = self.puzzle_column.iter().map(|it| format!(", puzzles in {it:?}"));
        let solutions = self.solution_column.iter().map(|it| format!(", solutions in {it:?}"));
        let encodings = self.encodings.iter().map(|it| format!("; inferred: {it}"));
        puzzles.chain(solutions).chain(encodings).collect()
    }
}
