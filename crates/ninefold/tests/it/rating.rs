//! `rate`, as a user runs it.

use crate::common::ninefold;
use serde_json::json;

const SINGLES: &str =
    "14....3....8...........145..3.1..8.7.1..76.9......9....7.8.2..4..2....6....74.1..";
const X_WING: &str =
    "..1...73..9..76.....5..3.291.......2.7..1....2..63...5....64....34597.6..........";
const NESTED: &str =
    ".1...37..4...7..2...75....8.8.6....12.....4....5..9...8....5..3.9..1.5.....4...6.";

fn mixed() -> String {
    let (empty, clashing) = (".".repeat(81), format!("11{}", ".".repeat(79)));
    [SINGLES, "junk", X_WING, &empty, &clashing, NESTED].join("\n")
}

#[test]
fn each_row_gets_its_answer_in_its_place() {
    for threads in ["1", "3"] {
        let run = ninefold(&["rate", "-j", threads], mixed());
        let answers: Vec<_> =
            run.lines().iter().map(|line| line.get(82..).unwrap_or(line)).collect();
        assert_eq!(
            answers[..5],
            ["1.2 medium hidden-single", "invalid", "3.2 expert x-wing", "multiple", "none"]
        );
        assert!(answers[5].starts_with("9.9+ expert "), "{run:?}");
        assert!(run.err.contains("<stdin>:2:") && run.err.contains("<stdin>:5: the givens clash"));
        assert_eq!(run.status, 1);
    }
}

#[test]
fn json_has_every_field_of_the_contract() {
    let run = ninefold(&["rate", "--json", X_WING], "");
    let mut rating = run.json();
    assert_eq!(rating["techniques"].take()["x-wing"], 1);
    let expected = json!({
        "puzzle": X_WING, "status": "unique", "rating": 3.2, "pearl": 1.2, "diamond": 1.2,
        "level": "expert", "hardest": "x-wing", "techniques": null, "complete": true,
    });
    assert_eq!((rating, run.status), (expected, 0));
}

#[test]
fn deep_completes_what_is_otherwise_a_lower_bound() {
    let rate = |flags: &[&str]| ninefold(&[&["rate", "--json", NESTED], flags].concat(), "").json();
    let (shallow, deep) = (rate(&[]), rate(&["--deep"]));
    assert_eq!((&shallow["rating"], &shallow["complete"]), (&json!(9.9), &json!(false)));
    assert_eq!((&deep["hardest"], &deep["complete"]), (&json!("nested-chain"), &json!(true)));
    let hurried = rate(&["--deep", "--timeout", "0.000001"]);
    assert_eq!(hurried["complete"], false);
    assert!(hurried["rating"].as_f64() < deep["rating"].as_f64());
}

#[test]
fn other_sizes_get_a_level_and_no_number() {
    let run = ninefold(&["rate", "--canonical", "1..4..1..3..4..3"], "");
    assert_eq!(run.out, "1..4..1..3..4..3 - medium hidden-single\n");
}

#[test]
fn equivalent_puzzles_take_one_path_with_canonical() {
    let puzzles = format!("{NESTED}\n{}", NESTED.chars().rev().collect::<String>());
    let mut ratings = ninefold(&["rate", "--json", "--canonical", "--deep"], puzzles).json_lines();
    assert_eq!(ratings[0]["puzzle"].take(), NESTED);
    ratings[1]["puzzle"].take();
    assert_eq!(ratings[0], ratings[1]);
}

#[test]
fn the_summary_accounts_for_every_row() {
    let summary = ninefold(&["rate", "--summary", "--json"], mixed()).json();
    let counts = ["puzzles", "rated", "incomplete", "none", "multiple", "unknown", "invalid"];
    assert_eq!(counts.map(|key| summary[key].as_u64().unwrap()), [6, 3, 1, 1, 1, 0, 1]);
    assert_eq!(summary["ratings"], json!({"1.2": 1, "3.2": 1, "9.9+": 1}));
    assert_eq!(summary["levels"], json!({"medium": 1, "expert": 2}));
    let run = ninefold(&["rate", "--summary"], mixed());
    assert!(run.out.starts_with("Rated 3 of 6;") && run.out.contains("  expert  2   66.7%  ##"));
}

#[test]
fn ratings_are_those_of_sudoku_explainer() {
    let lines = include_str!("../fixtures/explainer-ratings.txt").lines().skip(1);
    let rows: Vec<Vec<&str>> = lines.map(|line| line.split(' ').collect()).collect();
    let puzzles: Vec<&str> = rows.iter().map(|row| row[0]).collect();
    let rated = ninefold(&["rate", "--json"], puzzles.join("\n")).json_lines();
    assert_eq!(rated.len(), 37);
    for (row, own) in rows.iter().zip(rated) {
        let scores = ["rating", "pearl", "diamond"].map(|key| own[key].to_string());
        assert_eq!(scores, row[1..], "{}", row[0]);
    }
}

#[test]
fn the_summary_keeps_its_first_version() {
    let run = ninefold(
        &["rate", "--summary", "--json", "crates/ninefold/tests/fixtures/release/mixed.txt"],
        "",
    );
    let stored = include_str!("../fixtures/summary-v1.json");
    assert_eq!(run.json(), serde_json::from_str::<serde_json::Value>(stored).unwrap());
}
