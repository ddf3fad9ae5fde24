//! What a line from an external solver claims.

use ninefold_core::{End, Grid, Outcome};

use super::Fault;

/// The outcome on each line of `output`, which answers `puzzles` in order, up to any nonsense.
pub(super) fn parse_all(output: &[u8], puzzles: &[Grid]) -> (Vec<Outcome>, Option<Fault>) {
    let lines = output.split_inclusive(|&byte| byte == b'\n').map(String::from_utf8_lossy);
    let mut outcomes = Vec::new();
    for (line, puzzle) in lines.zip(puzzles) {
        let Some(outcome) = parse(&line, puzzle) else {
            let line = line.trim_end().chars().take(100).collect();
            return (outcomes, Some(Fault::Nonsense { line, puzzle: puzzle.to_string() }));
        };
        outcomes.push(outcome);
    }
    (outcomes, None)
}

fn parse(line: &str, puzzle: &Grid) -> Option<Outcome> {
    let (line, shape) = (line.trim().to_ascii_lowercase(), puzzle.shape());
    let words = |text| str::split(text, |symbol: char| !symbol.is_ascii_alphanumeric());
    let last_grid = |text| {
        let mut grids = words(text).filter(|word| word.len() == shape.cell_count());
        grids.rfind(|word| !word.contains('0'))?.parse::<Grid>().ok()
    };
    let says = |word| words(&line).any(|said| said == word);

    // `puzzle:count:solution`, `puzzle:count`, or the count alone.
    let mut fields = line.splitn(3, ':').map(str::trim).peekable();
    let echoed = fields.next_if(|field| field.len() == shape.cell_count()).is_some();
    let count = fields.next().filter(|_| echoed || !line.contains(':'));
    // Digits that are nearly as many as a grid's are a damaged grid.
    let count = count.filter(|count| echoed || count.len() < shape.cell_count() / 2);
    let count = count.and_then(|count| count.trim_end_matches('+').parse().ok());
    let shown = if count.is_some() { fields.next().unwrap_or("") } else { &line };
    let solution = last_grid(shown);
    match count {
        Some(0u64) => Some(Outcome::none()),
        Some(1) if shown.is_empty() => Some(Outcome::new(End::Complete, 1, None)),
        Some(1) => solution.map(Outcome::unique),
        Some(_) => Some(Outcome::new(End::LimitReached, 2, solution)),
        None if says("none") || line.contains("no solution") || line.contains("not possible") => {
            Some(Outcome::none())
        }
        None if says("multiple") => Some(Outcome::new(End::LimitReached, 2, solution)),
        None if says("unknown") => Some(Outcome::gave_up()),
        None => solution.map(|solution| Outcome::new(End::LimitReached, 1, Some(solution))),
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::Rng;

    use super::*;

    const PUZZLE: &str = "12..34..21..43..";
    const GRID: &str = "1234341221434321";

    fn claim(line: &str) -> Option<(End, u64, bool)> {
        let line = line.replace('P', PUZZLE).replace('G', GRID);
        let outcome = parse(&line, &PUZZLE.parse().unwrap())?;
        assert!(outcome.solution().is_none_or(|solution| solution.to_string() == GRID));
        Some((outcome.end(), outcome.count(), outcome.solution().is_some()))
    }

    #[test]
    fn each_form_makes_its_claim() {
        for bare in ["G", "G\r\n", "P,G", "1111111111111111 G 12 guesses", "1200340021004300,G"] {
            assert_eq!(claim(bare), Some((End::LimitReached, 1, true)), "{bare}");
        }
        assert_eq!(claim("P:1:G"), Some((End::Complete, 1, true)));
        for counted in ["1", "1\r\n", "P:1", "P:1:"] {
            assert_eq!(claim(counted), Some((End::Complete, 1, false)), "{counted}");
        }
        assert_eq!(claim("P:17:G"), Some((End::LimitReached, 2, true)));
        for several in ["2", "17", "2+", "P:2", "P:2+:", "multiple"] {
            assert_eq!(claim(several), Some((End::LimitReached, 2, false)), "{several}");
        }
        for none in ["none", "0", "P:0", "G:0:", "It has No solution.", "That is not possible."] {
            assert_eq!(claim(none), Some((End::Complete, 0, false)), "{none}");
        }
        assert_eq!(claim("unknown"), Some((End::GaveUp, 0, false)));
        for nonsense in ["", "P", "P:1:x", "hello", "G1", "nonetheless", "9999999999999999"] {
            assert_eq!(claim(nonsense), None, "{nonsense}");
        }
    }

    #[test]
    fn random_bytes_show_no_solution() {
        let (mut rng, puzzles) = (Rng::new(1), [PUZZLE.parse().unwrap()]);
        for _ in 0..2000 {
            let line: Vec<u8> = (0..=rng.below(60)).map(|_| rng.next_u64() as u8).collect();
            let (outcomes, fault) = parse_all(&line, &puzzles);
            // A stray digit or two is a count.
            assert!(outcomes.iter().all(|outcome| outcome.solution().is_none()));
            assert_eq!(outcomes.is_empty(), matches!(fault, Some(Fault::Nonsense { .. })));
        }
    }
}
