//! Canonical forms against a published table.

use std::path::PathBuf;

use ninefold_core::Grid;

#[test]
#[ignore = "needs ../shared"]
fn forms_and_automorphisms_match_the_table() {
    let default = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let shared = std::env::var_os("NINEFOLD_SHARED").map_or_else(default, PathBuf::from);
    let table = std::fs::read_to_string(shared.join("equivalence/minlex.tsv")).unwrap();
    assert!(table.lines().count() > 100);
    for line in table.lines() {
        let puzzle: Grid = line[..81].parse().unwrap();
        let found = ninefold_equiv::canonical(&puzzle).unwrap();
        assert_eq!(format!("{puzzle}\t{}\t{}", found.form, found.automorphisms), line);
    }
}
