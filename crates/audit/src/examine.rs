//! What can be learned from a batch of rows alone.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use ninefold_core::{Grid, Limits, Outcome, Shape, Verdict};
use ninefold_corpus::{Batch, Problem, Row};
use ninefold_equiv::fingerprint;
use ninefold_harness::solve_batch_within;
use ninefold_solve::Auto;

use crate::report::Spread;
use crate::store::Store;
use crate::{Kind, Options};

/// Which side of the audit a row is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// The row is checked and counted.
    Audited,
    /// The row is only searched for leaks.
    Against,
}

/// Checks batches of rows. It can be shared between threads.
#[derive(Clone, Debug)]
pub struct Examiner {
    options: Options,
    has_against: bool,
}

/// An examined batch, for [`Audit::add`](crate::Audit::add).
pub struct Examined {
    pub(crate) file: Arc<str>,
    pub(crate) split: Split,
    pub(crate) rows: Vec<ExaminedRow>,
    pub(crate) store: Store,
    pub(crate) spread: Spread,
}

pub(crate) struct ExaminedRow {
    pub line: u64,
    pub flaw: Option<Flaw>,
    /// Equal for puzzles that may match, and likewise for solutions.
    pub puzzle_key: Option<u32>,
    pub solution_key: Option<u32>,
}

pub(crate) enum Flaw {
    /// The puzzle itself tells the rest.
    Plain(Kind),
    Described(Kind, Problem),
}

/// Whether equivalent grids of this shape can be told by their canonical forms.
pub(crate) fn has_canonical_form(shape: Shape) -> bool {
    shape.side() <= 9 && shape.box_height().min(shape.box_width()) > 1
}

fn key(grid: &Grid) -> u32 {
    if has_canonical_form(grid.shape()) {
        return (fingerprint(grid) >> 32) as u32;
    }
    let mut hasher = DefaultHasher::new();
    grid.hash(&mut hasher);
    hasher.finish() as u32
}

impl Examiner {
    /// `has_against` says whether there will be rows on both sides.
    pub fn new(options: &Options, has_against: bool) -> Examiner {
        Examiner { options: options.clone(), has_against }
    }

    /// Solves the batch's puzzles, checks its stated solutions, and takes fingerprints.
    pub fn examine(&self, batch: &Batch, split: Split) -> Examined {
        let solved = if self.options.copies_only { &[] } else { batch.puzzles() };
        let outcomes = solve_batch_within(&Auto, solved, &Limits::UNIQUE, self.options.timeout);
        let (mut store, mut spread) = (Store::default(), Spread::default());
        let examine = |row: Row<'_>| {
            let puzzle = row.puzzle.map(|at| &batch.puzzles()[at]);
            let outcome = row.puzzle.ok().and_then(|at| outcomes.get(at));
            let solution = outcome.and_then(Outcome::unique_solution);
            store.push(puzzle.ok());
            if let (Ok(puzzle), Split::Audited) = (puzzle, split) {
                let rated = self.options.levels && solution.is_some();
                let level = rated.then(|| ninefold_human::level(puzzle));
                spread.count(puzzle, row.solution.is_some(), level);
            }
            // There are only two solved 4×4 grids up to symmetry, so any two splits share them.
            let shared = solution.filter(|grid| self.has_against && grid.shape().side() > 4);
            ExaminedRow {
                line: row.line,
                flaw: match puzzle {
                    Ok(puzzle) => outcome.and_then(|outcome| flaw(puzzle, outcome, row.solution)),
                    Err(problem) => Some(Flaw::Described(Kind::Unreadable, problem.clone())),
                },
                puzzle_key: puzzle.ok().map(key),
                solution_key: shared.map(key),
            }
        };
        let rows = batch.rows().map(examine).collect();
        Examined { file: batch.source().into(), split, rows, store, spread }
    }
}

fn flaw(puzzle: &Grid, outcome: &Outcome, stated: Option<Result<&Grid, &Problem>>) -> Option<Flaw> {
    let wrong = |cause: String| Some(Flaw::Described(Kind::WrongSolution, Problem::new(cause)));
    match (outcome.verdict(), stated) {
        (Verdict::None, _) => Some(Flaw::Plain(Kind::NoSolution)),
        (Verdict::Multiple, _) => Some(Flaw::Plain(Kind::MultipleSolutions)),
        (_, Some(Err(problem))) => wrong(format!("the stated solution cannot be read: {problem}")),
        (_, Some(Ok(stated))) if Some(stated) != outcome.solution() && !stated.solves(puzzle) => {
            wrong(format!("the stated solution {}", mistake(puzzle, stated, outcome)))
        }
        (Verdict::Unique, _) => None,
        (Verdict::Unknown, _) => Some(Flaw::Plain(Kind::Undecided)),
    }
}

/// The first thing that is wrong with a stated solution. There are few such texts, so that a
/// dataset with millions of wrong solutions costs no more memory.
fn mistake(puzzle: &Grid, stated: &Grid, outcome: &Outcome) -> String {
    let shape = puzzle.shape();
    if stated.shape() != shape {
        return format!("is {}, but the puzzle is {shape}", stated.shape());
    }
    let changed = puzzle.clues().find(|&(cell, given)| stated.get(cell) != Some(given));
    let right = outcome.unique_solution().into_iter().flat_map(Grid::clues);
    let first =
        changed.or_else(|| right.into_iter().find(|&(cell, it)| stated.get(cell) != Some(it)));
    let Some((cell, digit)) = first else { return "breaks the rules, or has blanks".to_owned() };
    let found = stated.get(cell).map_or("a blank".to_owned(), |digit| digit.to_string());
    let source = if changed.is_some() { "the puzzle gives" } else { "the solution has" };
    format!("has {found} at {}, where {source} {digit}", shape.cell_name(cell))
}
