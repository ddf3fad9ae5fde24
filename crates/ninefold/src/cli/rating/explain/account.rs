//! What there is to say about one position. Text, JSON and HTML are three views of it.

use ninefold_core::{Grid, Limits, Solver, Verdict};
use ninefold_human::{Candidate, Mistake, Position, RateOptions, Step, Words};
use ninefold_solve::{Bitmask, solve_position};

use super::Origin;

pub(super) struct Account {
    pub(super) start: Position,
    pub(super) steps: Vec<(Step, Words)>,
    pub(super) end: Position,
    pub(super) ending: Ending,
}

pub(super) enum Ending {
    Solved,
    /// One hint was asked for, and given.
    Hinted,
    /// With what would help.
    Stuck(&'static str),
    Mistaken(Vec<Mistake>),
    /// With the digits that, each taken back alone, leave one solution.
    Improper(Verdict, Vec<Candidate>),
    /// The position is no stage of the puzzle named.
    Foreign,
}

impl Account {
    /// Checks a position and then takes up to `most` steps.
    pub(super) fn new(
        position: &Position,
        origin: Option<&Origin>,
        most: usize,
        options: &RateOptions<'_>,
    ) -> Account {
        let (start, solution) = match origin {
            None => (position.clone(), solve(position, &options.limits)),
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
                for step in start.steps(options).take(most) {
                    let words = end.describe(&step);
                    end.apply(&step);
                    steps.push((step, words));
                }
                ending(&end, steps.len() == most, options)
            }
        };
        Account { start, steps, end, ending }
    }

    /// Each step with its words and the position that it was found in.
    pub(super) fn stages(&self) -> impl Iterator<Item = (Position, &Step, &Words)> {
        self.steps.iter().scan(self.start.clone(), |position, (step, words)| {
            let before = position.clone();
            position.apply(step);
            Some((before, step, words))
        })
    }

    pub(super) fn status(&self) -> &'static str {
        match self.ending {
            Ending::Solved => "solved",
            Ending::Hinted => "hint",
            Ending::Stuck(_) => "stuck",
            Ending::Mistaken(_) | Ending::Foreign => "mistake",
            Ending::Improper(verdict, _) => verdict.name(),
        }
    }

    /// The sentences that follow the steps.
    pub(super) fn closing(&self) -> Vec<String> {
        let hardest = self.steps.iter().rev().max_by_key(|(step, _)| (step.rating, step.technique));
        match (&self.ending, hardest) {
            (Ending::Solved, None) => vec!["The grid is already solved.".to_owned()],
            (Ending::Solved, Some(_)) if self.steps.len() == 1 => vec!["Solved.".to_owned()],
            (Ending::Solved, Some((hardest, _))) => vec![format!(
                "Solved in {} steps. The hardest: {}.",
                self.steps.len(),
                heading(hardest)
            )],
            (Ending::Hinted, _) => Vec::new(),
            (Ending::Stuck(advice), _) => vec![format!("Stuck: {advice}.")],
            (Ending::Mistaken(mistakes), _) => (mistakes.iter())
                .map(|&mistake| format!("Mistake: {}", self.start.describe_mistake(mistake).why))
                .collect(),
            (Ending::Foreign, _) => {
                vec!["Mistake: the position does not keep the clues of the --puzzle.".to_owned()]
            }
            (Ending::Improper(verdict, suspects), _) => {
                let cause = format!("Nothing to explain: {}.", improper(*verdict));
                [cause].into_iter().chain(self.blame(*verdict, suspects)).collect()
            }
        }
    }

    fn blame(&self, verdict: Verdict, suspects: &[Candidate]) -> Option<String> {
        let name =
            |c: &Candidate| format!("{} in {}", c.digit, self.start.shape().cell_name(c.cell));
        let tip = "If some digits are your own, --puzzle with the givens finds the wrong ones.";
        match suspects {
            [] => (verdict == Verdict::None).then(|| tip.to_owned()),
            [only] => {
                Some(format!("{} looks wrong: without it there is one solution.", name(only)))
            }
            several => Some(format!(
                "There is one solution without any one of: {}. {tip}",
                several.iter().map(name).collect::<Vec<_>>().join(", ")
            )),
        }
    }
}

/// Writes `X-Wing (3.2)`.
pub(super) fn heading(step: &Step) -> String {
    step.rating.map_or_else(|| step.title(), |rating| format!("{} ({rating})", step.title()))
}

pub(super) fn improper(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::None => "the grid has no solution",
        Verdict::Multiple => "the grid has several solutions",
        _ => "time ran out before the grid was proved to have one solution",
    }
}

fn ending(end: &Position, had_enough: bool, options: &RateOptions<'_>) -> Ending {
    match end.grid() {
        grid if grid.is_full() => Ending::Solved,
        _ if had_enough => Ending::Hinted,
        grid if grid.as_classic().is_none() => {
            Ending::Stuck("singles, pairs, triples, pointing and claiming go no further")
        }
        _ if options.limits.stopped() => Ending::Stuck("time ran out; a longer --timeout may help"),
        _ if options.deep => Ending::Stuck("no technique of the scale applies"),
        _ => Ending::Stuck("the next step needs a nested chain, which --deep finds"),
    }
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
