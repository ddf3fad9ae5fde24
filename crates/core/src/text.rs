//! The one-line form of a grid: `.` for a blank, `1`–`9` and then `A`–`P`.

use std::fmt;
use std::str::FromStr;

use crate::digit::symbol;
use crate::{Grid, GridError, Shape};

fn value(symbol: char) -> Option<u8> {
    match symbol {
        '.' => Some(0),
        _ => symbol.to_digit(Shape::MAX_SIDE as u32 + 1).map(|value| value as u8),
    }
}

impl Grid {
    /// Appends the one-line form to `out`, with no line end. It is faster than `Display`.
    #[inline]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        match self.as_classic() {
            Some([values @ .., last]) => {
                // Eighty bytes are five whole vectors.
                let mut symbols = *values;
                symbols.iter_mut().for_each(|value| *value = symbol(*value));
                out.extend_from_slice(&symbols);
                out.push(symbol(*last));
            }
            None => out.extend(self.values().iter().map(|&value| symbol(value))),
        }
    }
}

/// Writes the one-line form. The alternate flag, `{:#}`, draws the grid with its boxes.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return draw(self, f);
        }
        f.pad(&self.values().iter().map(|&value| char::from(symbol(value))).collect::<String>())
    }
}

fn draw(grid: &Grid, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let shape = grid.shape();
    let rule = format!("+{}", "-".repeat(2 * shape.box_width() + 1)).repeat(shape.box_height());
    for (row, values) in grid.values().chunks(shape.side()).enumerate() {
        if row % shape.box_height() == 0 {
            writeln!(f, "{rule}+")?;
        }
        for in_box in values.chunks(shape.box_width()) {
            write!(f, "| ")?;
            in_box.iter().try_for_each(|&value| write!(f, "{} ", char::from(symbol(value))))?;
        }
        writeln!(f, "|")?;
    }
    writeln!(f, "{rule}+")
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

/// Reads the one-line form, in either letter case and with `.` or `0` for a blank.
/// The length gives the shape.
impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Grid, GridError> {
        let values = (text.chars().zip(1..))
            .map(|(symbol, position)| value(symbol).ok_or(GridError::Symbol { symbol, position }))
            .collect::<Result<Vec<u8>, GridError>>()?;
        let shape = Shape::of_cell_count(values.len()).ok_or(GridError::CellCount(values.len()))?;
        Grid::from_values(shape, &values)
    }
}
