//! `print`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::ValueEnum;
use ninefold_core::{Limits, Verdict};
use ninefold_corpus::Batch;
use ninefold_harness::solve_batch_within;
use ninefold_human::level;
use ninefold_print::{Book, Entry, Paper, PerPage};
use ninefold_solve::Auto;

use crate::cli::Status;
use crate::cli::bulk::stream;
use crate::cli::flags::{Threads, Timeout};
use crate::cli::input::Input;
use crate::cli::lines::Lines;
use crate::cli::output::Output;

/// A book is composed in memory, so it holds this many puzzles at most.
const LARGEST_BOOK: usize = 10_000;

/// Lay puzzles out for printing, with their solutions at the back
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ninefold generate -n 24 --level hard | ninefold print --title 'Week 1' -o week1.pdf"
)]
pub(in crate::cli) struct Args {
    /// The title at the top of each page
    #[arg(long, default_value = "", hide_default_value = true)]
    title: String,
    /// The paper
    #[arg(long, value_enum, ignore_case = true, default_value = "a4")]
    paper: PaperName,
    /// The puzzles on a page
    #[arg(long, value_enum, value_name = "N", default_value = "4")]
    per_page: Count,
    /// Leave the solutions out
    #[arg(long)]
    no_solutions: bool,
    /// Write only this page
    #[arg(long, value_name = "N")]
    page: Option<usize>,
    /// The format [default: by the output's extension, else pdf]
    #[arg(long, value_enum, ignore_case = true, value_name = "FORMAT")]
    to: Option<Medium>,
    /// Write to this file, which appears only once it is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

#[derive(Clone, Copy, ValueEnum)]
enum Count {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    #[value(name = "4")]
    Four,
    #[value(name = "6")]
    Six,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Medium {
    Pdf,
    Svg,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let extension = self.output.as_ref().and_then(|path| path.extension()?.to_str());
        let implied = extension.and_then(|ending| Medium::from_str(ending, true).ok());
        let medium = self.to.or(implied).unwrap_or(Medium::Pdf);
        ensure!(
            self.output.is_some() || !io::stdout().is_terminal(),
            "name the file to write, such as -o book.pdf"
        );
        let mut output = Output::create(self.output.as_deref(), &self.input.everything())?;

        let (entries, status) = self.entries()?;
        if entries.is_empty() || status == Status::Failed {
            return Ok(status);
        }
        let mut pages = self.book().lay_out(&entries);
        if let Some(page) = self.page {
            let count = pages.count();
            pages = pages.only(page).with_context(|| format!("--page runs from 1 to {count}"))?;
        }
        match medium {
            Medium::Pdf => output.write_all(&pages.to_pdf()?)?,
            Medium::Svg => output.write_all(pages.to_svg().as_bytes())?,
        }
        output.finish(status)
    }

    fn book(&self) -> Book {
        let paper = match self.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        };
        let per_page = match self.per_page {
            Count::One => PerPage::One,
            Count::Two => PerPage::Two,
            Count::Four => PerPage::Four,
            Count::Six => PerPage::Six,
        };
        Book::new().title(&self.title).paper(paper).per_page(per_page)
    }

    /// The book's puzzles. An unreadable row keeps its number, so that the rest match the input.
    fn entries(&self) -> anyhow::Result<(Vec<Entry>, Status)> {
        let (mut entries, mut number) = (Vec::new(), 0);
        let take = |(rows, lines): (Vec<Option<Entry>>, Lines)| {
            for row in rows {
                number += 1;
                ensure!(
                    number <= LARGEST_BOOK,
                    "a book holds {LARGEST_BOOK} puzzles at most; split the input"
                );
                entries.extend(row.map(|mut entry| {
                    entry.number = number.to_string();
                    entry
                }));
            }
            Ok(lines.write_to(&mut io::sink())?)
        };
        let (sources, options) = (self.input.sources(), self.input.reading.options());
        let status = stream(
            self.threads.pipeline(),
            &sources,
            &options,
            |batch| self.prepare(&batch),
            take,
        )?;
        Ok((entries, status))
    }

    fn prepare(&self, batch: &Batch) -> (Vec<Option<Entry>>, Lines) {
        let outcomes =
            solve_batch_within(&Auto, batch.puzzles(), &Limits::UNIQUE, self.timeout.timeout);
        let note = |at: usize| match outcomes[at].verdict() {
            Verdict::Unique => level(&batch.puzzles()[at]).name(),
            Verdict::None => "no solution",
            Verdict::Multiple => "several solutions",
            Verdict::Unknown => "not solved in time",
        };
        let lines = Lines::for_each_row(batch, false, |lines, row, at| {
            if outcomes[at].verdict() != Verdict::Unique {
                lines.complain(batch, row, note(at));
            }
        });
        let entry = |at: usize| {
            let mut entry = Entry::new("", batch.puzzles()[at].clone());
            entry.note = note(at).to_owned();
            entry.solution = outcomes[at].unique_solution().filter(|_| !self.no_solutions).cloned();
            entry
        };
        (batch.rows().map(|row| row.puzzle.ok().map(entry)).collect(), lines)
    }
}
