//! No text makes the reader of pencil marks panic, and what it reads is drawn in a form that it reads.
#![no_main]

use ninefold_human::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = text.parse::<Position>() {
        let again: Position = position.to_string().parse().unwrap();
        assert_eq!(again.shape(), position.shape());
    }
});
