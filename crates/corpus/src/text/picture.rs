//! What one line of a drawn grid shows.

use ninefold_core::Shape;

use crate::cells::{self, is_blank, is_cell, is_rule, number, shape_of_side};

pub(super) enum Picture {
    Gap,
    Rule,
    /// A row's cells, a word each.
    Row(Vec<String>),
    /// A row of pencil marks.
    Marks,
    /// Cells, but of the wrong number or with a stranger among them.
    Spoilt(String),
    Title,
}

impl Picture {
    /// `side` is that of the grid that is being read, or else of the last one.
    pub fn of(text: &str, side: usize, in_grid: bool, asked: Option<Shape>) -> Picture {
        let cells_only = text.split_once(" #").map_or(text, |(before, _)| before);
        let parts = cells::words(cells_only).flat_map(|word| word.split('!'));
        let parts: Vec<&str> = parts.filter(|word| !word.is_empty()).collect();
        let fits =
            |count: usize| shape_of_side(count, asked).is_some() && (!in_grid || count == side);
        // A spreadsheet leaves a blank cell empty.
        let sheet = [',', ';', '\t'].map(|it| text.split(it).map(|it| it.trim_matches([' ', '"'])));
        let sheet = sheet.into_iter().find(|fields| {
            fits(fields.clone().count())
                && fields.clone().all(|it| it.is_empty() || number(it).is_some())
        });
        if let Some(fields) = sheet.filter(|_| in_grid || !parts.is_empty()) {
            return Picture::Row(
                fields.map(|it| if it.is_empty() { "0" } else { it }.into()).collect(),
            );
        }
        if text.trim().is_empty() {
            return Picture::Gap;
        }
        if parts.iter().all(|word| is_rule(word))
            || text.contains("--") && !text.contains(char::is_alphanumeric)
        {
            return Picture::Rule;
        }
        if cells::are_pencil_marks(&parts) {
            return Picture::Marks;
        }
        let count = parts.len();
        let numbered = |word: &&str| number(word).is_some_and(|value| value <= count as i64);
        if fits(count) && parts.iter().all(numbered) {
            return Picture::Row(parts.into_iter().map(String::from).collect());
        }
        let symbols: Vec<char> = parts.concat().chars().collect();
        let width = symbols.len();
        // Past 9×9 any letter may be a digit, but a row repeats none, and a title soon does.
        let lettered = |at: usize| {
            width > 9
                && symbols[at].is_ascii_alphanumeric()
                && (in_grid || !symbols[..at].contains(&symbols[at]))
        };
        let usable = |at: usize| {
            let small = symbols[at].to_digit(10).is_some_and(|value| value as usize <= width);
            is_blank(symbols[at]) || small || lettered(at)
        };
        let even = parts.iter().all(|word| word.len() == parts[0].len());
        if fits(width) && (even || width <= 9) && (0..width).all(usable) {
            return Picture::Row(symbols.into_iter().map(String::from).collect());
        }
        Picture::spoilt(&parts, &symbols, side, in_grid).map_or(Picture::Title, Picture::Spoilt)
    }

    fn spoilt(parts: &[&str], symbols: &[char], side: usize, in_grid: bool) -> Option<String> {
        let numbers = parts.len() > side / 2 && parts.iter().all(|word| number(word).is_some());
        let width = if numbers { parts.len() } else { symbols.len() };
        let known = |it: char| is_cell(it) || side > 9 && it.is_ascii_uppercase();
        let mut strangers = symbols.iter().filter(|&&it| !numbers && !known(it));
        let (stranger, others) = (strangers.next(), strangers.count());
        let near = width == side || width.abs_diff(side) <= 2 && stranger.is_none();
        if others > usize::from(in_grid) || !(near || in_grid && width > 2) {
            return None;
        }
        Some(match stranger {
            Some(symbol) => format!("has {symbol:?}, which is neither a digit nor a blank"),
            None if width == side => format!("has a digit too large for a {side}x{side} grid"),
            None => format!("has {width} cells, not {side}"),
        })
    }
}
