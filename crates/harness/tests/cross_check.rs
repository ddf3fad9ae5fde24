//! Deliberately wrong solvers and checkers must be caught, with a way to repeat it.

use ninefold_core::{Cell, Digit, End, Grid, Limits, Outcome, Shape, Solver, Verdict};
use ninefold_equiv::{Derivation, Equivalence, Transformation};
use ninefold_harness::cross_check::{Checker, CrossCheck, Equiv, Kind, Report, random_case};
use ninefold_solve::{Bitmask, Dlx, registry};

/// `bitmask`, with its outcome tampered with.
struct Faulty(fn(&Grid, Outcome) -> Outcome);

impl Solver for Faulty {
    fn name(&self) -> &str {
        "faulty"
    }

    fn supports(&self, _: Shape) -> bool {
        true
    }

    fn visit(&self, puzzle: &Grid, limits: &Limits<'_>, _: &mut dyn FnMut(&Grid)) -> Outcome {
        self.0(puzzle, Bitmask.solve(puzzle, limits))
    }
}

fn cases(shape: Shape, count: u64) -> Vec<Grid> {
    (0..count).map(|index| random_case(shape, 1, index)).collect()
}

fn run(check: CrossCheck<'_>, puzzles: &[Grid]) -> Report {
    check.run(puzzles, |at| format!("row {at}"))
}

/// Checks that every disagreement is as expected, and that the first repeats from its command.
fn assert_caught(check: CrossCheck<'_>, kind: Kind, suspect: &str) {
    let mut report = run(check, &cases(Shape::CLASSIC, 30));
    assert!(!report.is_clean());
    for found in &report.disagreements {
        assert_eq!(
            (found.kind, &found.suspects[..]),
            (kind, &[suspect.to_owned()][..]),
            "{found:?}"
        );
    }
    let found = &mut report.disagreements[0];
    check.shrink(found);
    for (command, puzzle) in [
        (&found.repeat, found.input.as_ref().unwrap_or(&found.puzzle)),
        (found.shrunk_repeat.as_ref().unwrap(), found.shrunk.as_ref().unwrap()),
    ] {
        assert_eq!(*command, format!("ninefold cross-check --seed 7 {puzzle}"));
        let again = run(check, &[puzzle.parse().unwrap()]);
        assert_eq!(again.disagreements[0].kind, kind);
    }
}

fn assert_solver_caught(kind: Kind, tamper: fn(&Grid, Outcome) -> Outcome) {
    assert_caught(CrossCheck::new(&[&Bitmask, &Dlx, &Faulty(tamper)], 7), kind, "faulty");
}

#[test]
fn the_real_solvers_agree_on_every_kind_of_case() {
    let solvers: Vec<&dyn Solver> = registry().iter().map(|entry| &*entry.solver).collect();
    for (side, count) in [(4, 200), (6, 100), (9, 100), (12, 4)] {
        let report =
            run(CrossCheck::new(&solvers, 1), &cases(Shape::of_side(side).unwrap(), count));
        assert!(report.is_clean() && report.puzzles == count, "{report}");
        let first = &report.solvers[0];
        assert!(count < 100 || first.unique.min(first.none).min(first.multiple) > 0, "{report}");
    }
}

#[test]
fn a_wrong_digit_is_caught() {
    assert_solver_caught(Kind::InvalidSolution, |_, outcome| {
        let Some(mut grid) = outcome.solution().cloned() else { return outcome };
        grid.set(Cell::new(40), Digit::new(grid.values()[40] % 9 + 1));
        Outcome::new(outcome.end(), outcome.count(), Some(grid))
    });
}

#[test]
fn a_wrong_count_is_caught() {
    assert_solver_caught(Kind::Count, |_, outcome| match outcome.solution() {
        Some(solution) => Outcome::unique(solution.clone()),
        None => outcome,
    });
    assert_solver_caught(Kind::Count, |_, outcome| match outcome.verdict() {
        Verdict::Unique => Outcome::new(End::LimitReached, 2, outcome.solution().cloned()),
        _ => outcome,
    });
}

#[test]
fn a_false_none_is_caught() {
    assert_solver_caught(Kind::Count, |puzzle, outcome| {
        if puzzle.values()[0] == 0 { outcome } else { Outcome::none() }
    });
}

#[test]
fn giving_up_is_no_disagreement() {
    let quitter = Faulty(|_, _| Outcome::gave_up());
    let report = run(CrossCheck::new(&[&Bitmask, &quitter], 0), &cases(Shape::CLASSIC, 20));
    assert!(report.is_clean());
    assert_eq!(report.solvers[1].abstained, 20);
}

#[test]
fn shrinking_keeps_only_the_clues_that_matter() {
    let faulty =
        Faulty(|puzzle, outcome| if puzzle.clue_count() >= 3 { Outcome::none() } else { outcome });
    let solvers: [&dyn Solver; 2] = [&Bitmask, &faulty];
    let check = CrossCheck::new(&solvers, 0);
    let mut found = run(check, &cases(Shape::CLASSIC, 10)).disagreements.remove(0);
    check.shrink(&mut found);
    assert_eq!(found.shrunk.unwrap().parse::<Grid>().unwrap().clue_count(), 3);
}

/// The real checker, with its derivations tampered with.
struct Tampered(fn(Derivation) -> Derivation);

impl Checker for Tampered {
    fn derive(&self, solved: &Grid, puzzle: &Grid) -> Derivation {
        self.0(Equiv.derive(solved, puzzle))
    }

    fn equivalence(&self, a: &Grid, b: &Grid) -> Equivalence {
        Equiv.equivalence(a, b)
    }
}

#[test]
fn a_wrong_checker_is_caught() {
    fn identity() -> Derivation {
        Derivation::Witness(Transformation::identity(Shape::CLASSIC))
    }
    let blind = Tampered(|_| Derivation::NotDerivable);
    let bluffing =
        Tampered(|real| if real == Derivation::NotDerivable { real } else { identity() });
    let credulous =
        Tampered(|real| if real == Derivation::NotDerivable { identity() } else { real });
    let check = CrossCheck::new(&[&Bitmask], 7);
    assert_caught(check.with_checker(&blind), Kind::MissedTransformation, "equiv");
    assert_caught(check.with_checker(&bluffing), Kind::MissedTransformation, "equiv");
    assert_caught(check.with_checker(&credulous), Kind::FalseMatch, "equiv");
}

#[test]
fn a_stored_report_opens_whole() {
    let stored: serde_json::Value =
        serde_json::from_str(include_str!("fixtures/cross-check-v1.json")).unwrap();
    let report: Report = serde_json::from_value(stored.clone()).unwrap();
    assert!(!report.disagreements.is_empty());
    assert_eq!(serde_json::to_value(report).unwrap(), stored);
}
