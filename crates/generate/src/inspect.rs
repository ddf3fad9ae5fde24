//! Which clues a puzzle needs, and where an improper one is open.
//!
//! A list of cells is `None` if the limits end a search early.

use ninefold_core::{Cell, DigitSet, Grid, Limits, Solver, Verdict};
use ninefold_solve::Bitmask;

/// Whether a puzzle that has a solution has only one.
fn is_proper(puzzle: &Grid, limits: &Limits<'_>) -> Option<bool> {
    let verdict = Bitmask.solve(puzzle, &limits.with_max_solutions(2)).verdict();
    (verdict != Verdict::Unknown && !limits.stopped()).then_some(verdict == Verdict::Unique)
}

fn without(puzzle: &Grid, cell: Cell) -> Grid {
    let mut smaller = puzzle.clone();
    smaller.set(cell, None);
    smaller
}

/// The clues of a proper puzzle that could each go, though perhaps not together.
pub fn needless_clues(puzzle: &Grid, limits: &Limits<'_>) -> Option<Vec<Cell>> {
    let mut needless = Vec::new();
    for (cell, _) in puzzle.clues() {
        if is_proper(&without(puzzle, cell), limits)? {
            needless.push(cell);
        }
    }
    Some(needless)
}

/// A proper puzzle with its needless clues taken out, in reading order. Any other puzzle gets its
/// verdict, and a search that ends early `Unknown`.
pub fn minimize(puzzle: &Grid, limits: &Limits<'_>) -> Result<Grid, Verdict> {
    match Bitmask.solve(puzzle, &limits.with_max_solutions(2)).verdict() {
        Verdict::Unique => puzzle.clues().try_fold(puzzle.clone(), |kept, (cell, _)| {
            let smaller = without(&kept, cell);
            Ok(if is_proper(&smaller, limits).ok_or(Verdict::Unknown)? { smaller } else { kept })
        }),
        verdict => Err(verdict),
    }
}

/// The cells in which some two solutions of a puzzle differ.
pub fn differing_cells(puzzle: &Grid, limits: &Limits<'_>) -> Option<Vec<Cell>> {
    let shape = puzzle.shape();
    let mut seen = vec![DigitSet::EMPTY; shape.cell_count()];
    for cell in shape.cells().filter(|&cell| puzzle.get(cell).is_none()) {
        let used: DigitSet = shape.peers(cell).filter_map(|peer| puzzle.get(peer)).collect();
        for digit in (shape.all_digits() - used).iter() {
            if seen[cell.index()].len() > 1 || seen[cell.index()].contains(digit) {
                continue;
            }
            let mut trial = puzzle.clone();
            trial.set(cell, Some(digit));
            let outcome = Bitmask.solve(&trial, &limits.with_max_solutions(1));
            match outcome.solution() {
                Some(found) => {
                    found.clues().for_each(|(cell, digit)| seen[cell.index()].insert(digit))
                }
                None if outcome.verdict() == Verdict::None && !limits.stopped() => {}
                None => return None,
            }
        }
    }
    Some(shape.cells().filter(|cell| seen[cell.index()].len() > 1).collect())
}
