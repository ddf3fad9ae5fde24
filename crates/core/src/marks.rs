//! Pencil marks, and their forms as text.

use std::fmt;
use std::str::FromStr;

use crate::{Cell, Digit, DigitSet, Shape};

/// The candidates of each cell, exactly as they were given: a lone mark does not rub its digit out
/// of other cells. A filled cell is one with a lone mark.
///
/// It parses from, and displays as, a drawn grid of candidates; [`to_line`](Self::to_line) is the
/// one-line form.
///
/// ```
/// # use ninefold_core::{Cell, Marks};
/// let marks: Marks = "1 23 23 4  34 34 1 2  24 3 24 1  24 1 24 3".parse()?;
/// assert_eq!(marks.get(Cell::new(1)).len(), 2);
/// assert!(marks.to_line().starts_with("1....23."));
/// # Ok::<(), ninefold_core::MarksError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Marks {
    shape: Shape,
    cells: Box<[DigitSet]>,
}

impl Marks {
    /// The marks that `digits` gives for each cell, less any that are too large for the shape.
    pub fn from_fn(shape: Shape, mut digits: impl FnMut(Cell) -> DigitSet) -> Marks {
        Marks {
            shape,
            cells: shape.cells().map(|cell| digits(cell) & shape.all_digits()).collect(),
        }
    }

    /// The shape of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// A cell's marks.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn get(&self, cell: Cell) -> DigitSet {
        self.cells[cell.index()]
    }

    /// The marks on one line: for each cell, each digit or a `.` in its place. That is 729
    /// characters at 9×9.
    pub fn to_line(&self) -> String {
        let symbols = self.cells.iter().flat_map(|marks| {
            self.shape.digits().map(|digit| if marks.contains(digit) { digit.get() } else { 0 })
        });
        symbols.map(|value| char::from(crate::digit::symbol(value))).collect()
    }
}

/// Reads the one-line form of [`Marks::to_line`], or a group of digits for each cell with
/// any spaces, commas and ruled lines between them. `.` and `0` stand for no mark. Lines that
/// begin with `#` are skipped.
impl FromStr for Marks {
    type Err = MarksError;

    fn from_str(text: &str) -> Result<Marks, MarksError> {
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
        let (shape, cells) = match Shape::of_cell_count(groups.len()).filter(|s| s.side() > 1) {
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
        let cells: Result<Box<[DigitSet]>, MarksError> = cells;
        Ok(Marks { shape, cells: cells? })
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

/// Draws the grid with each cell's marks, and `.` for a cell that has none.
impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, side) = (self.shape(), self.shape().side());
        let text = |row, column| match self.get(shape.cell(row, column)) {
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

/// Why text is not pencil marks.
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
