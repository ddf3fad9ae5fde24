//! The pieces that sentences are made of.

use std::fmt::Display;

use ninefold_core::{House, HouseKind};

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
        [first, _, ..] if first.kind() == HouseKind::Row => format!("rows {numbers}"),
        [first, _, ..] if first.kind() == HouseKind::Column => format!("columns {numbers}"),
        _ => list(houses, conjunction),
    }
}
