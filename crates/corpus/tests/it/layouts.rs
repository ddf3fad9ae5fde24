//! What a reader says of its reading, and the files that were reported as misread.
#![cfg(feature = "all")]

use std::path::{Path, PathBuf};

use ninefold_corpus::{Layout, Options, Reader, expand};

use crate::common::{fill, filtered, read, snapshot, with_solutions};

fn reported(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reported").join(name)).unwrap()
}

/// The layout, and how many rows state a solution.
fn layout(mut reader: Reader) -> (Layout, usize) {
    let mut stated = 0;
    while let Some(batch) = reader.next_batch(7).unwrap() {
        stated += batch.rows().filter(|row| row.solution.is_some()).count();
    }
    (reader.layout().clone(), stated)
}

fn layout_of(bytes: impl AsRef<[u8]>) -> (Layout, usize) {
    layout(snapshot(bytes).reader(&with_solutions()).unwrap())
}

#[test]
fn reported_files_have_all_their_rows_and_can_be_cut() {
    let names = "pandas-by-index.json pandas-wrong-solutions.json late-solutions.csv \
        late-solutions.parquet line-break-first-row.csv line-break-with-grid.csv nan.jsonl \
        ordered-levels.parquet skippable-frame.zst long-window.zst zero-padded.gz brotli.parquet";
    for name in names.split(' ') {
        let rows = read(reported(name), &with_solutions()).unwrap();
        assert!(
            (rows.len() == 40 || name.starts_with("ordered"))
                && rows.iter().all(|row| !row.contains(' ')),
            "{name}: {rows:?}"
        );
        let odd: Vec<String> = rows.into_iter().skip(1).step_by(2).collect();
        let copy = filtered(reported(name), |row| row % 2 == 1);
        assert_eq!(read(copy, &with_solutions()).unwrap(), odd, "{name}");
    }
    assert_eq!(read(reported("one-puzzle-one-hot.npy"), &Options::default()).unwrap().len(), 1);
    assert!(
        read(reported("bad-checksum.parquet"), &with_solutions()).unwrap_err().is_bad_content()
    );
}

#[test]
fn a_solution_column_is_found_however_late_it_starts() {
    for name in ["late-solutions.csv", "late-solutions.parquet"] {
        let (layout, stated) = layout_of(reported(name));
        assert!(layout.solution.as_deref() == Some("output") && stated > 10, "{name}: {layout:?}");
    }
    for (header, gap, row) in [
        ("puzzle,extra\n", "<p>,n/a\n", "<p>,<s>\n"),
        (
            "",
            "{\"puzzle\": \"<p>\", \"extra\": null}\n",
            "{\"puzzle\": \"<p>\", \"extra\": [<s,>]}\n",
        ),
    ] {
        let (layout, stated) = layout_of(header.to_owned() + &fill(gap).repeat(3000) + &fill(row));
        assert_eq!((layout.solution.as_deref(), stated), (Some("extra"), 1), "{row}");
    }
}

#[test]
fn a_field_of_grids_that_is_not_read_is_named() {
    for (text, field) in [
        ("puzzle,solution,guess\n<p>,<s>,\n<q>,<t>,<s>\n", "guess"),
        ("puzzle,reply\n<p>,no\n<q>,I think it is <s>\n", "reply"),
        (r#"{"puzzles": ["<p>", "<q>"], "solutions": ["<s>", "<t>", "<s>"]}"#, "solutions"),
        (r#"{"puzzle": "<p>", "steps": ["<p>", "<q>", "<s>"]}"#, "steps"),
        ("<p>,<q>\n", "a further grid in the row"),
    ] {
        assert_eq!(layout_of(fill(text)).0.unexamined, [field], "{text}");
    }
    let (plain, _) = layout_of(fill("id,quizzes,solutions\n1,<p>,<s>\n"));
    assert_eq!(
        (plain.puzzle.unwrap(), plain.solution.unwrap()),
        ("quizzes".into(), "solutions".into())
    );
    assert!(plain.unexamined.is_empty() && plain.encodings.is_empty());
}

#[test]
fn a_solution_never_stands_in_for_a_puzzle_that_cannot_be_read() {
    let clues = "r1c1=5 r1c2=3 r2c1=6 r3c2=9 r3c3=8 r4c1=8 r5c1=4 r6c1=7 r7c2=6 r9c9=9";
    for text in [
        format!("{{\"text\": \"{clues}\", \"result\": \"<s>\"}}"),
        format!("clues,result\n{clues},<s>\n"),
        format!("{{\"text\": \"Solve {}\", \"result\": \"<s>\"}}", &fill("<p>")[1..]),
    ] {
        let rows = read(fill(&text), &with_solutions()).unwrap();
        assert!(rows.len() == 1 && rows[0].contains(": "), "{rows:?}");
    }
}

#[test]
fn wrong_solutions_on_lines_of_their_own_are_still_solutions() {
    let rows = read(fill("<p>\n<t>\n<q>\n<s>\n"), &with_solutions()).unwrap();
    assert_eq!(rows, ["<p>=<t>", "<q>=<s>"].map(fill));
}

#[test]
fn a_folder_or_a_pattern_gives_its_data_files_in_order() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("more")).unwrap();
    for name in ["p-10.csv", "p-2.csv", "README.md", "_metadata", ".p-2.csv.crc", "more/0.part"] {
        std::fs::write(folder.path().join(name), "x").unwrap();
    }
    std::fs::write(folder.path().join("0.part"), "").unwrap();
    let paths = |names: &[&str]| -> Vec<PathBuf> {
        names.iter().map(|it| folder.path().join(it)).collect()
    };
    assert_eq!(expand(folder.path()).unwrap(), paths(&["more/0.part", "p-2.csv", "p-10.csv"]));
    assert_eq!(expand(&folder.path().join("p-*")).unwrap(), paths(&["p-2.csv", "p-10.csv"]));
    assert!(expand(&folder.path().join("q-*")).is_err());
}
