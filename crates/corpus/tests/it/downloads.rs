//! Files as other programs save them, which `tests/downloads/make.py` wrote.
#![cfg(feature = "all")]

use std::path::Path;

use crate::common::{filtered, read, with_solutions};

const NAMES: &str = "table.csv.xz table.csv.bz2 table.feather chats.arrow cells.parquet \
    sheets.xlsx shards.zip arrays.npz";

fn file(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/downloads").join(name)).unwrap()
}

#[test]
fn every_container_gives_the_same_rows() {
    let expected = read(file("expected.csv"), &with_solutions()).unwrap();
    assert!(expected.len() == 3 && expected.iter().all(|row| row.len() == 163));
    for (index, name) in NAMES.split(' ').enumerate() {
        assert_eq!(read(file(name), &with_solutions()).unwrap(), expected, "{name}");
        if index < 5 {
            let copy = filtered(file(name), |row| row > 0);
            assert_eq!(read(copy, &with_solutions()).unwrap(), expected[1..], "{name}");
        }
    }
}

#[test]
fn a_container_that_is_cut_short_is_never_whole() {
    for name in NAMES.split(' ') {
        let bytes = file(name);
        for eighths in 1..8 {
            let error = read(&bytes[..bytes.len() * eighths / 8], &with_solutions()).unwrap_err();
            assert!(error.is_bad_content(), "{name}: {error}");
        }
    }
}

#[test]
fn an_archive_that_would_unpack_to_too_much_is_refused_at_once() {
    let mut bytes = file("shards.zip");
    let entry = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    bytes[entry + 24..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert!(read(bytes, &with_solutions()).unwrap_err().to_string().contains("limit"));
}

#[test]
fn ordered_categories_keep_their_order() {
    let copy = filtered(file("../reported/ordered-levels.parquet"), |_| true);
    let dictionary = b"\x04\0\0\0easy\x06\0\0\0medium\x04\0\0\0hard";
    assert!(copy.windows(dictionary.len()).any(|it| it == dictionary));
}
