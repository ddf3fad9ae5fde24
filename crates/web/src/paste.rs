//! The 9×9 grid in whatever a player pastes.

use ninefold::read::{Role, parse};
use ninefold::{Grid, Shape};

const LONGEST: usize = 20_000;

pub(crate) fn read(text: &str) -> Result<Grid, String> {
    if text.len() > LONGEST {
        return Err("That is too much text for one puzzle.".into());
    }
    let grid = parse(text, Some(Shape::CLASSIC), Role::Puzzle).grid;
    grid.map_err(|problem| format!("That is not one puzzle: {problem}."))
}

#[cfg(test)]
mod tests {
    use ninefold::Rng;

    use super::*;

    const CELLS: usize = 81;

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
            (String::new(), "empty"),
            (line[1..].to_owned(), "80 cells"),
            (format!("{line}1"), "82 cells"),
            (format!("{line}\n{line}"), "2 puzzles"),
            (format!("Monday\n{}l", &line[1..]), "'l'"),
            (line.repeat(300), "too much"),
        ] {
            let refusal = read(&text).unwrap_err();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}
