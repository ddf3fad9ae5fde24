//! `canon`.

use serde::Serialize;

use crate::Grid;
use crate::cli::files::Files;
use crate::cli::lines::{Lines, Text};
use crate::cli::status::Status;
use crate::equiv::canonical;
use crate::read::Batch;

/// Print each puzzle's canonical form, which equivalent puzzles share
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold canon puzzles.txt")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    files: Files,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: Text<&'a Grid>,
    canonical: Option<Text<&'a Grid>>,
    automorphisms: Option<u64>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        self.files
            .write_lines(self.files.threads.bulk(), |it, _| answer(it, self.files.output.json))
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
