//! One grid from its symbols or numbers, and the likely cause when they make none.

use std::borrow::Cow;

use ninefold_core::{Grid, GridError, Shape};

use crate::Problem;
use crate::parser::{Parsed, Role};

pub(crate) const PENCIL_MARKS: &str = "these are pencil marks (candidates), not a puzzle";

/// Other sizes are read only when asked for: 64 cells are more often a 9×9 line cut short.
pub const USUAL_SIDES: [usize; 6] = [4, 6, 9, 12, 16, 25];

/// The shape with this side, if it is the one asked for or, with none asked for, a usual one.
pub(crate) fn shape_of_side(side: usize, asked: Option<Shape>) -> Option<Shape> {
    match asked {
        Some(shape) => (shape.side() == side).then_some(shape),
        None => Shape::of_side(side).filter(|_| USUAL_SIDES.contains(&side)),
    }
}

pub(crate) fn shape_of_count(count: usize, asked: Option<Shape>) -> Option<Shape> {
    shape_of_side(count.isqrt(), asked).filter(|shape| shape.cell_count() == count)
}

pub(crate) fn is_blank(symbol: char) -> bool {
    matches!(symbol, '.' | '0' | '_' | '?' | '*' | 'x' | 'X')
}

/// Whether a character can stand for a cell of a grid up to 9×9.
pub(crate) fn is_cell(symbol: char) -> bool {
    symbol.is_ascii_digit() || is_blank(symbol)
}

/// The fast path: 81 digits and dots, in a loop that compiles to vector instructions.
#[inline(always)]
pub(crate) fn classic(text: &[u8]) -> Option<Grid> {
    let text: &[u8; 81] = text.try_into().ok()?;
    let mut values = [0; 81];
    for (value, &symbol) in values.iter_mut().zip(text) {
        *value = if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') };
    }
    Grid::from_classic(values)
}

/// Text with the typography of editors and web pages undone.
pub(crate) fn plain(bytes: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(bytes);
    if text.is_ascii() && !text.contains('\x1a') {
        return text;
    }
    let simple = |symbol: char| match symbol {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\x1a' => None,
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => Some('|'),
        '\u{2500}'..='\u{257f}' | '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '·' | '•' | '⋅' => Some('.'),
        '“' | '”' | '„' | '‘' | '’' => Some('"'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(symbol as u32 - 0xfee0),
        _ if symbol.is_whitespace() && !symbol.is_ascii() => Some(' '),
        _ => Some(symbol),
    };
    text.replace('…', "...").chars().filter_map(simple).collect::<String>().into()
}

/// The words of a text, between spaces, punctuation and brackets.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(crate) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t'..='\r' | ',' | ';' | ':' | '|' | '/' | '=' | '#' | '"' | '\'')
        || matches!(symbol, '(' | ')' | '[' | ']' | '{' | '}')
}

/// A field that holds one grid and nothing else, in any spelling.
#[inline]
pub(crate) fn field(bytes: &[u8], asked: Option<Shape>, role: Role) -> Parsed {
    match classic(bytes) {
        Some(grid) if asked.is_none_or(|shape| shape == Shape::CLASSIC) => Ok(grid),
        _ => spelled(&plain(bytes).replace("\\n", " "), asked, role),
    }
}

/// A grid as one word, as words for its rows or boxes, or as a word for each cell.
pub(crate) fn spelled(text: &str, asked: Option<Shape>, role: Role) -> Parsed {
    let parts: Vec<&str> = words(text).filter(|word| !is_rule(word)).collect();
    let trimmed = text.trim();
    match parts[..] {
        [] => Err(Problem::new("the field is empty")),
        [word] => symbols(word, asked, role),
        // A decimal comma splits such a number in two.
        [_, _] if is_scientific(trimmed) => Err(not_a_grid(trimmed, asked)),
        _ if are_pencil_marks(&parts) => Err(Problem::new(PENCIL_MARKS)),
        _ => match parts.iter().map(|word| number(word)).collect::<Option<Vec<_>>>() {
            Some(values) if shape_of_count(values.len(), asked).is_some() => {
                numbers(&values, asked, role)
            }
            _ if parts.iter().all(|word| word.len() == parts[0].len()) => {
                symbols(&parts.concat(), asked, role)
            }
            _ => symbols(trimmed, asked, role),
        },
    }
}

/// Whether a word is part of a line drawn between bands.
pub(crate) fn is_rule(word: &str) -> bool {
    word.contains(['-', '+']) && word.chars().all(|symbol| "-+*.".contains(symbol))
}

/// Whether there is a word for each cell of a 9×9 row or grid, and some list several digits.
pub(crate) fn are_pencil_marks(words: &[&str]) -> bool {
    let ascending = |word: &&str| {
        word.bytes().all(|it| it.is_ascii_digit()) && word.as_bytes().is_sorted_by(|a, b| a < b)
    };
    matches!(words.len(), 9 | 81 | 82)
        && words.iter().take(81).all(ascending)
        && words.iter().take(81).any(|word| word.len() > 1)
}

/// The value of a cell that is written as a word of its own.
pub(crate) fn number(word: &str) -> Option<i64> {
    match word.strip_suffix(".0").or(word.strip_suffix('.')).unwrap_or(word) {
        "-1" | "None" | "null" | "nan" => Some(0),
        _ if word.len() <= 2 && word.chars().all(is_blank) => Some(0),
        digits if digits.len() <= 2 => digits.parse::<u8>().ok().map(i64::from),
        _ => None,
    }
}

/// A grid with one character for each cell.
pub(crate) fn symbols(word: &str, asked: Option<Shape>, role: Role) -> Parsed {
    if word.contains('+') && !is_scientific(word) {
        // HoDoKu puts a plus before each digit that the player placed, which is not a given.
        let mut parts = word.split('+');
        let first = parts.next().unwrap_or_default().to_owned();
        let givens = parts.try_fold(first, |givens, part| {
            Some(givens + "." + part.strip_prefix(|it: char| it.is_ascii_digit())?)
        });
        if let Some(givens) = givens.filter(|givens| givens.len() == 81 && word.len() > 81) {
            return symbols(&givens, asked, role);
        }
    }
    let shape = shape_of_count(word.chars().count(), asked);
    let shape = shape.filter(|_| !is_scientific(word)).ok_or_else(|| not_a_grid(word, asked))?;
    let alphabet = Alphabet::of(word, shape.side(), role);
    let value = |(symbol, position)| {
        let value = alphabet.value(symbol).filter(|&value| value as usize <= shape.side());
        value.map(|value| value as u8).ok_or_else(|| stray(symbol, position, shape))
    };
    let values = word.chars().zip(1..).map(value).collect::<Result<Vec<u8>, Problem>>()?;
    Grid::from_values(shape, &values).map_err(Problem::new)
}

fn stray(symbol: char, position: usize, shape: Shape) -> Problem {
    if symbol.is_ascii_digit() || (shape.side() > 9 && symbol.is_ascii_alphabetic()) {
        Problem::new(format!("{symbol:?} at position {position} is too large for a {shape} grid"))
    } else {
        Problem::new(GridError::Symbol { symbol, position })
    }
}

/// How digits past 9 are written.
#[derive(Clone, Copy)]
enum Alphabet {
    /// `1`–`9`, then letters.
    Usual,
    /// The same from `0`, as in hexadecimal. The `0` becomes the highest digit, so that the others
    /// keep their look.
    FromZero(u32),
    /// `A` is 1.
    Letters,
}

impl Alphabet {
    fn of(word: &str, side: usize, role: Role) -> Alphabet {
        let any = |test: &dyn Fn(u32) -> bool| {
            word.chars().filter(|&it| !is_blank(it)).filter_map(|it| it.to_digit(36)).any(test)
        };
        let other_blank =
            || role == Role::Solution || word.contains(|it| it != '0' && is_blank(it));
        let highest = side as u32;
        if side <= 9 {
            Alphabet::Usual
        } else if !any(&|value| value <= 9) && any(&|value| value > highest) {
            Alphabet::Letters
        } else if word.contains('0') && other_blank() && !any(&|value| value == highest) {
            Alphabet::FromZero(highest)
        } else {
            Alphabet::Usual
        }
    }

    fn value(self, symbol: char) -> Option<u32> {
        match (self, symbol) {
            (Alphabet::FromZero(highest), '0') => Some(highest),
            (Alphabet::Letters, 'A'..='Z' | 'a'..='z') => Some(symbol.to_digit(36)? - 9),
            _ if is_blank(symbol) => Some(0),
            _ => symbol.to_digit(36),
        }
    }
}

/// Whether a word is a number of a grid's length in scientific notation, such as `4.3E+78`.
pub(crate) fn is_scientific(word: &str) -> bool {
    word.len() < 100
        && word.split_once(['E', 'e']).is_some_and(|(digits, exponent)| {
            let signed = exponent.starts_with('+') || digits.contains(['.', ',']);
            let digits = digits.replacen(',', ".", 1);
            let large = exponent.parse::<u16>().is_ok_and(|it| it >= 8);
            signed && large && digits.parse::<f64>().is_ok()
        })
}

/// Says what went wrong with a word that has no grid's length.
fn not_a_grid(word: &str, asked: Option<Shape>) -> Problem {
    let count = word.chars().count();
    let distance = |side: &usize| side.pow(2).abs_diff(count);
    // A line of 9×9 can be cut anywhere, so only a near miss suggests another size.
    let near = USUAL_SIDES.into_iter().min_by_key(distance).filter(|it| distance(it) <= *it);
    let side = asked.map(Shape::side).or(near).unwrap_or(9);
    let (cells, digits) = (side * side, word.bytes().all(|byte| byte.is_ascii_digit()));
    if digits && (1..8).contains(&count) {
        return Problem::short_number(word);
    }
    let counted = format!("{count} cells do not make a grid ({side}x{side} has {cells})");
    let odd = |&(symbol, _): &(char, usize)| !is_blank(symbol) && !symbol.is_ascii_alphanumeric();
    Problem::new(if is_scientific(word) {
        format!("a spreadsheet turned the grid into the number {word}; import the column as text")
    } else if word.contains(|it: char| it.is_control() && !it.is_whitespace()) {
        "this is binary data, not text".to_owned()
    } else if count == 729 || (count > 162 && word.matches(['c', 'g', 'v']).count() == 81) {
        PENCIL_MARKS.to_owned()
    } else if count < 100 && word.chars().filter(|&it| is_cell(it)).count() * 2 <= count {
        format!("{:?} is not a grid", word.chars().take(40).collect::<String>())
    } else if let Some((symbol, position)) = word.chars().zip(1..).find(odd) {
        GridError::Symbol { symbol, position }.to_string()
    } else if digits && !word.starts_with('0') && (cells / 2..cells).contains(&count) {
        format!("{counted}: the row is cut short, or a spreadsheet dropped its leading zeros")
    } else {
        counted
    })
}

/// A grid from a number for each cell. A blank is 0 or -1, but for two habits of machine learning:
/// 1 for a blank with the digits from 2, and solutions whose digits start at 0.
pub(crate) fn numbers(values: &[i64], asked: Option<Shape>, role: Role) -> Parsed {
    let Some(shape) = shape_of_count(values.len(), asked) else {
        let (count, shape) = (values.len(), asked.unwrap_or(Shape::CLASSIC));
        let cells = shape.cell_count();
        return Err(Problem::new(format!(
            "{count} cells do not make a grid ({shape} has {cells})"
        )));
    };
    let side = shape.side() as i64;
    let count = |wanted: i64| values.iter().filter(|&&value| value == wanted).count() as i64;
    let shift = if values.iter().all(|&value| value > 0) {
        -i64::from(
            count(side + 1) > 1 || count(1) > side + 1 || count(1) + count(side + 1) > 2 * side,
        )
    } else {
        i64::from(role == Role::Solution && count(0) == side && count(side) == 0)
    };
    let cell = |(&value, position): (&i64, usize)| match value {
        -1 => Ok(0),
        _ if (0..=side).contains(&value.saturating_add(shift)) => Ok((value + shift) as u8),
        i64::MAX => Err(Problem::new(format!("cell {position} is not a whole number"))),
        _ => Err(Problem::new(format!("{value} in cell {position} does not fit a {shape} grid"))),
    };
    let values = values.iter().zip(1..).map(cell).collect::<Result<Vec<u8>, Problem>>()?;
    Grid::from_values(shape, &values).map_err(Problem::new)
}

/// A floating-point cell as a number: NaN is a blank, and a fraction fits no grid.
pub(crate) fn whole(value: f64) -> i64 {
    if value.is_nan() || value.fract() == 0.0 { value as i64 } else { i64::MAX }
}

/// A grid from numbers that are its cells, or a one-hot vector for each cell.
pub(crate) fn array(values: &[i64], asked: Option<Shape>, role: Role) -> Parsed {
    let channels = (1..=Shape::MAX_SIDE).filter(|&side| shape_of_side(side, asked).is_some());
    let mut channels = channels.flat_map(|side| (side..side + 3).map(move |depth| (side, depth)));
    match channels.find(|(side, depth)| side * side * depth == values.len() && *side > 1) {
        Some((side, depth)) => one_hot(side, depth, asked, |cell, at| values[cell * depth + at]),
        None => numbers(values, asked, role),
    }
}

/// A grid from `depth` channels for each cell. The last `side` channels are the digits; those before
/// them, or none at all, mean a blank.
pub(crate) fn one_hot(
    side: usize,
    depth: usize,
    asked: Option<Shape>,
    channel: impl Fn(usize, usize) -> i64,
) -> Parsed {
    let value = |cell| {
        let mut hot = (0..depth).filter(|&at| channel(cell, at) != 0);
        match (hot.next(), hot.next()) {
            (None, _) => Ok(0),
            (Some(at), None) if channel(cell, at) == 1 => {
                Ok((at + 1 + side).saturating_sub(depth) as u8)
            }
            _ => Err(Problem::new(format!("cell {} is not one-hot: {PENCIL_MARKS}", cell + 1))),
        }
    };
    let values = (0..side * side).map(value).collect::<Result<Vec<u8>, Problem>>()?;
    let shape = shape_of_side(side, asked).ok_or(Problem::new("the array is not of that size"))?;
    Grid::from_values(shape, &values).map_err(Problem::new)
}

/// Whether 16 cells are more likely a 4×4 puzzle than a row of a 16×16 one, which repeats no digit.
pub(crate) fn repeats_a_digit(grid: &Grid) -> bool {
    let digits: ninefold_core::DigitSet = grid.clues().map(|(_, digit)| digit).collect();
    digits.len() < grid.clue_count()
}
