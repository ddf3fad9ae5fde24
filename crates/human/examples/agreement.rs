//! Compares ratings with Sudoku Explainer's, and prints that part of `reports/rating.md`.
//!
//! `cargo run --release -p ninefold-human --example agreement -- ../shared`

use std::error::Error;
use std::path::Path;

use ninefold_core::Grid;
use ninefold_human::{RateOptions, Score, rate};
use rayon::prelude::*;

const BANDS: [(&str, u8); 4] =
    [("up to 6.2", 62), ("6.3 to 9.0", 90), ("9.1 to 10.4", 104), ("10.5 and above", u8::MAX)];

/// Published lists, and how many puzzles to take from each, evenly spaced.
const PUBLISHED: [(&str, usize); 3] =
    [("18-clue-highest.txt", usize::MAX), ("18-clue-te2.txt", 200), ("eleven-1278.txt", 40)];

/// A puzzle with its ER and, if they are known, its EP and ED.
type Case = (Grid, Vec<Score>);

fn main() -> Result<(), Box<dyn Error>> {
    let shared = std::env::args().nth(1).ok_or("give the folder of the shared data")?;
    let read = |path: &str| {
        let path = Path::new(&shared).join(path);
        std::fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))
    };
    println!(
        "# Agreement with Sudoku Explainer\n\n\
         How many puzzles get exactly the reference's rating (ER), pearl (EP) and diamond (ED), \
         with `--deep`. The band is the reference's rating. Written by:\n\n\
         ```sh\ncargo run --release -p ninefold-human --example agreement -- ../shared\n```\n\n\
         ## Reference ratings\n\n\
         Rated by `serate` of Sudoku Explainer 1.2.1, sampled evenly by rating.\n"
    );
    table([("oracle.tsv", cases(&read("rating/oracle.tsv")?, usize::MAX))]);

    println!(
        "\n## Published ratings\n\n\
         From Denis Berthier's `Controlled-bias_Sudoku_generator_and_collection` (`cbg000`) and \
         `Sudoku-classif`. A list with few puzzles here is an evenly spaced sample.\n"
    );
    let (puzzles, ratings) =
        (read("corpora/rated/cbg000-puzzles.txt")?, read("corpora/rated/cbg000-ser.txt")?);
    let joined: String = puzzles
        .lines()
        .zip(ratings.lines())
        .map(|(puzzle, er)| format!("{puzzle} {er}\n"))
        .collect();
    let mut lists = vec![("cbg000", cases(&joined, usize::MAX))];
    for (name, sample) in PUBLISHED {
        lists.push((name, cases(&read(&format!("corpora/rated/{name}"))?, sample)));
    }
    table(lists);
    Ok(())
}

/// The lines that hold a puzzle and then its ratings, however those are set apart.
fn cases(text: &str, sample: usize) -> Vec<Case> {
    let case = |line: &str| {
        let mut words = line.split(|symbol: char| !symbol.is_ascii_digit() && symbol != '.');
        let puzzle = words.find(|word| word.len() == 81)?.parse().ok()?;
        let scores = words.filter(|word| word.contains('.')).filter_map(|word| word.parse().ok());
        Some((puzzle, scores.take(3).collect())).filter(|case: &Case| !case.1.is_empty())
    };
    let all: Vec<Case> = text.split(['\r', '\n']).filter_map(case).collect();
    let stride = all.len().div_ceil(sample).max(1);
    all.into_iter().step_by(stride).collect()
}

fn table<'a>(lists: impl IntoIterator<Item = (&'a str, Vec<Case>)>) {
    println!(
        "| List | Band | Puzzles | ER | EP | ED | Largest ER gap |\n|---|---|--:|--:|--:|--:|--:|"
    );
    for (name, mut cases) in lists {
        for (band, top) in BANDS {
            let cases: Vec<Case> = cases.extract_if(.., |case| case.1[0].tenths() <= top).collect();
            if !cases.is_empty() {
                println!("| `{name}` | {band} | {} | {} |", cases.len(), compare(&cases));
            }
        }
    }
}

fn compare(cases: &[Case]) -> String {
    let gaps = |(puzzle, expected): &Case| -> Vec<u8> {
        let rating = rate(puzzle, &RateOptions::default().with_deep(true));
        let own = [rating.rating, rating.pearl, rating.diamond].into_iter().flatten();
        own.zip(expected).map(|(own, expected)| own.tenths().abs_diff(expected.tenths())).collect()
    };
    let gaps: Vec<Vec<u8>> = cases.par_iter().with_max_len(1).map(gaps).collect();
    let columns = [0, 1, 2].map(|number| {
        let known = gaps.iter().filter_map(|gaps| gaps.get(number));
        match (known.clone().filter(|&&gap| gap == 0).count(), known.count()) {
            (_, 0) => "not given".to_owned(),
            // Rounded down, so that 100% means all.
            (same, all) => format!("{same} ({}%)", (same * 1000 / all) as f64 / 10.0),
        }
    });
    let largest = gaps.iter().map(|gaps| gaps[0]).max().unwrap_or(0);
    format!("{} | {}", columns.join(" | "), Score::from_tenths(largest))
}
