//! What holds for any rows and any bytes.

use crate::common::{filtered, pair, read, with_solutions};
use ninefold_corpus::{Format, Writer};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// A file of rows made from `seeds`, and the rows that it should read as.
fn file(format: Format, side: usize, seeds: &[u64]) -> (Vec<u8>, Vec<String>) {
    let side = if format == Format::OpenSudoku { 9 } else { side };
    let (mut writer, mut rows) = (Writer::new(Vec::new(), format, true).unwrap(), Vec::new());
    for (puzzle, solution) in seeds.iter().map(|&seed| pair(side, seed)) {
        writer.write(Some(&puzzle), Some(&solution)).unwrap();
        rows.push(if format.holds_solutions() {
            format!("{puzzle}={solution}")
        } else {
            puzzle.to_string()
        });
    }
    (writer.finish().unwrap(), rows)
}

fn files() -> impl Strategy<Value = (Vec<u8>, Vec<String>)> {
    let formats: Vec<Format> = Format::ALL.iter().copied().filter(|it| it.is_writable()).collect();
    (select(formats), select(&[4, 6, 9, 12, 16, 25][..]), prop::collection::vec(any::<u64>(), 1..6))
        .prop_map(|(format, side, seeds)| file(format, side, &seeds))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_is_read_back((bytes, rows) in files()) {
        prop_assert_eq!(read(bytes, &with_solutions()).unwrap(), rows);
    }

    #[test]
    fn a_filter_keeps_the_chosen_rows((bytes, rows) in files(), mask in 0..32u8) {
        let keep = |row: u64| row == 0 || mask >> row & 1 == 1;
        let kept: Vec<String> = rows.into_iter().zip(0..).filter(|it| keep(it.1)).map(|it| it.0).collect();
        prop_assert_eq!(read(filtered(bytes, keep), &with_solutions()).unwrap(), kept);
    }

    #[test]
    fn damage_gives_rows_or_an_error_that_names_the_file(
        (mut bytes, _) in files(),
        edits in prop::collection::vec((any::<Index>(), select(&b"\0\n\r\",.[]{}<>#0 \xff"[..])), 1..6),
    ) {
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        match read(bytes, &with_solutions()) {
            Ok(rows) => prop_assert!(!rows.is_empty()),
            Err(error) => prop_assert!(error.to_string().starts_with("file:")),
        }
    }
}
