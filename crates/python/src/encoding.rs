//! One row's bytes to a grid, and back.

use ninefold::read::{self, Contents, Problem, USUAL_SIDES};
use ninefold::{Cell, Grid, Shape};

pub type Parsed = Result<Grid, Problem>;

/// What a row is meant to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Puzzle,
    Solution,
    /// A model's attempt: a number that is no digit is only a wrong cell.
    Answer,
}

/// How a row spells its cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Text,
    /// An integer of this many bytes for each cell, in the machine's byte order.
    Integers(usize),
}

impl Encoding {
    #[inline]
    pub fn read(self, bytes: &[u8], asked: Option<Shape>, role: Role) -> Parsed {
        let classic = match self {
            _ if asked.is_some_and(|shape| shape != Shape::CLASSIC) => None,
            Encoding::Text => {
                classic(bytes, |[it]| if it == b'.' { 0 } else { it.wrapping_sub(b'0') })
            }
            Encoding::Integers(1) => classic(bytes, |[it]| it),
            Encoding::Integers(2) => classic(bytes, |it| u16::from_ne_bytes(it).min(255) as u8),
            Encoding::Integers(4) => classic(bytes, |it| u32::from_ne_bytes(it).min(255) as u8),
            Encoding::Integers(_) => classic(bytes, |it| u64::from_ne_bytes(it).min(255) as u8),
        };
        match (classic, self) {
            (Some(grid), _) => Ok(grid),
            (None, Encoding::Text) => spelled(bytes, asked, role).grid,
            (None, Encoding::Integers(width)) => numbers(bytes, width, asked, role),
        }
    }

    /// Writes over the zeros of a row as long as the one that the grid's shape was read from.
    /// Returns whether that leaves zeros after the text.
    #[inline]
    pub fn write(self, grid: &Grid, blank: u8, row: &mut [u8]) -> bool {
        let values = grid.values();
        match self {
            Encoding::Text => {
                let symbol =
                    |it: u8| if it == 0 { blank } else { it + b'0' + 7 * u8::from(it > 9) };
                fill(row, values, |it| [symbol(it)]);
                return row.len() > values.len();
            }
            Encoding::Integers(1) => row.copy_from_slice(values),
            Encoding::Integers(2) => fill(row, values, |it| u16::from(it).to_ne_bytes()),
            Encoding::Integers(4) => fill(row, values, |it| u32::from(it).to_ne_bytes()),
            Encoding::Integers(_) => fill(row, values, |it| u64::from(it).to_ne_bytes()),
        }
        false
    }
}

#[inline(always)]
fn fill<const N: usize>(row: &mut [u8], values: &[u8], spell: impl Fn(u8) -> [u8; N]) {
    for (cell, &value) in row.as_chunks_mut().0.iter_mut().zip(values) {
        *cell = spell(value);
    }
}

/// The fast path: 81 cells, in a loop that compiles to vector instructions.
#[inline(always)]
fn classic<const N: usize>(bytes: &[u8], value: impl Fn([u8; N]) -> u8) -> Option<Grid> {
    let (cells, []) = bytes.as_chunks::<N>() else { return None };
    let cells: &[[u8; N]; 81] = cells.try_into().ok()?;
    let mut values = [0; 81];
    for (own, &cell) in values.iter_mut().zip(cells) {
        *own = value(cell);
    }
    Grid::from_classic(values)
}

fn numbers(bytes: &[u8], width: usize, asked: Option<Shape>, role: Role) -> Parsed {
    let count = bytes.len() / width;
    let usual = Shape::of_cell_count(count).filter(|shape| USUAL_SIDES.contains(&shape.side()));
    let shape = asked.or(usual).unwrap_or(Shape::CLASSIC);
    if shape.cell_count() != count {
        let cells = shape.cell_count();
        return Err(Problem::new(format!(
            "{count} cells do not make a grid ({shape} has {cells})"
        )));
    }
    let low = if cfg!(target_endian = "little") { 0 } else { width - 1 };
    let value = |(at, cell): (usize, &[u8])| {
        let is_small = cell.iter().enumerate().all(|(at, &byte)| at == low || byte == 0);
        match cell[low] {
            value if is_small && usize::from(value) <= shape.side() => Ok(value),
            _ if role == Role::Answer => Ok(0),
            _ => Err(Problem::new(format!(
                "{} holds neither a blank (0) nor one digit from 1 to {}",
                shape.cell_name(Cell::new(at)),
                shape.side()
            ))),
        }
    };
    let values: Result<Vec<u8>, Problem> = bytes.chunks(width).enumerate().map(value).collect();
    Grid::from_values(shape, &values?).map_err(Problem::new)
}

/// Any other text means what it does on the command line.
#[cold]
pub fn spelled(bytes: &[u8], asked: Option<Shape>, role: Role) -> Contents {
    let role = if role == Role::Puzzle { read::Role::Puzzle } else { read::Role::Solution };
    read::parse(&String::from_utf8_lossy(bytes), asked, role)
}
