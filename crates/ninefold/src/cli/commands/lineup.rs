//! The solvers that `cross-check` and `bench` compare.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Context, bail};

use crate::Solver;
use crate::bench::{External, end_all};
use crate::cli::flags::solver_parser;
use crate::cli::signals;
use crate::cli::status::Status;
use crate::solve::registry;

#[derive(clap::Args)]
pub(super) struct Lineup {
    /// Use only this built-in solver (repeatable) [default: all]
    #[arg(long, value_parser = solver_parser())]
    solver: Vec<&'static dyn Solver>,
    /// Add a program that reads a puzzle a line and prints an answer a line (repeatable)
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<External>,
    /// The blank that external programs get
    #[arg(long, default_value = ".", value_parser = [".", "0"])]
    blank: String,
}

impl Lineup {
    pub(super) fn built_in(&self) -> Vec<&'static dyn Solver> {
        match self.solver.is_empty() {
            true => registry().iter().map(|entry| &*entry.solver).collect(),
            false => self.solver.clone(),
        }
    }

    /// The programs, which count as hung after `patience` and which Ctrl-C will end.
    pub(super) fn externals(&self, patience: Option<Duration>) -> anyhow::Result<Vec<External>> {
        let built_in = self.built_in();
        let (mut seen, names) = (HashSet::new(), built_in.iter().map(|solver| solver.name()));
        if let Some(name) =
            names.chain(self.external.iter().map(Solver::name)).find(|n| !seen.insert(*n))
        {
            bail!("two solvers are called {name}; name each once");
        }
        if !self.external.is_empty() {
            signals::watch(|| end_all(Status::Interrupted.code().into()))
                .context("cannot watch for Ctrl-C")?;
        }
        let configure = |external: &External| {
            let external = external.clone().with_zeros(self.blank == "0");
            patience.into_iter().fold(external, External::with_patience)
        };
        Ok(self.external.iter().map(configure).collect())
    }

    /// The flags that pick these solvers again, quoted for a shell.
    pub(super) fn flags(&self) -> String {
        let solvers = self.solver.iter().map(|solver| format!(" --solver {}", solver.name()));
        let externals =
            self.external.iter().map(|external| format!(" --external {}", external.quoted()));
        solvers
            .chain(externals)
            .chain((self.blank == "0").then(|| " --blank 0".to_owned()))
            .collect()
    }
}
