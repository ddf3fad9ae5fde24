//! `convert`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold_corpus::{Batch, Compressor, Format, Writer};

use crate::cli::Status;
use crate::cli::bulk::{Bulk, stream};
use crate::cli::lines::Lines;
use crate::cli::output::Output;

/// A table's columns are fixed by its header, so this many rows are searched for a solution first.
const LOOK_AHEAD: usize = 10_000;

/// Write puzzles, and their stated solutions, in another format
#[derive(clap::Args)]
#[command(after_help = "An output whose name ends in .gz or .zst is compressed.\n\n\
Example:\n  ninefold convert train.csv --to parquet -o train.parquet")]
pub(in crate::cli) struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = writable_format())]
    to: Format,
    #[command(flatten)]
    bulk: Bulk,
}

fn writable_format() -> impl TypedValueParser<Value = Format> {
    let names =
        Format::ALL.iter().filter(|format| format.is_writable()).map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let Bulk { output, threads, input } = &self.bulk;
        let is_json = matches!(self.to, Format::Json | Format::Jsonl);
        ensure!(is_json || !output.json, "--json does not fit --to {}; use --to jsonl", self.to);
        let to_terminal = output.output.is_none() && io::IsTerminal::is_terminal(&io::stdout());
        ensure!(
            self.to != Format::Parquet || !to_terminal,
            "Parquet is binary; name a file with -o"
        );
        let name = output.output.as_deref().unwrap_or(Path::new(""));
        let out = Compressor::for_name(name, output.create(&input.everything())?)?;
        let mut options = input.reading.options();
        options.keep_solutions = self.to.holds_solutions();

        let mut conversion =
            Conversion { format: self.to, stage: Stage::Waiting(Some(out), Vec::new()) };
        let take = |batch| conversion.take(batch);
        let status = stream(threads.pipeline(), &input.sources(), &options, |batch| batch, take)?;
        conversion.finish(status)
    }
}

struct Conversion {
    format: Format,
    stage: Stage,
}

enum Stage {
    /// The output, and the batches that wait for it to start.
    Waiting(Option<Compressor<Output>>, Vec<Batch>),
    /// The writer, and whether it has a place for solutions.
    Writing(Writer<Compressor<Output>>, bool),
}

impl Conversion {
    fn take(&mut self, batch: Batch) -> anyhow::Result<Status> {
        let Stage::Waiting(_, held) = &mut self.stage else { return self.write(&batch) };
        let is_table = matches!(self.format, Format::Csv | Format::Parquet);
        let with_solutions = !is_table || batch.rows().any(|row| row.solution.is_some());
        held.push(batch);
        if with_solutions || held.iter().map(Batch::len).sum::<usize>() >= LOOK_AHEAD {
            return self.start(with_solutions);
        }
        Ok(Status::Fine)
    }

    fn start(&mut self, with_solutions: bool) -> anyhow::Result<Status> {
        let Stage::Waiting(out, held) = &mut self.stage else { return Ok(Status::Fine) };
        let Some(out) = out.take_if(|_| !held.is_empty()) else { return Ok(Status::Fine) };
        let held = std::mem::take(held);
        self.stage = Stage::Writing(Writer::new(out, self.format, with_solutions)?, with_solutions);
        held.iter().try_fold(Status::Fine, |status, batch| Ok(status.max(self.write(batch)?)))
    }

    fn write(&mut self, batch: &Batch) -> anyhow::Result<Status> {
        let Stage::Writing(writer, with_solutions) = &mut self.stage else {
            return Ok(Status::Fine);
        };
        let mut lines = Lines::new();
        for row in batch.rows() {
            match (row.puzzle, row.solution) {
                (Err(problem), _) => lines.complain(batch, row, problem),
                (_, Some(Err(problem))) => {
                    lines.complain(
                        batch,
                        row,
                        format_args!("the stated solution cannot be read: {problem}"),
                    );
                }
                (_, Some(_)) if !*with_solutions => {
                    lines.complain(
                        batch,
                        row,
                        "the solution is left out, since the first rows had none",
                    );
                }
                _ => {}
            }
            let puzzle = row.puzzle.ok().map(|at| &batch.puzzles()[at]);
            writer.write(puzzle, row.solution.and_then(Result::ok))?;
        }
        writer.get_mut().flush()?;
        Ok(lines.write_to(&mut io::sink())?)
    }

    /// With no row at all, nothing is written.
    fn finish(mut self, status: Status) -> anyhow::Result<Status> {
        let status = status.max(self.start(false)?);
        match self.stage {
            Stage::Writing(writer, _) => writer.finish()?.finish()?.finish(status),
            Stage::Waiting(..) => Ok(status),
        }
    }
}
