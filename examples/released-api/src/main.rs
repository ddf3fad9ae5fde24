//! A program that uses the whole public API of release `fae4287`, with each type spelt out.
//!
//! It holds the promise that such a program keeps working. So add to it, and change nothing.

#[cfg(feature = "bench")]
mod bench;
mod grids;
mod jobs;
mod rating;
mod solvers;

/// A 4×4 puzzle and its solution.
const SMALL: [&str; 2] = ["1..4..1..3..4..3", "1234341223414123"];

/// The first puzzle that seed 1 gives for an X-Wing.
const X_WING: &str =
    ".....258......6973..89..4...9....3..3..6.5..2..2....4...6..12..8192......578.....";

fn grid(line: &str) -> ninefold::Grid {
    line.parse().unwrap()
}

/// Compiles only if each type has each trait.
macro_rules! implements {
    ($traits:tt: $($kind:ty),+) => { $($crate::implements!(@ $traits $kind);)+ };
    (@ [$($bound:tt)+] $kind:ty) => {{
        fn has<T: $($bound)+>() {}
        has::<$kind>();
    }};
}
use implements;

fn main() {
    grids::run();
    solvers::run();
    rating::run();
    jobs::run();
    #[cfg(feature = "bench")]
    bench::run();
}

#[test]
fn the_program_runs() {
    main();
}
