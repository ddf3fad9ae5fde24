//! Any bytes are read without a panic or a hang, and a filter that keeps every row keeps every row.
#![no_main]

use std::io::Cursor;

use ninefold_core::Grid;
use ninefold_corpus::{Error, Format, Options, Snapshot, filter};

fn puzzles(file: &Snapshot, options: &Options) -> Result<Vec<Grid>, Error> {
    let (mut reader, mut puzzles) = (file.reader(options)?, Vec::new());
    while let Some(batch) = reader.next_batch(3)? {
        assert!((1..=3).contains(&batch.len()));
        puzzles
            .extend(batch.rows().filter_map(|row| Some(batch.puzzles()[row.puzzle.ok()?].clone())));
    }
    Ok(puzzles)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, bytes @ ..] = bytes else { return };
    let mut options = Options::default();
    options.keep_solutions = choice & 1 == 1;
    options.puzzle_column = (choice & 6 == 6).then(|| "2".to_owned());
    options.format = Format::ALL.get(usize::from(choice >> 3)).copied();
    let file = Snapshot::new("fuzz", Cursor::new(bytes.to_vec())).unwrap();
    let Ok(found) = puzzles(&file, &options) else { return };
    let mut copy = Vec::new();
    filter(&[file], &options, &|_| true, &mut copy).unwrap();
    let copy = Snapshot::new("copy", Cursor::new(copy)).unwrap();
    assert_eq!(puzzles(&copy, &options).unwrap(), found);
});
