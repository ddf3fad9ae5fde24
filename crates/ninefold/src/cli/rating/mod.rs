//! The commands that rate puzzles and explain their steps.

mod explain;
mod rate;
mod summary;

use ninefold_core::Limits;
use ninefold_harness::within;
use ninefold_human::RateOptions;

pub(super) use self::rate::Rated;
use super::Status;
use super::flags::Timeout;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Rate(rate::Args),
    Explain(explain::Args),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Rate(args) => args.run(),
            Command::Explain(args) => args.run(),
        }
    }
}

/// How far to go on one puzzle.
#[derive(clap::Args, Clone, Copy)]
struct Effort {
    /// Use nested chains too, which are slow, and which many puzzles above 9.5 need
    #[arg(long)]
    deep: bool,
    #[command(flatten)]
    timeout: Timeout,
}

impl Effort {
    /// Starts one puzzle's clock.
    fn spend<R>(self, work: impl FnOnce(&RateOptions<'_>) -> R) -> R {
        within(self.timeout.timeout, &Limits::UNIQUE, |limits| {
            work(&RateOptions::default().with_deep(self.deep).with_limits(limits))
        })
    }
}
