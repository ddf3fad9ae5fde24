//! The techniques that players learn, under HoDoKu's names and with its scores.
//!
//! ```
//! use ninefold_bitmask::Bitmask;
//! use ninefold_core::{Grid, Limits, Solver};
//! use ninefold_human::hodoku::{Level, rate};
//!
//! let puzzle: Grid =
//!     "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......".parse()?;
//! let outcome = Bitmask.solve(&puzzle, &Limits::UNIQUE);
//! let rating = rate(&puzzle, outcome.unique_solution().unwrap(), &Limits::UNIQUE).unwrap();
//! assert_eq!(rating.level, Level::Medium);
//! # Ok::<(), ninefold_core::GridError>(())
//! ```

mod arguments;
mod board;
mod evidence;
mod finders;
mod level;
mod naming;
mod path;
mod picture;
mod rate;
mod search;
mod step;
mod technique;
mod templates;
mod variant;
mod words;

pub use evidence::{Evidence, Set};
pub use level::Level;
pub(crate) use naming::pattern_of;
pub use path::{Repertoire, Steps, open_steps, steps};
pub use rate::{Rating, TechniqueCounts, rate, rate_with};
pub use step::Step;
pub use technique::Technique;
pub use variant::{Kind, Variant};
