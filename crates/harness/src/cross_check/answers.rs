//! Whether the solvers' answers to one puzzle can all be true.

use std::fmt;

use ninefold_core::{Grid, Outcome, Rng};
use ninefold_equiv::Transformation;

use super::claim::Claim;
use super::report::{Finding, Kind};

/// One solver's answer, to the puzzle or to its disguise.
struct Answer<'a> {
    solver: &'a str,
    disguised: bool,
    outcome: Outcome,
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
        let to = if self.disguised { " for the transformed puzzle" } else { "" };
        write!(f, "{} reports {claim}{to}", self.solver)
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

    /// Takes a solver's outcomes for the two [`grids`](Self::grids).
    pub(super) fn record(&mut self, solver: &'a str, outcomes: [Outcome; 2]) {
        for (outcome, disguised) in outcomes.into_iter().zip([false, true]) {
            self.answers.push(Answer { solver, disguised, outcome });
        }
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
        self.invalid_solution().or_else(|| self.conflicting_counts())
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
            Some(Finding {
                kind: Kind::InvalidSolution,
                parties: vec![answer.solver.to_owned()],
                detail,
            })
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
        Some(Finding { kind: Kind::Count, parties, detail })
    }
}
