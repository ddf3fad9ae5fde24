//! `solve`, `count`, `cross-check` and `solvers`, as the contract has them.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::common::{command, finish, ninefold};
use ninefold::{Bitmask, Grid, InstructionSet, Limits, Shape, Solver};

const SOLUTION: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

/// The solution without its first row, which the columns put back.
fn proper() -> String {
    ".".repeat(9) + &SOLUTION[9..]
}

fn clashing() -> String {
    "11".to_owned() + &".".repeat(79)
}

#[test]
fn every_row_keeps_its_place() {
    let (proper, open) = (proper(), ".".repeat(81));
    let stray = proper.replacen('4', "!", 1);
    let input = [&proper, &proper[..70], &open, &stray, &clashing(), &proper].join("\n");
    for solver in ["auto", "bitmask", "dlx", "sliced"] {
        let run = ninefold(&["solve", "--solver", solver], &input);
        assert_eq!(run.lines(), [SOLUTION, "invalid", "multiple", "invalid", "none", SOLUTION]);
        let places: Vec<&str> = run.err.lines().map(|line| &line[..10]).collect();
        assert_eq!((run.status, places), (1, vec!["<stdin>:2:", "<stdin>:4:", "<stdin>:5:"]));
        assert!(run.err.contains("row 1 has 1 twice, at r1c1 and r1c2"));
    }
    assert_eq!(ninefold(&["solve", "--solver", "human", &open], "").out, "unknown\n");
    let rows = ninefold(&["solve", "--json"], &input).json_lines();
    let statuses: Vec<_> = rows.iter().map(|row| row["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["unique", "invalid", "multiple", "invalid", "none", "unique"]);
    assert_eq!(rows[0]["solution"], SOLUTION);
}

#[test]
fn unusable_files_get_a_message_and_the_right_status() {
    let junk: Vec<u8> = (0..4000u32).map(|at| (at * at % 251) as u8).collect();
    for name in ["solve", "count", "cross-check"] {
        for input in [&b""[..], &junk] {
            let run = ninefold(&[name], input);
            assert!(run.status == 1 && run.err.starts_with("<stdin>:"), "{run:?}");
        }
        let run = ninefold(&[name, "no-such-file.txt", &proper()], "");
        assert!(run.status == 2 && run.err.starts_with("no-such-file.txt:"), "{run:?}");
        assert!(!run.out.is_empty(), "the next input is still answered");
    }
}

#[test]
fn first_prints_the_least_solution() {
    let run = ninefold(&["solve", "--first", &".".repeat(81), &proper()], "");
    assert_eq!((run.status, run.lines()), (0, vec![SOLUTION, SOLUTION]));
    let drawn = ninefold(&["solve", "--pretty", &proper()], "").out;
    assert_eq!(drawn.lines().nth(1), Some("| 1 2 3 | 4 5 6 | 7 8 9 |"));
    assert_eq!(ninefold(&["solve"], drawn).lines(), [SOLUTION]);
}

#[test]
fn count_counts_and_lists() {
    let small = ".".repeat(16);
    let run = ninefold(&["count", &small, &clashing(), &".".repeat(81), "--limit", "5000"], "");
    assert_eq!((run.status, run.lines()), (0, vec!["288", "0", "5000+"]));
    assert_eq!(ninefold(&["count", "--limit", "288", &small], "").out, "288+\n");
    let run = ninefold(&["count", "--all", &small], "");
    assert!(run.lines().len() == 288 && run.lines().is_sorted_by(|a, b| a < b));
}

#[test]
fn a_timeout_reads_unknown() {
    let endless = u64::MAX.to_string();
    let input = [proper(), ".".repeat(81), proper()].join("\n");
    let run = ninefold(&["count", "--limit", &endless, "--timeout", "0.2"], input);
    assert_eq!((run.status, run.lines()), (1, vec!["1", "unknown", "1"]));
}

#[test]
fn answers_do_not_depend_on_threads_or_instruction_set() {
    let puzzles: Vec<Grid> = (0..1500)
        .map(|at| ninefold_harness::cross_check::random_case(Shape::CLASSIC, 3, at))
        .collect();
    let input: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    let answer = |puzzle| {
        let outcome = Bitmask.solve(puzzle, &Limits::UNIQUE);
        outcome.unique_solution().map_or(outcome.verdict().name().to_owned(), Grid::to_string)
    };
    let expected: Vec<String> = puzzles.iter().map(answer).collect();
    for set in InstructionSet::available() {
        for threads in ["1", "3"] {
            let mut solve = command(&["solve", "-j", threads]);
            assert_eq!(
                finish(solve.env("NINEFOLD_SIMD", set.name()), input.as_bytes()).lines(),
                expected
            );
        }
        let listed = finish(command(&["solvers", "--json"]).env("NINEFOLD_SIMD", set.name()), b"");
        assert_eq!(listed.json()["instruction_set"], set.name());
    }
    assert_eq!(finish(command(&["solvers"]).env("NINEFOLD_SIMD", "mmx"), b"").status, 2);
}

#[test]
fn a_program_that_waits_gets_its_answer_and_may_then_leave() {
    for threads in ["1", "2"] {
        let mut child = command(&["solve", "-j", threads]).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..5 {
            writeln!(input, "{}", proper()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
        }
        drop(answers);
        while writeln!(input, "{}", proper()).is_ok() {}
        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
    }
}

#[test]
fn an_output_file_never_harms_an_input_or_appears_half_done() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link, output] =
        ["in", "link", "out"].map(|n| folder.path().join(n).display().to_string());
    fs::write(&input, proper()).unwrap();
    fs::hard_link(&input, &link).unwrap();
    assert_eq!(ninefold(&["solve", &input, "-o", &link], "").status, 2);
    assert_eq!(fs::read_to_string(&input).unwrap(), proper());
    assert_eq!(ninefold(&["solve", &input, "missing.txt", "-o", &output], "").status, 2);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    assert_eq!(ninefold(&["solve", &input, "-o", &output], "").status, 0);
    assert_eq!(fs::read_to_string(&output).unwrap().trim(), SOLUTION);
}

#[test]
fn cross_check_fails_only_for_an_unreadable_row() {
    let input = [proper(), clashing(), ".".repeat(81)].join("\n");
    let run = ninefold(&["cross-check", "--json"], &input);
    let report = run.json();
    assert_eq!((run.status, &report["puzzles"]), (0, &3.into()));
    assert_eq!(report["disagreements"].as_array().unwrap().len(), 0);
    assert_eq!(report["solvers"].as_array().unwrap().len(), 4);
    let run = ninefold(&["cross-check", "--json"], format!("{input}\n{}\n", &SOLUTION[..60]));
    assert_eq!((run.status, &run.json()["unreadable"]), (1, &1.into()));
    let random = |threads| ninefold(&["cross-check", "--random", "100", "-j", threads], "").out;
    assert_eq!(random("1"), random("2"));
}
