//! No text makes the field layer panic, and the marks that it reads are drawn in a form that it reads.
#![no_main]

use ninefold_core::Marks;
use ninefold_corpus::{Role, parse};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for role in [Role::Puzzle, Role::Solution] {
        let found = parse(text, None, role);
        if let (Ok(givens), Some(entries)) = (&found.grid, &found.entries) {
            assert!(entries.extends(givens));
        }
        if let Some(marks) = found.marks {
            assert_eq!(marks.to_string().parse::<Marks>().unwrap().shape(), marks.shape());
        }
    }
});
