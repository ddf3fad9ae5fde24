//! `convert`.

use std::io;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::files::Files;
use crate::cli::input::rows;
use crate::cli::output::Finish;
use crate::cli::status::Status;
use crate::read::Format;
use crate::write::{Output, convert, extensions_of};

/// Write puzzles, and their stated solutions, in another format
#[derive(clap::Args)]
#[command(after_help = "An output whose name ends in .gz, .zst, .xz or .bz2 is compressed.\n\n\
Example:\n  ninefold convert train.csv --to parquet -o train.parquet")]
pub(in crate::cli) struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = writable_format())]
    to: Format,
    #[command(flatten)]
    files: Files,
}

fn writable_format() -> impl TypedValueParser<Value = Format> {
    let names =
        Format::ALL.iter().filter(|format| format.is_writable()).map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let Files { output, threads, input } = &self.files;
        let is_json = matches!(self.to, Format::Json | Format::Jsonl);
        ensure!(is_json || !output.json, "--json does not fit --to {}; use --to jsonl", self.to);
        let to_terminal = output.output.is_none() && io::IsTerminal::is_terminal(&io::stdout());
        ensure!(
            self.to != Format::Parquet || !to_terminal,
            "Parquet is binary; name a file with -o"
        );
        let (path, content) = (output.output.as_deref(), format!("the format {}", self.to));
        let out = Output::create_as(path, &input.everything(), &content, extensions_of(self.to))?;
        let mut options = input.reading.options();
        options.keep_solutions = self.to.holds_solutions();

        let (rows, mut status) = (rows(&input.sources(), &options), Status::Fine);
        let converted = convert(&rows, self.to, out, &threads.bulk(), |it| status.skip(it));
        match converted.map_err(|error| status.keep_in(error))? {
            Some(out) => out.finish(status),
            None => Ok(status),
        }
    }
}
