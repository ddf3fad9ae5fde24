//! Puzzles a small change away from a given one.

use ninefold_core::{Cell, End, Grid, Limits, Rng, Solver};
use ninefold_solve::Bitmask;

use crate::target::Target;
use crate::{Generated, full_grid};

/// The guesses allowed in finding another solution.
const GUESSES: u64 = 300;

/// Adds variations on `parent`, most of them improper: it loses an orbit or two, and gains others
/// with the digits of some solution of what is left.
pub(crate) fn propose(
    parent: &Generated,
    target: &Target,
    rng: &mut Rng,
    out: &mut Vec<Generated>,
) {
    let given = |orbit: &&Vec<Cell>| parent.puzzle.get(orbit[0]).is_some();
    let (mut present, mut absent): (Vec<_>, Vec<_>) = target.orbits.iter().partition(given);
    rng.shuffle(&mut present);
    rng.shuffle(&mut absent);
    let lost = &present[..present.len().min(1 + usize::from(rng.below(4) == 0))];
    let freed: Vec<Cell> = lost.iter().copied().flatten().copied().collect();
    let (base, solution) = loosen(parent, &freed, rng);

    let mut add = |cells: &mut dyn Iterator<Item = &Cell>| {
        let mut puzzle = base.clone();
        cells.for_each(|&cell| puzzle.set(cell, solution.get(cell)));
        out.push(Generated { puzzle, solution: solution.clone() });
    };
    add(&mut freed.iter());
    if target.pattern.is_none() {
        // A second orbit lets the number of clues rise as well as fall.
        let second = absent.pop().filter(|_| lost.len() > 1 || rng.below(4) == 0);
        for orbit in absent.into_iter().take(target.breadth()) {
            add(&mut orbit.iter().chain(second.into_iter().flatten()));
        }
    }
}

/// The puzzle without `freed`, and a solution of that: another one, if one comes to hand.
fn loosen(parent: &Generated, freed: &[Cell], rng: &mut Rng) -> (Grid, Grid) {
    let (shape, mut base) = (parent.puzzle.shape(), parent.puzzle.clone());
    freed.iter().for_each(|&cell| base.set(cell, None));
    let other = freed.get(rng.below(freed.len())).and_then(|&cell| {
        let used = shape.peers(cell).filter_map(|peer| base.get(peer)).collect();
        let free = shape.all_digits() - used;
        let mut trial = base.clone();
        trial.set(cell, free.iter().nth(rng.below(free.len())));
        Bitmask.solve(&trial, &Limits::FIRST.with_max_guesses(GUESSES)).solution().cloned()
    });
    (base, other.unwrap_or_else(|| parent.solution.clone()))
}

/// Digits for a pattern that make it proper, found by changing a few at a time and keeping each
/// change that leaves no more solutions. It may fail.
pub(crate) fn fill_pattern(
    pattern: &[Cell],
    target: &Target,
    rng: &mut Rng,
    limits: &Limits<'_>,
) -> Option<Generated> {
    const MOST_COUNTED: u64 = 500;
    let masked = |solution: Grid| {
        let mut puzzle = Grid::empty(target.shape);
        pattern.iter().for_each(|&cell| puzzle.set(cell, solution.get(cell)));
        Generated { puzzle, solution }
    };
    let (mut best, mut fewest) = (masked(full_grid(target.shape, rng)), MOST_COUNTED);
    for _ in (0..100 * pattern.len()).take_while(|_| !limits.stopped()) {
        let freed = [(); 2].map(|()| pattern[rng.below(pattern.len())]);
        let trial = masked(loosen(&best, &freed, rng).1);
        let counting = Limits::solutions(fewest + 1).with_max_guesses(2 * MOST_COUNTED - 1);
        let outcome = Bitmask.solve(&trial.puzzle, &counting);
        if outcome.unique_solution().is_some() {
            return Some(trial);
        } else if outcome.end() == End::Complete {
            (best, fewest) = (trial, outcome.count());
        } else if fewest == MOST_COUNTED {
            best = trial;
        }
    }
    None
}
