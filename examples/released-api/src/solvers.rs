//! The solvers, one from outside among them, and their cross-check.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::ControlFlow;
use std::time::Duration;

use ninefold::cross_check::{CrossCheck, Disagreement, Kind, Report, SolverRecord, random_case};
use ninefold::{
    Auto, Bitmask, Dlx, End, Grid, Human, InstructionSet, Limits, Outcome, Shape, Sliced, Solver,
    Tally, UnknownInstructionSet, Verdict,
};

use crate::{SMALL, X_WING, grid, implements};

/// Implements only the methods that the release requires.
pub struct Plain;

impl Solver for Plain {
    fn name(&self) -> &str {
        "plain"
    }

    fn supports(&self, shape: Shape) -> bool {
        shape.side() == 4
    }

    fn visit(&self, puzzle: &Grid, limits: &Limits<'_>, visit: &mut dyn FnMut(&Grid)) -> Outcome {
        let mut tally = Tally::visiting(limits, visit);
        let _ = fill(puzzle.clone(), &mut tally);
        tally.finish()
    }
}

fn fill(mut grid: Grid, tally: &mut Tally<'_>) -> ControlFlow<()> {
    match grid.shape().cells().find(|&cell| grid.get(cell).is_none()) {
        _ if grid.clash().is_some() => ControlFlow::Continue(()),
        None => tally.solution(|| grid),
        Some(cell) => grid.shape().digits().try_for_each(|digit| {
            tally.guess()?;
            grid.set(cell, Some(digit));
            fill(grid.clone(), tally)
        }),
    }
}

/// Overrides the provided methods too, and is wrong.
struct Denier;

impl Solver for Denier {
    fn name(&self) -> &str {
        "denier"
    }

    fn supports(&self, _: Shape) -> bool {
        true
    }

    fn visit(&self, _: &Grid, _: &Limits<'_>, _: &mut dyn FnMut(&Grid)) -> Outcome {
        Outcome::gave_up()
    }

    fn solve(&self, _: &Grid, _: &Limits<'_>) -> Outcome {
        Outcome::none()
    }

    fn solve_batch(&self, puzzles: &[Grid], limits: &Limits<'_>, outcomes: &mut Vec<Outcome>) {
        outcomes.extend(puzzles.iter().map(|puzzle| self.solve(puzzle, limits)));
    }
}

pub fn run() {
    implements!([Copy + Debug + Default + Solver]: Auto, Bitmask, Dlx, Human, Sliced);
    implements!([Copy + Debug + Default + Send + Sync]: Limits<'static>);
    implements!([Clone + Debug + Eq + Send + Sync]: End, Outcome, Verdict);
    implements!([Copy + Hash]: Verdict, InstructionSet);
    implements!([Debug + Display + Ord]: InstructionSet);
    implements!([Clone + Eq + Error]: UnknownInstructionSet);
    implements!([Clone + Debug + PartialEq]: Report, SolverRecord, Disagreement, Kind);
    implements!([Copy + Sync]: CrossCheck<'static>);
    outcomes();
    instruction_sets();
    cross_check();
}

fn outcomes() {
    const BUDGET: Limits<'_> = Limits::solutions(9).with_max_solutions(3).with_max_guesses(7);
    assert_eq!((BUDGET.max_solutions(), BUDGET.max_guesses()), (3u64, 7u64));
    assert!(Limits::FIRST.with_stop(&|| true).stopped());
    let mut tally = Tally::new(&BUDGET);
    assert_eq!((tally.count(), tally.guesses(), tally.limits().max_guesses()), (0u64, 0u64, 7));
    assert_eq!(tally.give_up::<u8>(), ControlFlow::Break(()));
    assert_eq!(tally.finish().end(), End::GaveUp);

    let [puzzle, solution] = SMALL.map(grid);
    let unique = Outcome::unique(solution.clone());
    assert_eq!(unique, Outcome::new(End::Complete, 1, Some(solution.clone())));
    assert_eq!(unique.with_guesses(4).guesses(), Some(4u64));
    let solvers: [&dyn Solver; 5] = [&Auto, &Bitmask, &Dlx, &Human, &Plain];
    for solver in solvers {
        let outcome = solver.solve(&puzzle, &Limits::UNIQUE);
        assert_eq!([outcome.solution(), outcome.unique_solution()], [Some(&solution); 2]);
        let name = match outcome.verdict() {
            Verdict::Unique => Verdict::Unique.name(),
            Verdict::None | Verdict::Multiple | Verdict::Unknown => "",
        };
        assert_eq!((name, outcome.count()), ("unique", 1u64));
    }
    let (empty, mut seen) = (Grid::empty(puzzle.shape()), Vec::new());
    let outcome = Bitmask.visit_in_order(&empty, &Limits::UNIQUE, &mut |it| seen.push(it.clone()));
    assert_eq!(outcome.end(), End::LimitReached);
    assert_eq!(Bitmask.first_solution(&empty, &Limits::FIRST).solution(), seen.first());
}

fn instruction_sets() {
    use InstructionSet::{Avx2, Avx512, Neon, Portable};
    assert_eq!([Portable, Neon, Avx2, Avx512].map(InstructionSet::name)[2].parse(), Ok(Avx2));
    let cap: Result<Option<InstructionSet>, UnknownInstructionSet> = InstructionSet::cap_from_env();
    assert!(cap.is_ok() && InstructionSet::available().any(|it| it == InstructionSet::preferred()));
    let (sliced, mut outcomes) = (Sliced::capped(Portable).with_patience(1000), Vec::new());
    sliced.solve_batch(&[grid(X_WING)], &Limits::UNIQUE, &mut outcomes);
    assert_eq!((sliced.instruction_set(), outcomes[0].verdict()), (Portable, Verdict::Unique));
}

fn cross_check() {
    let case: Grid = random_case(Shape::of_side(4).unwrap(), 1, 2);
    assert_eq!(case.to_string(), ".2....3..32.2...");
    let solvers: [&dyn Solver; 3] = [&Bitmask, &Plain, &Denier];
    let check = CrossCheck::new(&solvers, 7).with_timeout(Some(Duration::from_secs(60)));
    let mut report: Report = check.run(&[grid(SMALL[0])], |at: usize| format!("row {at}"));
    report.merge(report.clone());
    check.shrink(&mut report.disagreements[0]);
    assert!(!report.is_clean() && report.to_string().contains("2 disagreements"));
    assert_eq!(
        serde_json::from_str(&serde_json::to_string(&report).unwrap()).ok(),
        Some(report.clone())
    );

    let Report { version, seed, puzzles, unreadable, disagreement_count, .. } = report;
    assert_eq!((version, [seed, puzzles, unreadable, disagreement_count]), (1u32, [7u64, 2, 0, 2]));
    let SolverRecord { name, unique, none, multiple, solvable, abstained, fault, .. } =
        report.solvers.get(2).cloned().unwrap_or_default();
    assert_eq!([unique, none, multiple, solvable, abstained], [0u64, 2, 0, 0, 0]);
    assert_eq!((&name[..], fault), ("denier", None::<String>));
    let Disagreement {
        place, puzzle, kind, suspects, detail, repeat, shrunk, shrunk_repeat, ..
    } = report.disagreements.remove(0);
    assert_eq!((&place[..], &puzzle[..], suspects), ("row 0", SMALL[0], vec![name]));
    let texts: [Option<String>; 4] = [Some(detail), Some(repeat), shrunk, shrunk_repeat];
    assert!(texts.iter().all(Option::is_some));
    let kinds = [Kind::InvalidSolution, Kind::Count, Kind::MissedTransformation, Kind::FalseMatch];
    assert_eq!(kind, kinds[1]);
}
