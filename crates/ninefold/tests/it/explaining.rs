//! `explain`, as a user runs it.

use std::fs;

use crate::common::ninefold;
use serde_json::{Value, json};

const PUZZLE: &str =
    ".6.4....2..92..8.......6...6.5.3...9.....9.........45..2.7.4.1....6....4.1.98..7.";

fn solution() -> String {
    ninefold(&["solve", PUZZLE], "").out.trim().to_owned()
}

fn hint(flags: &[&str], input: impl AsRef<[u8]>) -> Value {
    ninefold(&[&["explain", "--next", "--json"], flags].concat(), input).json()
}

#[test]
fn the_steps_are_those_that_rate_counts() {
    let account = ninefold(&["explain", "--json", PUZZLE], "").json();
    let rating = ninefold(&["rate", "--json", PUZZLE], "").json();
    for (technique, count) in rating["techniques"].as_object().unwrap() {
        let steps = account["steps"].as_array().unwrap().iter();
        assert_eq!(*count, steps.filter(|step| step["technique"] == **technique).count());
    }
    assert_eq!((&account["status"], &account["grid"]), (&json!("solved"), &json!(solution())));
    assert!(ninefold(&["explain", PUZZLE], "").out.ends_with("The hardest: X-chain (6.6).\n"));
}

#[test]
fn hints_fed_their_own_marks_reach_the_solution_and_never_repeat() {
    let (mut text, mut seen) = (PUZZLE.to_owned(), Vec::new());
    for form in ["--marks", "--marks=line"].iter().cycle() {
        let run = ninefold(&["explain", "--next", form], &text);
        assert_eq!(run.status, 0, "{run:?}");
        assert!(!seen.contains(&run.out));
        text = run.out;
        if text.to_lowercase().contains("solved.") {
            break;
        }
        seen.push(text.clone());
    }
    assert!(seen.iter().any(|hint| hint.starts_with("# X-chain")));
    assert_eq!(hint(&[], text)["grid"], solution());
}

#[test]
fn marks_read_alike_however_they_are_saved() {
    let drawn = ninefold(&["explain", "--next", "--marks", PUZZLE], "").out;
    let line = hint(&[PUZZLE], "")["marks"].as_str().unwrap().to_owned();
    let wide = format!("\u{feff}{}", drawn.replace('\n', "\r\n"));
    let expected = hint(&[&line], "");
    assert_eq!(expected["status"], "hint");
    assert_eq!(hint(&[], &wide), expected);
    let rows: Vec<&str> = (0..9).map(|row| &PUZZLE[9 * row..][..9]).collect();
    assert_eq!(hint(&[], format!("{}\n\n{drawn}", rows.join("\n"))), expected);
    assert_eq!(
        hint(&[], wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        expected
    );
    for several in [format!("{line} mine\n{line}\n"), format!("{drawn}\n{drawn}")] {
        let run = ninefold(&["explain", "--next", "--json"], several);
        assert_eq!(run.json_lines(), [expected.clone(), expected.clone()]);
    }
    let groups =
        line.as_bytes().chunks(9).map(|cell| String::from_utf8_lossy(cell).replace('.', ""));
    let tagged: String = groups.map(|group| format!("c{group}")).collect();
    let plain = hint(&[PUZZLE], "");
    let run = ninefold(&["explain", "--next", "--json"], format!("{line}\n{PUZZLE}\n{tagged}\n"));
    assert_eq!(run.json_lines(), [expected.clone(), plain.clone(), expected.clone()]);
    let long = format!("{PUZZLE}\n{tagged}\n{}", format!("{line}\n").repeat(1500));
    let found = ninefold(&["explain", "--next", "--json"], long).json_lines();
    assert_eq!(found, [vec![plain], vec![expected; 1501]].concat());
    let run = ninefold(&["explain"], drawn.replacen("| ", "| 12 ", 1));
    assert_eq!((run.status, run.out.as_str()), (1, "invalid\n"));
    assert!(run.err.contains("there are 82 groups"), "{run:?}");
}

#[test]
fn a_wrong_entry_is_pointed_out_before_any_step() {
    let wrong = ["1", "3"].into_iter().find(|digit| !solution().starts_with(digit)).unwrap();
    let position = format!("{wrong}{}", &PUZZLE[1..]);
    let account = hint(&["--puzzle", PUZZLE], &position);
    let digit: u8 = wrong.parse().unwrap();
    assert_eq!(
        account["mistakes"],
        json!([{"kind": "wrong-entry", "cell": "r1c1", "digit": digit}])
    );
    assert_eq!(account["steps"], json!([]));

    let run = ninefold(&["explain", "--next", &position], "");
    assert_eq!((run.status, run.lines()[0]), (1, "none"));
    assert!(run.out.contains(&format!("{wrong} in r1c1")), "{run:?}");
}

#[test]
fn a_missing_true_candidate_is_pointed_out_before_any_step() {
    let (marks, digit) = (hint(&[PUZZLE], "")["marks"].take(), &solution()[..1]);
    let run = ninefold(&["explain", "--next"], marks.as_str().unwrap().replacen(digit, ".", 1));
    assert!(run.out.starts_with(&format!("Mistake: {digit} is missing from the marks of r1c1")));
    assert_eq!(run.status, 1);
}

#[test]
fn the_report_draws_every_step_and_keeps_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let [input, report] =
        ["in.txt", "out.html"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&input, format!("{PUZZLE}\n<b>{}\n{PUZZLE}\n", &PUZZLE[3..])).unwrap();
    let run = ninefold(&["explain", "--json", "--report", &report, &input], "");
    let (page, steps) = (fs::read_to_string(&report).unwrap(), run.json_lines()[0]["steps"].take());
    assert_eq!(page.matches("<svg").count(), 2 * (1 + steps.as_array().unwrap().len()));
    assert!(page.contains("stroke-dasharray") && page.contains("in.txt:2"));
    assert!(run.err.contains('<') && !page.contains("'<'") && !page.contains("<b>"));

    let before = fs::read(&input).unwrap();
    assert_eq!(ninefold(&["explain", "--report", &input, &input], "").status, 2);
    assert_eq!(ninefold(&["explain", "--report", &report, "-o", &report, &input], "").status, 2);
    assert_eq!(fs::read(&input).unwrap(), before);
}

#[test]
fn a_missing_file_fails_and_an_improper_puzzle_is_named() {
    assert_eq!(ninefold(&["explain", "no-such-file.txt"], "").status, 2);
    let run = ninefold(&["explain"], ".".repeat(81));
    assert_eq!((run.status, run.lines()[0]), (1, "multiple"));
}
