//! Pencil marks as text.
//!
//! Neither form tells a filled cell from a cell with one mark. So a lone digit counts as filled
//! once it is rubbed out of its peers' marks; until then, placing it is still a step to take.

use std::fmt;
use std::str::FromStr;

use ninefold_core::{Cell, Digit, DigitSet, Grid, Shape};

use crate::Position;

/// Why text is not a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarksError {
    /// This many groups of digits do not fill a grid.
    CellCount(usize),
    /// A character has no place among the marks of this cell, which is named as in `r1c1`.
    Symbol(char, String),
}

impl fmt::Display for MarksError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MarksError::CellCount(count) => write!(
                f,
                "pencil marks are 729 characters or 81 groups of digits, but there are {count} groups"
            ),
            MarksError::Symbol(symbol, cell) => {
                write!(f, "{symbol:?} is out of place among the marks of {cell}")
            }
        }
    }
}

impl std::error::Error for MarksError {}

impl Position {
    /// The marks on one line: for each cell, each digit or a `.` in its place. That is 729
    /// characters at 9×9.
    pub fn to_marks(&self) -> String {
        let shape = self.shape();
        let marks = shape.cells().flat_map(|cell| shape.digits().map(move |digit| (cell, digit)));
        let symbol = |(cell, digit): (Cell, Digit)| match self.options(cell).contains(digit) {
            true => digit.to_string(),
            false => ".".to_owned(),
        };
        marks.map(symbol).collect()
    }

    /// A cell's digit, or else its marks.
    fn options(&self, cell: Cell) -> DigitSet {
        self.grid().get(cell).map_or(self.candidates(cell), DigitSet::only)
    }

    fn from_options(shape: Shape, options: &[DigitSet]) -> Position {
        let mut grid = Grid::empty(shape);
        for cell in shape.cells() {
            let marked_nearby = |digit| {
                let mut peers = shape.peers(cell).map(|peer| options[peer.index()]);
                peers.any(|peer| peer.len() > 1 && peer.contains(digit))
            };
            grid.set(cell, options[cell.index()].single().filter(|&digit| !marked_nearby(digit)));
        }
        let mut position = Position::new(&grid);
        shape.cells().for_each(|cell| position.restrict(cell, options[cell.index()]));
        position
    }
}

/// Reads the one-line form of [`Position::to_marks`], or a group of digits for each cell with
/// any spaces, commas and ruled lines between them. `.` and `0` stand for no mark. Lines that
/// begin with `#` are skipped.
impl FromStr for Position {
    type Err = MarksError;

    fn from_str(text: &str) -> Result<Position, MarksError> {
        let lines =
            text.lines().filter(|line| !line.trim_start_matches('\u{feff}').starts_with('#'));
        // A ruled line may have dots for corners, but it has no digit.
        let lines =
            lines.filter(|line| line.contains(char::is_alphanumeric) || !line.contains(['-', '=']));
        let groups: Vec<Vec<char>> = lines
            .flat_map(|line| line.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '.'))
            .flat_map(untag)
            .filter(|group| !group.is_empty())
            .map(|group| group.chars().collect())
            .collect();
        let (shape, options) = match Shape::of_cell_count(groups.len()).filter(|s| s.side() > 1) {
            Some(shape) if !is_wrapped_line(shape, &groups) => {
                let cells = shape.cells().zip(&groups);
                (shape, cells.map(|(cell, group)| read(shape, cell, group, false)).collect())
            }
            _ => {
                let symbols = groups.concat();
                let side = (1..=Shape::MAX_SIDE).find(|side| side.pow(3) == symbols.len());
                let shape =
                    side.and_then(Shape::of_side).ok_or(MarksError::CellCount(groups.len()))?;
                let cells = shape.cells().zip(symbols.chunks(shape.side()));
                (shape, cells.map(|(cell, group)| read(shape, cell, group, true)).collect())
            }
        };
        let options: Result<Vec<DigitSet>, MarksError> = options;
        Ok(Position::from_options(shape, &options?))
    }
}

/// SudoSol runs its 81 groups together, each after a letter: given, value or candidates.
fn untag(group: &str) -> impl Iterator<Item = &str> {
    const TAGS: [char; 3] = ['g', 'v', 'c'];
    let is_tagged = group.starts_with(TAGS) && group.matches(TAGS).count() == 81;
    group.split(move |symbol| is_tagged && TAGS.contains(&symbol))
}

/// Whether groups are too long to be cells, as in a one-line form with a break after each row.
fn is_wrapped_line(shape: Shape, groups: &[Vec<char>]) -> bool {
    groups.iter().all(|group| group.len() > shape.side())
}

/// One cell's marks. In the one-line form, each digit has a place of its own.
fn read(
    shape: Shape,
    cell: Cell,
    symbols: &[char],
    in_place: bool,
) -> Result<DigitSet, MarksError> {
    let marks = symbols.iter().enumerate().filter(|(_, symbol)| !matches!(symbol, '.' | '0'));
    marks
        .map(|(place, &symbol)| {
            (symbol.to_digit(shape.side() as u32 + 1).and_then(|value| Digit::new(value as u8)))
                .filter(|digit| !in_place || digit.index() == place)
                .ok_or_else(|| MarksError::Symbol(symbol, shape.cell_name(cell)))
        })
        .collect()
}

/// Draws the grid with each cell's digit or marks, and `.` for a cell that has neither.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, side) = (self.shape(), self.shape().side());
        let text = |row, column| match self.options(shape.cell(row, column)) {
            DigitSet::EMPTY => ".".to_owned(),
            digits => digits.iter().map(|digit| digit.to_string()).collect(),
        };
        let width = |column| (0..side).map(|row| text(row, column).len()).max().unwrap_or(1);
        let widths: Vec<usize> = (0..side).map(width).collect();
        let stacks = widths.chunks(shape.box_width());
        let rule: String = stacks
            .map(|stack| format!("{}+", "-".repeat(stack.iter().sum::<usize>() + 2 * stack.len())))
            .collect();
        write!(f, "+{rule}")?;
        for row in 0..side {
            write!(f, "\n|")?;
            for (column, width) in widths.iter().enumerate() {
                let bar = if (column + 1) % shape.box_width() == 0 { "|" } else { "" };
                write!(f, " {:width$} {bar}", text(row, column))?;
            }
            if (row + 1) % shape.box_height() == 0 {
                write!(f, "\n+{rule}")?;
            }
        }
        Ok(())
    }
}
