//! Finds a 9×9 grid in whatever a player pastes.

use ninefold_core::Grid;

const CELLS: usize = 81;
const LONGEST: usize = 20_000;

/// Reads one line of 81 cells, cells copied from a spreadsheet, or a drawn grid.
pub(crate) fn read(text: &str) -> Result<Grid, String> {
    if text.len() > LONGEST {
        return Err("That is too much text for one puzzle.".into());
    }
    let values = match one_line(text)?.or_else(|| spreadsheet(text)) {
        Some(values) => values,
        None => drawing(text)?,
    };
    let count = values.len();
    values.try_into().ok().and_then(Grid::from_classic).ok_or_else(|| {
        format!("A grid has 81 cells, and this has {count}. Write . or 0 for an empty cell.")
    })
}

fn value(symbol: char) -> Option<u8> {
    match symbol {
        '.' | '-' | '_' | '*' | '?' | 'x' | 'X' | '·' => Some(0),
        '0'..='9' => Some(symbol as u8 - b'0'),
        '０'..='９' => Some((symbol as u32 - '０' as u32) as u8),
        _ => None,
    }
}

/// The first run of exactly 81 cells in a line, so a link, a name or a solution may stand by it.
fn one_line(text: &str) -> Result<Option<Vec<u8>>, String> {
    let mut found = text.lines().filter_map(|line| {
        let runs = line.split(|symbol| value(symbol).is_none());
        let mut runs = runs.map(|run| run.chars().filter_map(value).collect::<Vec<u8>>());
        runs.find(|run| run.len() == CELLS && (run.iter().any(|&v| v > 0) || !is_rule(line)))
    });
    match (found.next(), found.count()) {
        (first, 0) => Ok(first),
        (_, more) => Err(format!("There are {} puzzles here. Paste one.", more + 1)),
    }
}

/// Nine rows of nine fields, in which an empty field is an empty cell.
fn spreadsheet(text: &str) -> Option<Vec<u8>> {
    let field = |field: &str| {
        let mut symbols = field.trim_matches([' ', '"', '\u{feff}']).chars();
        let first = symbols.next().map_or(Some(0), value);
        first.filter(|_| symbols.next().is_none())
    };
    ['\t', ',', ';'].into_iter().find_map(|separator| {
        let rows = text.lines().filter_map(|line| line.split(separator).map(field).collect());
        let values: Vec<u8> = rows.filter(|row: &Vec<u8>| row.len() == 9).flatten().collect();
        (values.len() == CELLS).then_some(values)
    })
}

/// The cells of every line that is neither a title nor a rule between boxes.
fn drawing(text: &str) -> Result<Vec<u8>, String> {
    let stray = |line: &str| line.chars().find(|&c| c.is_alphabetic() && value(c).is_none());
    let cells = |line: &str| line.chars().filter_map(value).collect::<Vec<u8>>();
    let rows: Vec<&str> = text.lines().filter(|line| stray(line).is_none()).collect();
    let ruled: Vec<u8> = rows.iter().filter(|row| !is_rule(row)).flat_map(|r| cells(r)).collect();
    // Where dashes are the blanks, an empty row looks like a rule, but has nine of them.
    let dashed = rows.iter().filter(|row| !is_rule(row) || cells(row).len() == 9);
    let dashed: Vec<u8> = dashed.flat_map(|row| cells(row)).collect();
    if let Some(values) = [&ruled, &dashed].into_iter().find(|values| values.len() == CELLS) {
        return Ok(values.clone());
    }
    let misspelt = text.lines().zip(1..).find_map(|(line, number)| {
        let mostly_cells = cells(line).len() > line.chars().filter(|c| c.is_alphabetic()).count();
        stray(line).filter(|_| mostly_cells).map(|symbol| (number, symbol))
    });
    match misspelt {
        Some((line, symbol)) => {
            Err(format!("Line {line} has “{symbol}”, which is not a digit or an empty cell."))
        }
        None => Ok(ruled),
    }
}

fn is_rule(line: &str) -> bool {
    line.contains("--") && !line.chars().any(char::is_numeric)
}

#[cfg(test)]
mod tests {
    use ninefold_core::{Rng, Shape};

    use super::*;

    fn rows(line: &str, blank: &str, separator: &str) -> String {
        let cells: Vec<String> = line.chars().map(|c| c.to_string().replace('.', blank)).collect();
        cells.chunks(9).map(|row| row.join(separator) + "\r\n").collect()
    }

    #[test]
    fn every_layout_gives_the_same_grid() {
        for seed in 0..50 {
            let mut rng = Rng::stream(seed, 0);
            let mut values = [0; CELLS];
            // The first row stays empty, which is the hard case for dashes and spreadsheets.
            values[9..].fill_with(|| (rng.next_u64() % 20).saturating_sub(10) as u8);
            let grid = Grid::from_values(Shape::CLASSIC, &values).unwrap();
            let line = grid.to_string();
            for text in [
                format!("\u{feff}{line}\n"),
                format!("https://example.org/9/#p={}", line.replace('.', "0")),
                format!("puzzle,solution\n{line},{}", "1".repeat(CELLS)),
                format!("Puzzle 12, 3 May\n\n{grid:#}"),
                rows(&line, "-", ""),
                rows(&line, "x", " "),
                rows(&line, "", "\t"),
                rows(&line, "", ";"),
                format!("[{}]", rows(&line, "0", ", ")),
            ] {
                assert_eq!(read(&text).as_ref(), Ok(&grid), "{text}");
            }
        }
    }

    #[test]
    fn other_text_is_refused_with_the_cause() {
        let line = ".".repeat(CELLS);
        for (text, cause) in [
            (String::new(), "this has 0"),
            (line[1..].to_owned(), "this has 80"),
            (format!("{line}1"), "this has 82"),
            (format!("{line}\n{line}"), "2 puzzles"),
            (format!("Monday\n{}l", &line[1..]), "Line 2 has “l”"),
            (line.repeat(300), "too much"),
        ] {
            assert!(read(&text).unwrap_err().contains(cause), "{text}");
        }
    }
}
