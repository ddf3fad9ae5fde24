//! The solvers on the public corpora.

use std::fs;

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

#[test]
#[ignore = "needs ../shared"]
fn every_size_is_answered() {
    for file in fs::read_dir(shared("corpora/sizes")).unwrap() {
        let run = ninefold(&["solve", file.unwrap().path().to_str().unwrap()], "");
        let answered = |line: &&str| {
            *line == "multiple" || line.parse().is_ok_and(|grid: ninefold::Grid| grid.is_solved())
        };
        assert!(!run.out.is_empty() && run.lines().iter().all(answered), "{run:?}");
    }
}
