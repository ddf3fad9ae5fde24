//! The audit of a dataset: improper puzzles, wrong solutions, duplicates and leaks.
//!
//! An [`Examiner`] checks each batch of rows by itself, on any thread. An [`Audit`] takes the
//! results in order and keeps each puzzle packed beside a fingerprint. At the end it sorts the
//! fingerprints, and only rows that share one are compared, exactly. [`audit`] does all of this for
//! batches that are at hand, from a file or from memory.
//!
//! ```
//! # use ninefold_audit::{Kind, Options, audit};
//! # use ninefold_corpus::Batch;
//! let mut batch = Batch::new("memory");
//! for (line, puzzle) in [(1, "1..4..1..3..4..3"), (2, "2..4..2..3..4..3")] {
//!     batch.push(line, Ok(puzzle.parse()?));
//! }
//! let findings = audit([batch], [], &Options::default())?;
//! assert_eq!(findings.report().problems.get(Kind::Equivalent), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod collect;
mod examine;
mod findings;
mod html;
mod kind;
mod matching;
mod places;
mod report;
mod store;

use std::io;
use std::num::NonZeroUsize;
use std::time::Duration;

use ninefold_corpus::Batch;
use ninefold_harness::Pipeline;

pub use collect::Audit;
pub use examine::{Examined, Examiner, Split};
pub use findings::{Finding, Findings, Location};
pub use kind::Kind;
pub use report::{Counts, FileRows, Report};

/// What an audit looks for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Kinds that are counted, but neither fail the audit nor drop a row.
    pub allow: Vec<Kind>,
    /// Whether to find the level of each proper puzzle.
    pub levels: bool,
    /// Whether to look for copies alone, and solve nothing.
    pub copies_only: bool,
    /// How long one puzzle may take before its row is [undecided](Kind::Undecided).
    pub timeout: Option<Duration>,
    /// How many threads work; all cores by default.
    pub threads: Option<NonZeroUsize>,
}

impl Options {
    /// The pipeline for an audit. Its batches are small, so that the rows kept take most of the memory.
    pub fn pipeline(&self) -> Pipeline {
        Pipeline::new(self.threads).with_max_batch(2048)
    }
}

/// Audits the rows of `batches`, and looks for them among the rows of `against`.
///
/// It fails only if threads cannot start, or past 4,294,967,295 rows in all.
pub fn audit(
    batches: impl IntoIterator<Item = Batch, IntoIter: Send>,
    against: impl IntoIterator<Item = Batch, IntoIter: Send>,
    options: &Options,
) -> io::Result<Findings> {
    let mut against = against.into_iter().map(|batch| (batch, Split::Against)).peekable();
    let (examiner, mut audit) =
        (Examiner::new(options, against.peek().is_some()), Audit::new(options));
    let mut all = batches.into_iter().map(|batch| (batch, Split::Audited)).chain(against);
    options.pipeline().run(
        |_| all.next(),
        |(batch, split)| examiner.examine(&batch, split),
        |examined| audit.add(examined),
    )?;
    audit.finish()
}
