//! What there is to say about one position. Sentences, JSON and HTML are views of it.

use ninefold_core::{Grid, Limits, Solver, Verdict};
use ninefold_human::{Candidate, Mistake, Position, RateOptions, Step, Words};
use ninefold_solve::{Bitmask, solve_position};

use super::options::{Options, Origin};

/// The steps from a position, and why they end. It serialises as the JSON of `explain`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Account {
    /// The position before the steps.
    pub start: Position,
    /// Each step, with its words.
    pub steps: Vec<(Step, Words)>,
    /// The position after them, from which the next hint goes on.
    pub end: Position,
    /// Why there are no more.
    pub ending: Ending,
    pub(super) option_prefix: &'static str,
}

/// Why an account ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The grid is full.
    Solved,
    /// As many steps were given as were asked for.
    Hinted,
    /// No step was found, for this reason.
    Stuck(String),
    /// The position has left the solution.
    Mistaken(Vec<Mistake>),
    /// There is not exactly one solution. With the digits that, each taken back alone, leave one.
    Improper(Verdict, Vec<Candidate>),
    /// The position is no stage of the puzzle named.
    Foreign,
}

/// Checks a position, and then takes its steps.
pub fn explain(position: &Position, options: &Options<'_>, limits: &Limits<'_>) -> Account {
    // A game in progress knows its own puzzle.
    let is_game = options.puzzle.is_none() && position.givens() != position.grid();
    let own = is_game.then(|| Origin::new(position.givens(), limits).ok()).flatten();
    let (start, solution) = match options.puzzle.or(own.as_ref()) {
        None => (position.clone(), solve(position, &limits.with_max_solutions(2))),
        Some(origin) => match position.clone().within(&origin.puzzle) {
            Some(start) => (start, Ok(origin.solution.clone())),
            None => (position.clone(), Err(Ending::Foreign)),
        },
    };
    let (mut steps, mut end) = (Vec::new(), start.clone());
    let ending = match solution.map(|solution| start.mistakes(&solution)) {
        Err(ending) => ending,
        Ok(mistakes) if !mistakes.is_empty() => Ending::Mistaken(mistakes),
        Ok(_) => {
            let effort = RateOptions::default().with_deep(options.deep).with_limits(*limits);
            for step in start.steps(&effort).take(options.most.unwrap_or(usize::MAX)) {
                let words = end.describe(&step);
                end.apply(&step);
                steps.push((step, words));
            }
            ending(end.grid(), options.most == Some(steps.len()), options, limits)
        }
    };
    Account { start, steps, end, ending, option_prefix: options.option_prefix }
}

impl Account {
    /// Each step with its words and the position that it was found in.
    pub fn stages(&self) -> impl Iterator<Item = (Position, &Step, &Words)> {
        self.steps.iter().scan(self.start.clone(), |position, (step, words)| {
            let before = position.clone();
            position.apply(step);
            Some((before, step, words))
        })
    }

    /// `solved`, `hint`, `stuck` or `mistake`; or the verdict on an improper grid.
    pub fn status(&self) -> &'static str {
        match self.ending {
            Ending::Solved => "solved",
            Ending::Hinted => "hint",
            Ending::Stuck(_) => "stuck",
            Ending::Mistaken(_) | Ending::Foreign => "mistake",
            Ending::Improper(verdict, _) => verdict.name(),
        }
    }
}

fn ending(end: &Grid, hinted: bool, options: &Options<'_>, limits: &Limits<'_>) -> Ending {
    let dashes = options.option_prefix;
    Ending::Stuck(match end {
        grid if grid.is_full() => return Ending::Solved,
        _ if hinted => return Ending::Hinted,
        grid if grid.as_classic().is_none() => {
            "singles, pairs, triples, pointing and claiming go no further".to_owned()
        }
        _ if limits.stopped() => format!("time ran out; a longer {dashes}timeout may help"),
        _ if options.deep => "no technique of the scale applies".to_owned(),
        _ => format!("the next step needs a nested chain, which {dashes}deep finds"),
    })
}

/// The one solution of a position's digits, taking them all for givens.
fn solve(position: &Position, limits: &Limits<'_>) -> Result<Grid, Ending> {
    let (grid, outcome) = solve_position(position, limits);
    match (outcome.unique_solution(), outcome.verdict()) {
        (Some(solution), _) => Ok(solution.clone()),
        (None, Verdict::None) => Err(Ending::Improper(Verdict::None, suspects(&grid, limits))),
        (None, verdict) => Err(Ending::Improper(verdict, Vec::new())),
    }
}

fn suspects(grid: &Grid, limits: &Limits<'_>) -> Vec<Candidate> {
    // This is a courtesy, so a large grid must not spend long on each of its many clues.
    let limits = limits.with_max_guesses(2000);
    let mends = |&Candidate { cell, .. }: &Candidate| {
        let mut without = grid.clone();
        without.set(cell, None);
        !limits.stopped() && Bitmask.solve(&without, &limits).verdict() == Verdict::Unique
    };
    grid.clues().map(|(cell, digit)| Candidate { cell, digit }).filter(mends).collect()
}
