//! The commands that solve, count and compare solvers.

mod bench;
mod count;
mod cross_check;
mod lineup;
mod solve;
mod solvers;

use anyhow::ensure;
use ninefold_core::{Grid, Solver};

use super::Status;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Solve(solve::Args),
    Count(count::Args),
    CrossCheck(cross_check::Args),
    Bench(bench::Args),
    Solvers(solvers::Args),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::Solve(args) => args.run(),
            Command::Count(args) => args.run(),
            Command::CrossCheck(args) => args.run(),
            Command::Bench(args) => args.run(),
            Command::Solvers(args) => args.run(),
        }
    }
}

/// Why a solver left a puzzle undecided.
fn why_unknown(solver: &dyn Solver, puzzle: &Grid) -> String {
    let name = solver.name();
    match name {
        _ if !solver.supports(puzzle.shape()) => {
            format!("{name} does not take {} grids; leave out --solver", puzzle.shape())
        }
        "human" => "human is stuck: its techniques do not finish this puzzle".to_owned(),
        _ => "gave up; a longer --timeout may help".to_owned(),
    }
}

/// Refuses a solver that cannot put solutions in order.
fn ensure_ordered(solver: &dyn Solver, flag: &str) -> anyhow::Result<()> {
    let name = solver.name();
    ensure!(
        matches!(name, "auto" | "bitmask"),
        "{flag} runs on bitmask; leave out --solver {name}"
    );
    Ok(())
}
