//! `print`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::ValueEnum;

use crate::bulk::Bulk;
use crate::cli::files::stream;
use crate::cli::flags::{Threads, Timeout};
use crate::cli::input::Input;
use crate::cli::lines::Lines;
use crate::cli::output::Finish;
use crate::cli::status::Status;
use crate::print::{Book, Entry, Paper, PerPage, entries};
use crate::read::Batch;
use crate::write::{Output, extension};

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
        let extension = self.output.as_deref().and_then(extension);
        let implied = extension.and_then(|ending| Medium::from_str(&ending, true).ok());
        let medium = self.to.or(implied).unwrap_or(Medium::Pdf);
        ensure!(
            self.output.is_some() || !io::stdout().is_terminal(),
            "name the file to write, such as -o book.pdf"
        );
        let (content, own) = match medium {
            Medium::Pdf => ("PDF; `print` writes .pdf and .svg", "pdf"),
            Medium::Svg => ("SVG", "svg"),
        };
        let mut output =
            Output::create_as(self.output.as_deref(), &self.input.everything(), content, own)?;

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
        let bulk = self.threads.within(self.timeout);
        let status = stream(bulk, &self.input.rows(), |it, bulk| self.prepare(&it, bulk), take)?;
        Ok((entries, status))
    }

    fn prepare(&self, batch: &Batch, bulk: &Bulk<'_>) -> (Vec<Option<Entry>>, Lines) {
        let mut entries = entries(batch.puzzles(), bulk);
        let lines = Lines::for_each_row(batch, false, |lines, row, at| {
            if entries[at].solution.is_none() {
                lines.complain(batch, row, &entries[at].note);
            }
            entries[at].solution.take_if(|_| self.no_solutions);
        });
        (batch.rows().map(|row| Some(entries[row.puzzle.ok()?].clone())).collect(), lines)
    }
}
