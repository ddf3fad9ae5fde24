//! `verify`, `dedupe`, `convert`, `canon`, `equiv` and `judge`, as a user runs them.

use std::fs;

use crate::common::{Run, command, finish, ninefold};
use tempfile::TempDir;

const PUZZLE: &str = "1..4..1..3..4..3";
const SOLUTION: &str = "1234341223414123";
const DISGUISED: &str = "2..4..2..3..4..3";

/// A folder with a CSV file whose rows are: good, a duplicate, unreadable, and equivalent.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let rows = format!(
        "id;puzzle;solution\r\n=1+1;{PUZZLE};{SOLUTION}\r\nb;{PUZZLE};\r\nc;<i>;\r\nd;{DISGUISED};\r\n"
    );
    fs::write(folder.path().join("in.csv"), rows).unwrap();
    folder
}

fn run_in(folder: &TempDir, line: &str, input: &str) -> Run {
    let arguments: Vec<&str> = line.split(' ').collect();
    finish(command(&arguments).current_dir(folder), input.as_bytes())
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

/// The header of the input, and these of its rows.
fn rows(folder: &TempDir, wanted: &[usize]) -> String {
    let text = read(folder, "in.csv");
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    [0].iter().chain(wanted).map(|&line| lines[line]).collect()
}

#[test]
fn verify_names_each_problem_and_splits_the_rows() {
    let folder = folder();
    let run = run_in(
        &folder,
        "verify in.csv --json --clean good.csv --rejected bad.csv --report r.html",
        "",
    );
    assert_eq!((run.status, &run.json()["rows"], &run.json()["ok"]), (1, &4.into(), &1.into()));
    let expected = "in.csv:3: duplicate of in.csv:2\nin.csv:4: \"<i>\" is not a grid\nin.csv:5: equivalent to in.csv:2\n";
    assert_eq!(run.err, expected);
    assert_eq!(read(&folder, "good.csv"), rows(&folder, &[1]));
    assert_eq!(read(&folder, "bad.csv"), rows(&folder, &[2, 3, 4]));
    assert!(
        read(&folder, "r.html").contains("in.csv:5") && !read(&folder, "r.html").contains("<i>")
    );
    assert_eq!(run_in(&folder, "verify good.csv", "").status, 0);
}

#[test]
fn verify_finds_leaks_and_allows_kinds() {
    let folder = folder();
    let run = run_in(&folder, "verify in.csv --against - --json", DISGUISED);
    assert_eq!(run.json()["problems"]["leaked"], 3);
    let line = "verify --allow duplicate --allow unreadable,equivalent --clean all.csv.gz";
    assert_eq!(run_in(&folder, line, &read(&folder, "in.csv")).status, 0);
    assert_eq!(run_in(&folder, "verify all.csv.gz --json", "").json()["rows"], 4);
}

#[test]
fn verify_harms_no_input_and_leaves_no_partial_output() {
    let folder = folder();
    let before = read(&folder, "in.csv");
    let mut lines = vec![
        "verify in.csv --clean ./in.csv",
        "verify - --against in.csv --report in.csv",
        "verify in.csv --clean out --rejected ./out",
        "verify in.csv --against missing.csv --clean out",
    ];
    lines.extend(
        cfg!(target_os = "linux").then_some("verify in.csv --clean out --rejected /dev/full"),
    );
    for line in lines {
        assert_eq!(run_in(&folder, line, PUZZLE).status, 2, "{line}");
    }
    let cut = run_in(&folder, "verify --clean out", &format!("[{{\"puzzle\": \"{PUZZLE}\"}}, "));
    assert!(cut.status == 1 && cut.out.contains("incomplete"), "{cut:?}");
    assert_eq!((read(&folder, "in.csv"), folder.path().read_dir().unwrap().count()), (before, 1));
}

#[test]
fn verify_cleans_a_second_file_of_solutions() {
    let folder = folder();
    fs::write(folder.path().join("s.txt"), format!("{SOLUTION}\n{SOLUTION}\n")).unwrap();
    let line = "verify --solutions s.txt --clean p.out --clean-solutions s.out --json";
    let run = run_in(&folder, line, &format!("{PUZZLE}\n{DISGUISED}\n"));
    assert_eq!(run.json()["problems"]["wrong_solution"], 1);
    assert_eq!(
        [read(&folder, "p.out"), read(&folder, "s.out")],
        [PUZZLE, SOLUTION].map(|it| format!("{it}\n"))
    );
}

#[test]
fn dedupe_keeps_first_rows_unchanged() {
    let folder = folder();
    let run = run_in(&folder, "dedupe in.csv", "");
    assert_eq!((run.status, run.out), (1, rows(&folder, &[1, 3])));
    assert_eq!(
        run_in(&folder, "dedupe --exact in.csv in.csv", "").out,
        rows(&folder, &[1, 3, 4, 3])
    );
    assert_eq!(run_in(&folder, "dedupe in.csv -", PUZZLE).status, 2);
    let typed = ninefold(&["dedupe", PUZZLE, DISGUISED, SOLUTION], "");
    assert_eq!((typed.status, typed.lines()), (0, vec![PUZZLE, SOLUTION]));
    assert_eq!(ninefold(&["dedupe", "--json", PUZZLE, DISGUISED], "").json()["puzzle"], PUZZLE);
}

#[test]
fn convert_keeps_each_rows_place_in_every_format() {
    let folder = folder();
    let puzzle = format!("{:.<81}", "12.34");
    for format in
        ["line", "grid", "csv", "json", "jsonl", "sdk", "ss", "sdm", "opensudoku", "parquet"]
    {
        let input = format!("{puzzle}\nnonsense\n{puzzle}\n");
        assert_eq!(run_in(&folder, &format!("convert --to {format} -o out"), &input).status, 1);
        let back = run_in(&folder, "convert --to line out", "");
        assert_eq!(back.lines(), [&puzzle, "invalid", &puzzle], "{format}");
    }
    let table = run_in(&folder, "convert --to csv in.csv", "").out;
    assert!(
        table.starts_with(&format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n{PUZZLE},\ninvalid,\n"))
    );
}

#[test]
fn canon_and_equiv_agree() {
    let forms = ninefold(&["canon", "--json", PUZZLE, DISGUISED, &".".repeat(81)], "").json_lines();
    assert_eq!(forms[0]["canonical"], forms[1]["canonical"]);
    assert_eq!(forms[2]["automorphisms"], 3_359_232);
    let same = ninefold(&["equiv", PUZZLE, DISGUISED], "");
    assert_eq!((same.status, same.lines()[0]), (0, "equivalent"));
    let different = ninefold(&["equiv", PUZZLE, SOLUTION], "");
    assert_eq!((different.status, different.lines()), (1, vec!["different"]));
    assert!(ninefold(&["equiv", "--grid", PUZZLE, PUZZLE], "").err.contains("needs a solved grid"));
}

#[test]
fn the_printed_transformation_maps_a_to_b() {
    let answer = ninefold(&["equiv", "--json", "--grid", SOLUTION, DISGUISED], "").json();
    let steps = &answer["transformation"];
    let number = |list: &str, at: usize| steps[list][at].as_u64().unwrap() as usize;
    for (at, clue) in DISGUISED.char_indices().filter(|&(_, clue)| clue != '.') {
        let (row, column) = (number("rows", at / 4) - 1, number("columns", at % 4) - 1);
        let from = if steps["transpose"] == true { column * 4 + row } else { row * 4 + column };
        let digit = number("digits", usize::from(SOLUTION.as_bytes()[from] - b'1'));
        assert_eq!(digit.to_string(), clue.to_string());
    }
}

#[test]
fn judge_answers_both_contests() {
    let blocks =
        "1\n0\n2\r\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n\n2\n1 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0";
    let run = ninefold(&["judge", "blocks"], blocks);
    assert_eq!(
        (run.status, &*run.out),
        (0, "1\n\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n\nNO SOLUTION\n")
    );
    let row = |row: usize| (0..9).map(move |at| ((row * 3 + row / 3 + at) % 9 + 1).to_string());
    let solved: String = (0..9).map(|at| row(at).collect::<String>() + "\n").collect();
    let case = |first: &str| format!("{solved}{first}\n{}\n", "000000000\n".repeat(8));
    let derived = format!("2\n{}{}", case("987654321"), case("110000000"));
    assert_eq!(ninefold(&["judge", "derived"], &derived).out, "Yes\nNo\n");
    let short = ninefold(&["judge", "derived"], &derived[..250]);
    assert!(
        short.status == 1 && short.out == "Yes\n" && short.err.starts_with("<stdin>:"),
        "{short:?}"
    );
}
