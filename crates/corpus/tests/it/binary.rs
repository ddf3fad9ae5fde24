//! NumPy arrays, Parquet and compression.
#![cfg(feature = "all")]

use std::io::Write;

use crate::common::{fill, filtered, pair, read, with_solutions};
use ninefold_corpus::{Compressor, Format, Options, Writer};

fn npy(element: &str, fortran: &str, axes: &str, data: impl Iterator<Item = u8>) -> Vec<u8> {
    let header =
        format!("{{'descr': '{element}', 'fortran_order': {fortran}, 'shape': {axes}, }}\n");
    let length = (header.len() as u16).to_le_bytes();
    b"\x93NUMPY\x01\x00".iter().copied().chain(length).chain(header.bytes()).chain(data).collect()
}

#[test]
fn arrays_of_every_layout_read_alike() {
    let [p, q] = [1, 2].map(|seed| pair(9, seed).0.values().to_vec());
    let cells = || p.iter().chain(&q).copied();
    let hot =
        |first: u8| cells().flat_map(move |cell| (first..=9).map(move |it| u8::from(it == cell)));
    let planes = |grid: &[u8]| {
        (1..=9)
            .flat_map(|it| grid.iter().map(move |&cell| u8::from(it == cell)))
            .collect::<Vec<_>>()
    };
    let arrays = [
        npy("|u1", "False", "(2, 81)", cells()),
        npy("|u1", "False", "(2, 81)", cells().map(|cell| cell + 1)),
        npy("|u1", "True", "(2, 81)", p.iter().zip(&q).flat_map(|(&p, &q)| [p, q])),
        npy(">i4", "False", "(2, 9, 9)", cells().flat_map(|cell| i32::from(cell).to_be_bytes())),
        npy("<f8", "False", "(2, 9, 9, 1)", cells().flat_map(|cell| f64::from(cell).to_le_bytes())),
        npy("|b1", "False", "(2, 81, 10)", hot(0)),
        npy("|b1", "False", "(2, 9, 9, 9)", hot(1)),
        npy("|b1", "False", "(2, 9, 9, 9)", [planes(&p), planes(&q)].concat().into_iter()),
        npy("|S81", "False", "(2,)", fill("<p><q0>").bytes()),
    ];
    for (index, array) in arrays.iter().enumerate() {
        assert_eq!(
            read(array, &Options::default()).unwrap(),
            [fill("<p>"), fill("<q>")],
            "{index}"
        );
        assert_eq!(
            read(filtered(array, |row| row == 0), &Options::default()).unwrap(),
            [fill("<p>")]
        );
        let error = read(&array[..array.len() - 1], &Options::default()).unwrap_err();
        assert!(error.is_bad_content() && error.to_string().contains("cut short"), "{error}");
    }
    let error = read(npy("|u1", "False", "(2, 79)", cells()), &Options::default()).unwrap_err();
    assert!(error.to_string().contains("(2, 79)"), "{error}");
}

#[test]
fn solutions_come_from_a_second_file_row_for_row() {
    let (file, mut options) = (tempfile::NamedTempFile::new().unwrap(), with_solutions());
    options.solutions = Some(file.path().into());
    let digits = [1, 2].map(|seed| pair(9, seed).1.values().to_vec()).concat();
    for first_digit in [0, 1, 2] {
        let labels = digits.iter().map(|digit| digit - 1 + first_digit);
        std::fs::write(&file, npy("|u1", "False", "(2, 81)", labels)).unwrap();
        assert_eq!(read(fill("<p>\n<q>"), &options).unwrap(), [fill("<p>=<s>"), fill("<q>=<t>")]);
    }
    assert!(read(fill("<p>"), &options).unwrap_err().to_string().contains("more solutions"));
    assert!(
        read(fill("<p>\n<q>\n<q>"), &options).unwrap_err().to_string().contains("fewer solutions")
    );
}

#[test]
fn parquet_is_filtered_across_row_groups() {
    let pairs = [pair(4, 1), pair(4, 2), pair(4, 3)];
    let mut writer = Writer::new(Vec::new(), Format::Parquet, true).unwrap();
    for (puzzle, solution) in pairs.iter().cycle().take(70_000) {
        writer.write(Some(puzzle), Some(solution)).unwrap();
    }
    let file = writer.finish().unwrap();
    let rows = read(filtered(&file, |row| [1, 69_999].contains(&row)), &with_solutions()).unwrap();
    assert_eq!(rows, [1, 0].map(|at| format!("{}={}", pairs[at].0, pairs[at].1)));
    assert!(read(&file[..file.len() - 9], &Options::default()).unwrap_err().is_bad_content());
}

#[test]
fn compression_is_seen_through_and_its_damage_is_named() {
    for name in ["a.gz", "a.zst"] {
        let mut out = Compressor::for_name(name.as_ref(), Vec::new()).unwrap();
        out.write_all(fill("puzzle\n<p>\n").as_bytes()).unwrap();
        let packed = out.finish().unwrap();
        assert!(!packed.starts_with(b"puzzle"));
        assert_eq!(read(&packed, &Options::default()).unwrap(), [fill("<p>")]);
        let error = read(&packed[..packed.len() - 5], &Options::default()).unwrap_err();
        assert!(error.is_bad_content(), "{error}");
    }
}
