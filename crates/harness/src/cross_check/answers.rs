//! Whether the solvers' answers to one puzzle can all be true.

use std::fmt;

use ninefold_core::{End, Grid, Mishap, Outcome, Rng, Solver};
use ninefold_equiv::Transformation;

use super::claim::Claim;
use super::report::{Finding, Kind};

/// One solver's answer, to the puzzle or to its disguise.
struct Answer<'a> {
    solver: &'a str,
    disguised: bool,
    outcome: Outcome,
    mishap: Option<Mishap>,
}

impl fmt::Display for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let claim = match Claim::of(&self.outcome) {
            Claim::None => "no solution",
            Claim::Unique => "one solution",
            Claim::Multiple => "several solutions",
            Claim::Solvable => "a solution",
            Claim::Abstained => "nothing",
        };
        match &self.mishap {
            Some(Mishap::TimedOut(time)) => {
                write!(f, "{} hung: no answer for {time:.1?}", self.solver)
            }
            Some(Mishap::Failed(words)) => write!(f, "{} {words}", self.solver),
            _ => write!(f, "{} reports {claim}", self.solver),
        }?;
        f.write_str(if self.disguised { " on the transformed puzzle" } else { "" })
    }
}

/// A puzzle, its disguise, and every answer to them.
pub(super) struct Trial<'a> {
    pub(super) puzzle: Grid,
    pub(super) disguise: Transformation,
    pub(super) disguised: Grid,
    pub(super) rng: Rng,
    answers: Vec<Answer<'a>>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(puzzle: Grid, disguise: Transformation, rng: Rng) -> Self {
        Trial { disguised: disguise.apply(&puzzle), puzzle, disguise, rng, answers: Vec::new() }
    }

    pub(super) fn grids(&self) -> [&Grid; 2] {
        [&self.puzzle, &self.disguised]
    }

    /// Takes a solver's outcome for the puzzle, or for its disguise.
    pub(super) fn record(&mut self, solver: &'a dyn Solver, disguised: bool, outcome: Outcome) {
        let grid = self.grids()[usize::from(disguised)];
        let mishap = (outcome.end() == End::GaveUp).then(|| solver.mishap(grid)).flatten();
        self.answers.push(Answer { solver: solver.name(), disguised, outcome, mishap });
    }

    /// Whether the last solver gave up on the puzzle, and whether by accident.
    pub(super) fn last_ending(&self) -> (bool, bool) {
        let last = self.answers.last();
        (
            last.is_some_and(|it| it.outcome.end() == End::GaveUp),
            last.is_some_and(|it| it.mishap.is_some()),
        )
    }

    /// Each solver's claim about the puzzle itself.
    pub(super) fn claims(&self) -> impl Iterator<Item = Claim> {
        self.answers.iter().filter(|answer| !answer.disguised).map(|a| Claim::of(&a.outcome))
    }

    /// The solutions shown, as solutions of the puzzle itself.
    pub(super) fn solutions(&self) -> impl Iterator<Item = Grid> {
        let inverse = self.disguise.inverse();
        self.answers.iter().filter_map(move |answer| {
            let solution = answer.outcome.solution()?;
            Some(if answer.disguised { inverse.apply(solution) } else { solution.clone() })
        })
    }

    /// The first thing wrong with the answers.
    pub(super) fn compare(&self) -> Option<Finding> {
        let failed = self.answers.iter().find(|it| matches!(it.mishap, Some(Mishap::Failed(_))));
        (failed.map(|answer| self.finding(Kind::Fault, answer, answer.to_string())))
            .or_else(|| self.invalid_solution())
            .or_else(|| self.conflicting_counts())
    }

    /// Each answer that did not come in time.
    pub(super) fn timeouts(&self) -> impl Iterator<Item = Finding> {
        let late = self.answers.iter().filter(|it| matches!(it.mishap, Some(Mishap::TimedOut(_))));
        late.map(|answer| self.finding(Kind::Timeout, answer, answer.to_string()))
    }

    fn finding(&self, kind: Kind, answer: &Answer<'_>, detail: String) -> Finding {
        let input = self.grids()[usize::from(answer.disguised)].clone();
        Finding { kind, parties: vec![answer.solver.to_owned()], detail, input }
    }

    fn invalid_solution(&self) -> Option<Finding> {
        self.answers.iter().find_map(|answer| {
            let (solution, puzzle) =
                (answer.outcome.solution()?, self.grids()[usize::from(answer.disguised)]);
            let detail = match () {
                () if answer.outcome.count() == 0 => format!("{answer}, yet shows {solution}"),
                () if !solution.solves(puzzle) => {
                    format!("{answer}, but {solution} does not solve {puzzle}")
                }
                () => return None,
            };
            Some(self.finding(Kind::InvalidSolution, answer, detail))
        })
    }

    /// Valid solutions are proof. Beyond what they prove, the blame goes to the minority.
    fn conflicting_counts(&self) -> Option<Finding> {
        let mut solutions = self.solutions();
        let proved =
            solutions.next().map_or(0, |first| 1 + usize::from(solutions.any(|s| s != first)));
        let dissent =
            |count| self.answers.iter().filter(move |a| !Claim::of(&a.outcome).allows(count));
        let likeliest = (proved..=2).min_by_key(|&count| dissent(count).count())?;
        let first = dissent(likeliest).next()?;

        let mut parties: Vec<String> = dissent(likeliest).map(|a| a.solver.to_owned()).collect();
        parties.dedup();
        let truth = ["there is none", "there is one", "there are several"][likeliest];
        let evidence =
            if likeliest == proved && proved > 0 { "solutions shown" } else { "other answers" };
        let detail = format!("{first}, but by the {evidence} {truth}");
        Some(Finding { parties, ..self.finding(Kind::Count, first, detail) })
    }
}
