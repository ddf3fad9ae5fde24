//! `judge`: the input and output formats of two programming-contest problems.

mod cases;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::Context;

use self::cases::{Case, Cases, Contest, Stop};
use crate::bulk::Bulk;
use crate::cli::flags::{Threads, Timeout};
use crate::cli::output::Finish;
use crate::cli::status::{Status, say};
use crate::equiv::{Derivation, derive};
use crate::read::{Source, decode};
use crate::write::Output;
use crate::{Bitmask, Grid, Limits, Verdict};

/// Answer a programming contest's input, in the contest's own format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold judge derived < cases.in")]
pub(in crate::cli) struct Args {
    /// Which problem the input is for
    problem: Contest,
    /// Input files, or `-` for standard input [default: standard input]
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Write to this file, which appears only once it is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    threads: Threads,
}

/// A case's output, and what is wrong with it, if anything.
struct Answer {
    text: String,
    complaint: Option<(u64, String)>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let is_stdin = |path: &PathBuf| path.as_os_str() == "-";
        let source = |path: &PathBuf| {
            if is_stdin(path) { Source::Stdin } else { Source::File(path.clone()) }
        };
        let sources: Vec<Source> = self.files.iter().map(source).collect();
        let mut output = Output::create(self.output.as_deref(), &sources)?;
        let (mut status, mut started) = (Status::Fine, false);
        for path in &self.files {
            let (name, input): (String, Box<dyn Read + Send>) = match path.display().to_string() {
                _ if is_stdin(path) => ("<stdin>".to_owned(), Box::new(io::stdin())),
                name => (name.clone(), Box::new(File::open(path).context(name)?)),
            };
            let mut cases = match decode(&name, input) {
                Ok(text) => Cases::new(self.problem, text),
                Err(error) => {
                    status = status.max(Status::of_error(&error));
                    continue;
                }
            };
            let write = |answer: Result<Answer, Stop>| {
                let complaint = match answer {
                    Ok(Answer { text, complaint }) => {
                        let parted = std::mem::replace(&mut started, true)
                            && self.problem == Contest::Blocks;
                        writeln!(output, "{}{text}", if parted { "\n" } else { "" })?;
                        output.flush()?;
                        complaint
                    }
                    Err(Stop::Malformed(line, cause)) => Some((line, cause)),
                    Err(Stop::Io(error)) => return Err(error).context(name.clone()),
                };
                if let Some((line, cause)) = complaint {
                    say(format_args!("{name}:{line}: {cause}"));
                    status = status.max(Status::Flawed);
                }
                Ok(())
            };
            self.threads.within(self.timeout).run(
                |_| cases.next(),
                |case, bulk| case.map(|it| self.answer(it, bulk)),
                write,
            )?;
        }
        output.finish(status)
    }

    fn answer(&self, Case { line, solved, puzzle }: Case, bulk: &Bulk<'_>) -> Answer {
        let plain = |text: &str| Answer { text: text.to_owned(), complaint: None };
        let failed =
            |text, cause: &str| Answer { complaint: Some((line, cause.to_owned())), ..plain(text) };
        if let Some(solved) = solved {
            return match derive(&solved, &puzzle, &Limits::FIRST) {
                Derivation::Witness(_) => plain("Yes"),
                Derivation::NotDerivable => plain("No"),
                Derivation::GaveUp => {
                    failed("invalid", "the case's first grid is not a solved one")
                }
            };
        }
        let outcome = bulk.limit(|it| Bitmask.first_solution(&puzzle, &it));
        match outcome.solution() {
            Some(solution) => plain(&in_numbers(solution)),
            None if outcome.verdict() == Verdict::None => plain("NO SOLUTION"),
            None => failed("unknown", "gave up; a longer --timeout may help"),
        }
    }
}

fn in_numbers(grid: &Grid) -> String {
    let row = |values: &[u8]| values.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
    grid.values().chunks(grid.shape().side()).map(row).collect::<Vec<_>>().join("\n")
}
