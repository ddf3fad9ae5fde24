//! `canon`.

use ninefold_core::Grid;
use ninefold_corpus::Batch;
use ninefold_equiv::canonical;
use serde::Serialize;

use crate::cli::Status;
use crate::cli::bulk::Bulk;
use crate::cli::lines::{Lines, Text};

/// Print each puzzle's canonical form, which equivalent puzzles share
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold canon puzzles.txt")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    bulk: Bulk,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: Text<&'a Grid>,
    canonical: Option<Text<&'a Grid>>,
    automorphisms: Option<u64>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        self.bulk.write_lines(|batch| answer(batch, self.bulk.output.json))
    }
}

fn answer(batch: &Batch, json: bool) -> Lines {
    Lines::for_each_row(batch, json, |lines, row, at| {
        let puzzle = &batch.puzzles()[at];
        let found = canonical(puzzle);
        if found.is_none() {
            let shape = puzzle.shape();
            lines.complain(
                batch,
                row,
                format_args!("canonical forms go from 4x4 up to 9x9, and this grid is {shape}"),
            );
        }
        match &found {
            _ if json => lines.json(&Json {
                puzzle: Text(puzzle),
                canonical: found.as_ref().map(|found| Text(&found.form)),
                automorphisms: found.as_ref().map(|found| found.automorphisms),
            }),
            Some(found) => lines.grid(&found.form),
            None => lines.line("unknown"),
        }
    })
}
