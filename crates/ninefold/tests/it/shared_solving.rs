//! The solvers on the public corpora.

use std::fs;

use ninefold::read::{Options, Reader};
use ninefold::{Bitmask, Limits, Solver};

use crate::common::{ninefold, shared};

/// The rows of a file, less its comments.
fn rows(path: &str) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn counts_match_the_published_ones() {
    for (file, separator) in [("tdoku-test-puzzles.txt", ':'), ("reported.txt", ' ')] {
        let path = shared(&format!("corpora/bench/{file}"));
        let count = |row: &String| match row.split(separator).nth(1).unwrap() {
            count if row.ends_with("or more") => format!("{count}+"),
            count => count.to_owned(),
        };
        let expected: Vec<String> = rows(&path).iter().map(count).collect();
        for solver in ["auto", "bitmask", "dlx", "sliced"] {
            let run = ninefold(&["count", &path, "--limit", "100000", "--solver", solver], "");
            assert_eq!(run.lines(), expected, "{solver} on {file}");
        }
    }
}

/// The answer comes with its own proof: a solution of that very puzzle, or two that differ.
#[test]
#[ignore = "needs ../shared"]
fn every_size_is_answered() {
    let mut answered = 0;
    for file in fs::read_dir(shared("corpora/sizes")).unwrap() {
        let path = file.unwrap().path();
        let mut reader = Reader::open(&path, &Options::default()).unwrap();
        let batch = reader.next_batch(usize::MAX).unwrap().unwrap();
        let run = ninefold(&["solve", path.to_str().unwrap()], "");
        assert_eq!([run.lines().len(), batch.puzzles().len()], [batch.len(); 2], "{run:?}");
        for (puzzle, line) in batch.puzzles().iter().zip(run.lines()) {
            let mut found = Vec::new();
            Bitmask.visit(puzzle, &Limits::UNIQUE, &mut |grid| found.push(grid.clone()));
            assert!(found.iter().all(|grid| grid.solves(puzzle)), "{puzzle}");
            match &found[..] {
                [only] => assert_eq!(line, only.to_string()),
                [one, other] => assert!(line == "multiple" && one != other, "{puzzle}"),
                _ => panic!("{puzzle} is published as solvable"),
            }
            // The lists are published as proper; the three files of one drawn grid are not.
            assert_eq!(found.len() == 1, batch.len() > 1, "{puzzle}");
            answered += 1;
        }
    }
    assert!(answered > 500, "only {answered} puzzles were found");
}
