//! Accounts as one HTML page that needs no other file.

use std::io::Write;

use anyhow::ensure;
use askama::Template;
use ninefold_corpus::{Batch, Problem};

use super::account::{Account, Ending, heading};

/// A puzzle's pictures take about a megabyte, and a browser has to show them all.
const MAX_PUZZLES: usize = 100;

#[derive(Default, Template)]
#[template(path = "explain.html")]
pub(super) struct Page {
    sections: Vec<Section>,
    puzzles: usize,
}

#[derive(Default)]
struct Section {
    title: String,
    picture: String,
    closing: Vec<String>,
    steps: Vec<Card>,
}

struct Card {
    heading: String,
    is_single: bool,
    look: String,
    why: String,
    picture: String,
}

impl Page {
    /// Counts a puzzle, and draws it unless the page is bound to be refused.
    fn push(&mut self, section: impl FnOnce() -> Section) {
        self.puzzles += 1;
        if self.puzzles <= MAX_PUZZLES {
            self.sections.push(section());
        }
    }

    pub(super) fn add(&mut self, account: &Account) {
        let steps = account.stages().map(|(position, step, words)| Card {
            heading: heading(step),
            is_single: step.technique.is_single(),
            look: words.look.clone(),
            why: words.why.clone(),
            picture: position.picture_of(step),
        });
        self.push(|| Section {
            title: account.start.grid().to_string(),
            picture: match &account.ending {
                Ending::Mistaken(mistakes) => account.start.picture_of_mistakes(mistakes),
                _ => account.start.picture(),
            },
            closing: account.closing(),
            steps: steps.collect(),
        });
    }

    pub(super) fn add_unreadable(&mut self, batch: &Batch, line: u64, problem: &Problem) {
        let (title, closing) = (format!("{}:{line}", batch.source()), vec![problem.to_string()]);
        self.push(|| Section { title, closing, ..Section::default() });
    }

    pub(super) fn append(&mut self, other: Page) -> anyhow::Result<()> {
        self.puzzles += other.puzzles;
        self.sections.extend(other.sections);
        ensure!(self.puzzles <= MAX_PUZZLES, "--report takes at most {MAX_PUZZLES} puzzles");
        Ok(())
    }

    pub(super) fn write_to(&self, output: &mut impl Write) -> std::io::Result<()> {
        self.write_into(output)
    }
}
