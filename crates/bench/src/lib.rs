//! Compares solvers' speed fairly, and checks every answer that it times.
//!
//! ```
//! # use std::time::Duration;
//! use ninefold_bench::{Bench, Corpus};
//! use ninefold_solve::{Bitmask, Dlx};
//!
//! let corpus = Corpus::new("tiny", ["1..4..1..3..4..3".parse()?]);
//! let bench = Bench::new().solver(&Bitmask).solver(&Dlx).budget(Duration::from_millis(10));
//! let report = bench.run(&[corpus]);
//! assert!(report.is_clean());
//! println!("{report}");
//! # Ok::<(), ninefold_core::GridError>(())
//! ```

mod baseline;
mod contender;
mod corpus;
mod latency;
mod machine;
mod report;
mod run;
mod sample;
mod series;
mod statistics;
mod table;
mod view;
mod yardstick;

pub use corpus::Corpus;
pub use machine::Machine;
pub use report::{Comparison, CorpusInfo, Latency, Measurement, Mode, OpenError, Report, Slowdown};
pub use run::Bench;
