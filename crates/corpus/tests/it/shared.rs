//! The public puzzle files, read with no options.

use std::path::PathBuf;

use ninefold_corpus::Reader;

#[test]
#[ignore = "needs ../shared"]
fn every_public_file_is_read_or_refused_with_its_cause() {
    let default = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let corpora =
        std::env::var_os("NINEFOLD_SHARED").map_or_else(default, PathBuf::from).join("corpora");
    let folders = ["bench", "formats", "ml", "rated", "sizes"].map(|it| corpora.join(it));
    let mut files = 0;
    for path in folders.iter().flat_map(|it| it.read_dir().unwrap()).map(|it| it.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let rows =
            crate::common::rows_of(Reader::open(&path, &crate::common::with_solutions()).unwrap());
        if name == "cbg000-ser.txt" {
            assert!(rows.unwrap_err().to_string().contains("no puzzles"));
            continue;
        }
        let (problems, rows): (Vec<_>, Vec<_>) =
            rows.unwrap().into_iter().partition(|it| it.contains(' '));
        assert!(problems.iter().all(|it| it.contains("pencil marks")), "{name}: {problems:?}");
        assert_eq!(problems.len(), if name.starts_with("sudosol") { 2 } else { 0 }, "{name}");
        for row in &rows {
            let mut grids = row.split('=').map(|it| it.parse::<ninefold_core::Grid>().unwrap());
            let puzzle = grids.next().unwrap();
            assert!(!puzzle.is_full() && grids.all(|it| it.solves(&puzzle)), "{name}: {row}");
            assert!(puzzle.clash().is_none() || path.starts_with(&folders[0]), "{name}: {row}");
        }
        let expected = match name {
            "17-clue.txt" => Some(49_158),
            "euler-p096.txt" => Some(50),
            "eleven-1278.txt" => Some(1278),
            "sudoku-bench-nikoli-100.json" | "16x16-100.txt" | "4x4-100.txt" => Some(100),
            _ => (name.ends_with(".sdk") || name.starts_with("simple-sudoku")).then_some(1),
        };
        assert!(expected.is_none_or(|count| count == rows.len()), "{name}: {}", rows.len());
        files += 1;
    }
    assert!(files > 50);
}
