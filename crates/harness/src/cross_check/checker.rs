//! Tests the equivalence checker on questions whose answers are known.

use ninefold_core::{Grid, Limits, Rng, Shape};
use ninefold_equiv::{Derivation, Equivalence};
use ninefold_generate::{full_grid, perturb};

use super::answers::Trial;
use super::claim::Claim;
use super::report::{Finding, Kind};

/// An equivalence checker. One that gives up abstains.
pub trait Checker: Sync {
    /// Whether some transformation of `solved` keeps every clue of `puzzle`.
    fn derive(&self, solved: &Grid, puzzle: &Grid) -> Derivation;

    /// Whether some transformation turns `a` into `b`.
    fn equivalence(&self, a: &Grid, b: &Grid) -> Equivalence;
}

/// Ninefold's equivalence checker.
#[derive(Clone, Copy, Debug)]
pub struct Equiv;

impl Checker for Equiv {
    fn derive(&self, solved: &Grid, puzzle: &Grid) -> Derivation {
        ninefold_equiv::derive(solved, puzzle, &Limits::FIRST.with_max_guesses(1_000_000))
    }

    fn equivalence(&self, a: &Grid, b: &Grid) -> Equivalence {
        ninefold_equiv::equivalence(a, b)
    }
}

/// The first mistake that the checker makes about a trial whose solvers agree.
pub(super) fn examine(checker: &dyn Checker, trial: &Trial<'_>) -> Option<Finding> {
    let (kind, detail) = (misses(checker, trial)
        .map(|detail| (Kind::MissedTransformation, detail)))
    .or_else(|| accepts(checker, trial).map(|detail| (Kind::FalseMatch, detail)))?;
    Some(Finding { kind, parties: vec!["equiv".to_owned()], detail, input: trial.puzzle.clone() })
}

/// The checker must see through the disguise, with a witness that works.
fn misses(checker: &dyn Checker, trial: &Trial<'_>) -> Option<String> {
    let Trial { puzzle, disguised, .. } = trial;
    let recognised = match checker.equivalence(puzzle, disguised) {
        Equivalence::Equivalent(witness) => witness.apply(puzzle) == *disguised,
        answer => answer != Equivalence::Different,
    };
    if !recognised {
        return Some(format!("equiv finds no true transformation from the puzzle to {disguised}"));
    }
    let solution = trial.solutions().next()?;
    let derived = match checker.derive(&solution, disguised) {
        Derivation::Witness(witness) => witness.apply(&solution).extends(disguised),
        answer => answer != Derivation::NotDerivable,
    };
    (!derived).then(|| format!("equiv finds no true way to derive {disguised} from {solution}"))
}

/// The checker must refuse a grid that provably cannot give the puzzle.
fn accepts(checker: &dyn Checker, trial: &Trial<'_>) -> Option<String> {
    let says = |claim| trial.claims().any(|made| made == claim);
    let (grid, puzzle) = match trial.solutions().next() {
        // A proper puzzle derives only from its solution's class, as does that solution.
        Some(solution) => {
            let puzzle = match says(Claim::Unique) {
                true => trial.disguised.clone(),
                false => trial.disguise.apply(&solution),
            };
            (near_miss(&solution, &mut trial.rng.clone())?, puzzle)
        }
        None if says(Claim::None) => {
            (full_grid(trial.puzzle.shape(), &mut trial.rng.clone()), trial.disguised.clone())
        }
        None => return None,
    };
    matches!(checker.derive(&grid, &puzzle), Derivation::Witness(_))
        .then(|| format!("equiv derives {puzzle} from {grid}, which cannot give it"))
}

/// A solved grid a few cells away from `solution`, in another class.
fn near_miss(solution: &Grid, rng: &mut Rng) -> Option<Grid> {
    let (own, mut grid) = (rectangles(solution), solution.clone());
    (0..100).find_map(|_| {
        perturb(&mut grid, rng);
        (rectangles(&grid) != own).then(|| grid.clone())
    })
}

/// The rectangles whose diagonals each hold one digit. No transformation changes their number, and
/// counting them owes nothing to the checker under test.
fn rectangles(solved: &Grid) -> usize {
    let shape = solved.shape();
    let rows: Vec<&[u8]> = solved.values().chunks(shape.side()).collect();
    let mut corners = 0;
    for (at, upper) in rows.iter().enumerate() {
        let mut column_of = [0; Shape::MAX_SIDE + 1];
        upper
            .iter()
            .enumerate()
            .for_each(|(column, &value)| column_of[usize::from(value)] = column);
        for lower in &rows[at + 1..] {
            let closes = |&(&a, &b): &(&u8, &u8)| lower[column_of[usize::from(b)]] == a;
            corners += upper.iter().zip(*lower).filter(closes).count();
        }
    }
    corners / 2
}
