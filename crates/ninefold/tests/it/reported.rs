//! The files that were reported as misread, and audits that must say what they read.

use std::fs;

use crate::common::{Run, command, finish, ninefold, root};

fn reported(arguments: &[&str]) -> Run {
    finish(command(arguments).current_dir(root().join("crates/corpus/tests/reported")), b"")
}

const PUZZLE: &str = "1..4..1..3..4..3";
const OTHER: &str = "...3..4114..3...";

#[test]
fn each_reported_file_gives_its_right_output() {
    let expected =
        fs::read_to_string(root().join("crates/corpus/tests/reported/expected.tsv")).unwrap();
    assert_eq!(expected.lines().count(), 22);
    for line in expected.lines() {
        let [file, arguments, output] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let run = reported(&arguments.replace("{}", file).split(' ').collect::<Vec<_>>());
        assert_eq!((run.lines().join("|"), run.status), (output.to_owned(), 0), "{file}: {run:?}");
    }
}

#[test]
fn wrong_solutions_fail_the_audit_wherever_they_are_kept() {
    for (file, column) in [
        ("pandas-wrong-solutions.json", "solution"),
        ("late-solutions.csv", "output"),
        ("late-solutions.parquet", "output"),
    ] {
        let run = reported(&["verify", "--json", file]);
        let report = run.json();
        assert_eq!((run.status, &report["rows"]), (1, &40.into()), "{file}");
        assert_eq!(report["problems"]["wrong_solution"], report["stated_solutions"], "{file}");
        assert_eq!(report["files"][0]["solution_column"], column, "{file}");
    }
}

#[test]
fn an_audit_states_its_reading() {
    let shifted = "[2,1,1,5,1,1,2,1,1,4,1,1,5,1,1,4]";
    let run = ninefold(
        &["verify"],
        format!(
            "{{\"x\": {shifted}, \"hint\": null}}\n{{\"x\": \"{OTHER}\", \"hint\": \"{PUZZLE}\"}}\n"
        ),
    );
    let reading = "Read <stdin>: 2 rows, puzzles in \"x\"; inferred: 1 is a blank, and the digits start at 2.";
    assert!(run.lines().contains(&reading), "{run:?}");
    assert!(run.out.contains("Not examined: \"hint\" in <stdin>"), "{run:?}");
}

#[test]
fn a_reference_row_that_cannot_be_read_fails_the_audit() {
    let run =
        ninefold(&["verify", PUZZLE, "--against", "-"], format!("{OTHER}\n1..4..1..3..4..\n"));
    assert!(run.status == 1 && run.out.contains("The first is <stdin>:2: 15 cells"), "{run:?}");
}

#[test]
fn the_other_split_may_be_shards_but_none_may_pass_for_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| {
        finish(command(&line.split(' ').collect::<Vec<_>>()).current_dir(&folder), b"")
    };
    fs::create_dir(folder.path().join("train")).unwrap();
    for (name, text) in [
        ("test.csv", PUZZLE),
        ("train/part-0.csv", OTHER),
        ("train/part-1.csv", PUZZLE),
        ("train/part-2.csv", ""),
        ("train/README.md", "Puzzles to train on"),
    ] {
        fs::write(
            folder.path().join(name),
            format!(
                "id,puzzle\n{}",
                text.lines().map(|it| format!("1,{it}\n")).collect::<String>()
            ),
        )
        .unwrap();
    }
    for against in ["train", "train/part-*.csv"] {
        let report = run(&format!("verify test.csv --json --against {against}")).json();
        assert_eq!((&report["problems"]["leaked"], &report["complete"]), (&1.into(), &true.into()));
    }
    let expanded =
        run("verify test.csv --against train/part-0.csv train/part-1.csv --clean out.csv");
    assert!(expanded.status == 2 && expanded.err.contains("another shard"), "{expanded:?}");
    assert!(!folder.path().join("out.csv").exists());
    assert_eq!(run("verify --against train/part-1.csv test.csv").status, 1);
    assert!(run("verify test.csv --against valid-*.csv").err.contains("no data file matches"));
    assert_eq!(run("solve train").lines().len(), 2);
}

#[test]
fn a_grid_is_found_in_an_argument() {
    let link = fs::read_to_string(root().join("crates/corpus/tests/reported/link.txt")).unwrap();
    let link = link.lines().next().unwrap();
    assert!(ninefold(&["solve", link], "").out.starts_with("536724819"));
    for text in [format!("Can you solve {PUZZLE} today?"), "1..4/..1./.3../4..3".to_owned()] {
        assert_eq!(ninefold(&["solve", &text], "").out, "1234341223414123\n", "{text}");
    }
}
