//! Comparing solvers' speed, your own included.
//!
//! ```
//! use std::time::Duration;
//!
//! use ninefold::bench::{Bench, Corpus};
//!
//! let corpus = Corpus::new("tiny", ["1..4..1..3..4..3".parse()?]);
//! let bench = Bench::new().solver(&ninefold::Bitmask).budget(Duration::from_millis(10));
//! assert!(bench.run(&[corpus]).is_clean());
//! # Ok::<(), ninefold::GridError>(())
//! ```

pub use ninefold_bench::{
    Bench, Comparison, Corpus, CorpusInfo, Latency, Machine, Measurement, Mode, OpenError, Report,
    Slowdown,
};
pub use ninefold_harness::external::{External, Fault, SpecError, end_all};
