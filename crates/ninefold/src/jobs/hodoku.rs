//! HoDoKu's scale: the techniques that players learn, and its scores.
//!
//! ```
//! use ninefold::bulk::Bulk;
//! use ninefold::generate::Request;
//! use ninefold::hodoku::{Technique, open_steps, prove_and_rate, rate_each};
//! use ninefold::rating::Position;
//! use ninefold::Limits;
//!
//! let request = Request::new().hodoku_technique(Technique::Skyscraper).once(true);
//! let made = request.generator(1)?.puzzles().next().unwrap();
//! let rating = prove_and_rate(&made.puzzle, &Limits::UNIQUE).unwrap().unwrap();
//! assert_eq!(rating.techniques.get(Technique::Skyscraper), 1);
//! let rated = rate_each(&[made.puzzle.clone()], false, &Bulk::new());
//! assert!(rated[0].to_string().ends_with(" hard skyscraper"));
//!
//! let start = Position::new(&made.puzzle);
//! let singles = open_steps(&start, &made.solution, Some(Technique::HiddenSingle.into()), &Limits::UNIQUE);
//! assert!(singles.iter().all(|step| step.words(&start).why.contains("only place")));
//! # Ok::<(), ninefold::generate::Refusal>(())
//! ```
//!
//! [`explain`](crate::explain) takes this scale too, and checks a position first.

pub use ninefold_human::hodoku::{
    Evidence, Kind, Level, Rating, Set, Step, Steps, Technique, TechniqueCounts, Variant,
    open_steps, steps,
};
pub use ninefold_solve::prove_and_rate_hodoku as prove_and_rate;

pub use super::rating::scored::{Scored, rate_each};
