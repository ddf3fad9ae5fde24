//! Positions as pencil marks.
//!
//! Marks do not tell a filled cell from a cell with one mark. So a lone digit counts as filled
//! once it is rubbed out of its peers' marks; until then, placing it is still a step to take.

use std::fmt;
use std::str::FromStr;

use ninefold_core::{DigitSet, Grid, Marks, MarksError};

use super::position::Position;

impl Position {
    /// Each cell's digit, or else its candidates.
    pub fn marks(&self) -> Marks {
        let digits = |cell| self.grid().get(cell).map_or(self.candidates(cell), DigitSet::only);
        Marks::from_fn(self.shape(), digits)
    }

    /// The marks on one line: for each cell, each digit or a `.` in its place. That is 729
    /// characters at 9×9.
    pub fn to_marks(&self) -> String {
        self.marks().to_line()
    }
}

impl From<&Marks> for Position {
    fn from(marks: &Marks) -> Position {
        let shape = marks.shape();
        let mut grid = Grid::empty(shape);
        for cell in shape.cells() {
            let marked_nearby = |digit| {
                let mut peers = shape.peers(cell).map(|peer| marks.get(peer));
                peers.any(|peer| peer.len() > 1 && peer.contains(digit))
            };
            grid.set(cell, marks.get(cell).single().filter(|&digit| !marked_nearby(digit)));
        }
        let mut position = Position::new(&grid);
        shape.cells().for_each(|cell| position.restrict(cell, marks.get(cell)));
        position
    }
}

/// Reads any form of [`Marks`].
impl FromStr for Position {
    type Err = MarksError;

    fn from_str(text: &str) -> Result<Position, MarksError> {
        Ok(Position::from(&text.parse::<Marks>()?))
    }
}

/// Draws the grid with each cell's digit or marks, and `.` for a cell that has neither.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.marks().fmt(f)
    }
}
