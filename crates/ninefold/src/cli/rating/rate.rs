//! `rate`.

use std::fmt::{self, Display};
use std::io::Write;

use ninefold_core::{Grid, Verdict};
use ninefold_corpus::Batch;
use ninefold_harness::map_each;
use ninefold_human::{Rating, Score, Technique, TechniqueCounts};
use ninefold_solve::prove_and_rate;
use serde::{Serialize, Serializer};

use super::Effort;
use super::summary::Summary;
use crate::cli::Status;
use crate::cli::bulk::Bulk;
use crate::cli::lines::{Lines, Text};

/// Print each puzzle with its Sudoku Explainer rating, its level and its hardest technique
#[derive(clap::Args)]
#[command(after_help = "A rating that ends in + is a lower bound: the puzzle needs --deep, or a \
longer --timeout. Only 9x9 puzzles have a rating.\n\nExample:\n  ninefold rate --summary puzzles.txt")]
pub(in crate::cli) struct Args {
    /// Rate the canonical form, so that equivalent puzzles rate alike
    #[arg(long)]
    canonical: bool,
    /// Print a histogram by rating, level and technique instead
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    bulk: Bulk,
}

/// Every key is there for every readable puzzle, so that the lines load as one table.
#[derive(Serialize)]
pub(in crate::cli) struct Rated<'a> {
    puzzle: Text<&'a Grid>,
    status: &'a str,
    rating: Option<f64>,
    pearl: Option<f64>,
    diamond: Option<f64>,
    level: Option<&'a str>,
    hardest: Option<&'a str>,
    #[serde(serialize_with = "by_name")]
    techniques: TechniqueCounts,
    complete: bool,
}

fn by_name<S: Serializer>(counts: &TechniqueCounts, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().map(|(technique, count)| (technique.name(), count)))
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let mut output = self.bulk.output.create(&self.bulk.input.everything())?;
        let mut total = Summary::default();
        let take = |(mut lines, summary): (Lines, Summary)| {
            total.merge(summary);
            if self.summary {
                lines.text.clear();
            }
            Ok(lines.write_to(&mut output)?)
        };
        let status = self.bulk.stream(|batch| self.answer(&batch), take)?;
        match (self.summary, self.bulk.output.json) {
            (true, true) => output.write_json(&total.report())?,
            (true, false) => write!(output, "{}", total.report())?,
            (false, _) => {}
        }
        output.finish(status)
    }

    fn answer(&self, batch: &Batch) -> (Lines, Summary) {
        let (json, mut summary) = (self.bulk.output.json, Summary::default());
        let results = map_each(batch.puzzles(), |puzzle| self.rate(puzzle));
        if self.summary {
            summary.add(batch.len(), &results);
        }
        let lines = Lines::for_each_row(batch, json, |lines, row, at| {
            let (puzzle, result) = (&batch.puzzles()[at], &results[at]);
            if let Err(verdict) = *result {
                lines.improper(batch, row, puzzle, verdict);
            }
            if json && !self.summary {
                lines.json(&Rated::new(puzzle, result));
            } else if !self.summary {
                puzzle.write_line(&mut lines.text);
                lines.line(Columns(result));
            }
        });
        (lines, summary)
    }

    fn rate(&self, puzzle: &Grid) -> Result<Rating, Verdict> {
        // A size with no canonical form has no number either, and its level does not vary.
        let canonical = self.canonical.then(|| ninefold_equiv::canonical(puzzle)).flatten();
        let puzzle = canonical.as_ref().map_or(puzzle, |canonical| &canonical.form);
        self.effort.spend(|options| prove_and_rate(puzzle, options))
    }
}

impl<'a> Rated<'a> {
    pub(in crate::cli) fn new(puzzle: &'a Grid, result: &Result<Rating, Verdict>) -> Rated<'a> {
        let rating = result.as_ref().ok();
        let number =
            |score: fn(&Rating) -> Option<Score>| rating.and_then(score).map(Score::as_f64);
        Rated {
            puzzle: Text(puzzle),
            status: result.as_ref().err().unwrap_or(&Verdict::Unique).name(),
            rating: number(|rating| rating.rating),
            pearl: number(|rating| rating.pearl),
            diamond: number(|rating| rating.diamond),
            level: rating.map(|rating| rating.level.name()),
            hardest: rating.and_then(|rating| rating.hardest).map(Technique::name),
            techniques: rating.map(|rating| rating.techniques).unwrap_or_default(),
            complete: rating.is_some_and(|rating| rating.complete),
        }
    }
}

/// What follows the puzzle on its line.
struct Columns<'a>(&'a Result<Rating, Verdict>);

impl Display for Columns<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rating = match self.0 {
            Ok(rating) => rating,
            Err(verdict) => return write!(f, " {}", verdict.name()),
        };
        match rating.rating {
            Some(score) => write!(f, " {score}{}", if rating.complete { "" } else { "+" })?,
            None => write!(f, " -")?,
        }
        write!(f, " {} {}", rating.level, rating.hardest.map_or("-", Technique::name))
    }
}
