//! No transformation changes a grid's form or fingerprint, whatever its cells.
#![no_main]

use ninefold_core::{Grid, Rng};
use ninefold_equiv::{Transformation, canonical, fingerprint};

libfuzzer_sys::fuzz_target!(|input: (u64, [u8; 81])| {
    let (seed, cells) = input;
    let grid = Grid::from_classic(cells.map(|cell| cell % 10)).unwrap();
    let disguised = Transformation::random(grid.shape(), &mut Rng::new(seed)).apply(&grid);
    let [a, b] = [&grid, &disguised].map(|grid| canonical(grid).unwrap());
    assert_eq!(a.transformation.apply(&grid), a.form);
    assert_eq!((a.form, a.automorphisms), (b.form, b.automorphisms));
    assert_eq!(fingerprint(&grid), fingerprint(&disguised));
});
