//! A Sudoku engine for people who work with puzzles in bulk.
//!
//! ```
//! use ninefold::{Auto, Grid, Limits, Solver};
//!
//! let puzzle: Grid = "1..4..1..3..4..3".parse()?;
//! let outcome = Auto.solve(&puzzle, &Limits::UNIQUE);
//! assert_eq!(outcome.unique_solution().unwrap().to_string(), "1234341223414123");
//! # Ok::<(), ninefold::GridError>(())
//! ```
//!
//! [`Auto`] picks the fastest solver. It reaches the SIMD path with thousands of puzzles at once,
//! which [`Bulk`](bulk::Bulk) gives it, on all cores.
//!
//! Each module is one job, and starts with an example. The command line, the Python package and
//! the browser game are built on them alone. A function starts threads or reads a clock only if it
//! takes a `Bulk` or a timeout, or is a benchmark; so the rest also run in WebAssembly.
//!
//! | Feature | Adds |
//! |---|---|
//! | `formats` | Binary and compressed formats, and files that appear whole or not at all |
//! | `audit` | The module `audit` |
//! | `print` | The module `print`, and explanations as an HTML page |
//! | `bench` | The module `bench` |
//! | `cli` | All of those, and the `ninefold` command. It is the default. |

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod jobs;

pub use ninefold_core::{
    Cell, Clash, Digit, DigitSet, End, Grid, GridError, House, HouseKind, Limits, Marks,
    MarksError, Mishap, Outcome, Rng, Shape, Solver, Tally, Verdict,
};
pub use ninefold_solve::{
    Auto, Bitmask, Dlx, Human, InstructionSet, Sliced, UnknownInstructionSet,
};

pub use self::jobs::*;
