//! A Sudoku engine for people who work with puzzles in bulk.
//!
//! With `default-features = false` this crate leaves out the command line. The feature `formats`
//! brings back Parquet, NumPy, gzip and zstd, and `bench` the solver benchmark.
//!
//! # Solving
//! [`Auto`] picks the fastest solver. Give it thousands of puzzles at once with
//! [`solve_batch`](Solver::solve_batch) to reach the SIMD path.
//! ```
//! use ninefold::{Auto, Grid, Limits, Solver};
//!
//! let puzzle: Grid = "1..4..1..3..4..3".parse()?;
//! let outcome = Auto.solve(&puzzle, &Limits::UNIQUE);
//! assert_eq!(outcome.unique_solution().unwrap().to_string(), "1234341223414123");
//! # Ok::<(), ninefold::GridError>(())
//! ```
//!
//! # Generating and rating
//! ```
//! use ninefold::generate::Request;
//! use ninefold::rating::{RateOptions, Technique, prove_and_rate};
//!
//! let generator = Request::new().technique(Technique::XyWing).generator(1)?;
//! let puzzle = generator.puzzles().next().unwrap().puzzle;
//! let rating = prove_and_rate(&puzzle, &RateOptions::default()).unwrap();
//! assert_eq!(rating.rating.unwrap().to_string(), "4.2");
//! # Ok::<(), ninefold::generate::Refusal>(())
//! ```
//!
//! # Equivalence
//! ```
//! use ninefold::equiv::{Equivalence, equivalence};
//!
//! let (a, b) = ("1..4..1..3..4..3".parse()?, "..3.2..4.2..4..3".parse()?);
//! let Equivalence::Equivalent(witness) = equivalence(&a, &b) else { panic!("they differ") };
//! assert_eq!(witness.apply(&a), b);
//! # Ok::<(), ninefold::GridError>(())
//! ```
//!
//! # Reading files
//! [`Reader::open`](read::Reader::open) takes a path, and detects the format.
//! ```
//! use ninefold::read::{Options, Reader};
//!
//! let file = "id,puzzle\n7,1..4..1..3..4..3\n";
//! let mut reader = Reader::new("sample.csv", file.as_bytes(), &Options::default())?;
//! while let Some(batch) = reader.next_batch(8192)? {
//!     assert_eq!(batch.puzzles()[0].clue_count(), 6);
//! }
//! # Ok::<(), ninefold::read::Error>(())
//! ```

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use ninefold_core::{
    Cell, Clash, Digit, DigitSet, End, Grid, GridError, House, HouseKind, Limits, Outcome, Rng,
    Shape, Solver, Tally, Verdict,
};
pub use ninefold_solve::{
    Auto, Bitmask, Dlx, Human, InstructionSet, Sliced, UnknownInstructionSet,
};

/// Comparing solvers' speed, your own included.
#[cfg(feature = "bench")]
pub mod bench {
    pub use ninefold_bench::{
        Bench, Corpus, CorpusInfo, Latency, Machine, Measurement, Mode, OpenError, Report, Slowdown,
    };
    pub use ninefold_harness::external::{External, Fault, SpecError};
}

/// Comparing solvers' answers, your own included.
pub mod cross_check {
    pub use ninefold_harness::cross_check::{
        CrossCheck, Disagreement, Kind, Report, SolverRecord, random_case,
    };
}

/// Telling whether two grids are the same in disguise.
pub mod equiv {
    pub use ninefold_equiv::{
        Canonical, Derivation, Equivalence, Transformation, canonical, derive, equivalence,
    };
}

/// Making puzzles to order.
pub mod generate {
    pub use ninefold_generate::{Generated, Generator, Refusal, Request, Symmetry, minimize};
}

/// Rating puzzles on the Sudoku Explainer scale, and explaining their steps.
pub mod rating {
    pub use ninefold_human::{
        Branch, Candidate, Chain, ChainKind, Level, MarksError, Mistake, Node, ParseError,
        Position, RateOptions, Rating, Reason, Score, Step, Steps, Technique, TechniqueCounts,
        Words, level,
    };
    pub use ninefold_solve::prove_and_rate;
}

/// Reading puzzle files as streams of rows.
pub mod read {
    pub use ninefold_corpus::{Batch, Error, Format, Options, Problem, Reader, Row};
}
