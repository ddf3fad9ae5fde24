//! The pieces that sentences are made of.

use std::fmt::Display;

use ninefold_core::{Cell, DigitSet, House, HouseKind, Shape};

use crate::{Candidate, Position};

/// Writes `a`, `a and b` or `a, b and c`, with any conjunction.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Writes `row 1`, or `rows 1, 4 and 7` for several of one kind.
pub(crate) fn house_list(houses: &[House], conjunction: &str) -> String {
    let numbers = list(houses.iter().map(|house| house.index() + 1), conjunction);
    match houses {
        [first, ..] if houses.iter().any(|house| house.kind() != first.kind()) => {
            list(houses, conjunction)
        }
        [first, _, ..] if first.kind() == HouseKind::Row => format!("rows {numbers}"),
        [first, _, ..] if first.kind() == HouseKind::Column => format!("columns {numbers}"),
        _ => list(houses, conjunction),
    }
}

/// Writes `r1c1 or r1c5`, for a 9×9 grid.
pub(crate) fn names(cells: &[Cell], conjunction: &str) -> String {
    list(cells.iter().map(|&cell| Shape::CLASSIC.cell_name(cell)), conjunction)
}

/// Writes `{2,5}`.
pub(crate) fn braced(digits: DigitSet) -> String {
    format!("{{{}}}", digits.iter().map(|digit| digit.to_string()).collect::<Vec<_>>().join(","))
}

/// Writes `r1c1 {2,5} and r1c4 {2,7}`.
pub(crate) fn with_marks(position: &Position, cells: &[Cell]) -> String {
    let marked = |&cell: &Cell| {
        format!("{} {}", position.shape().cell_name(cell), braced(position.candidates(cell)))
    };
    list(cells.iter().map(marked), "and")
}

/// Writes cells of a 9×9 grid as players do: `r1c23`, `r45c6` or `r12c1,r3c23`.
pub(crate) fn compact(cells: &[Cell]) -> String {
    let mut parts: Vec<(String, String)> = Vec::new();
    for row in 0..9 {
        let own = cells.iter().filter(|cell| cell.index() / 9 == row);
        let columns: String = own.map(|cell| (cell.index() % 9 + 1).to_string()).collect();
        match parts.iter_mut().find(|part| part.1 == columns) {
            Some((rows, _)) => *rows += &(row + 1).to_string(),
            None if columns.is_empty() => {}
            None => parts.push(((row + 1).to_string(), columns)),
        }
    }
    parts.iter().map(|(rows, columns)| format!("r{rows}c{columns}")).collect::<Vec<_>>().join(",")
}

/// Writes `place 5 in r1c2`, or `remove 3 from r1c1 and r1c4`.
pub(crate) fn effect(shape: Shape, placements: &[Candidate], eliminations: &[Candidate]) -> String {
    let name = |cell| shape.cell_name(cell);
    if !placements.is_empty() {
        let placements =
            placements.iter().map(|put| format!("{} in {}", put.digit, name(put.cell)));
        return format!("place {}", list(placements, "and"));
    }
    // Digits that leave the same cells are named together.
    let mut groups: Vec<(DigitSet, Vec<Cell>)> = Vec::new();
    for digit in shape.digits() {
        let losers = eliminations.iter().filter(|gone| gone.digit == digit);
        let cells: Vec<Cell> = losers.map(|gone| gone.cell).collect();
        match groups.iter_mut().find(|(_, own)| *own == cells) {
            Some((digits, _)) => digits.insert(digit),
            None if cells.is_empty() => {}
            None => groups.push((DigitSet::only(digit), cells)),
        }
    }
    let groups = groups.into_iter().map(|(digits, cells)| {
        format!("{} from {}", list(digits.iter(), "and"), list(cells.into_iter().map(name), "and"))
    });
    format!("remove {}", groups.collect::<Vec<_>>().join("; "))
}
