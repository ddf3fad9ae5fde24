//! Removes clues while the solution stays unique, from many puzzles in step, so that the sliced
//! solver answers their questions in batches.

use ninefold_core::{Grid, Limits, Rng, Solver, Verdict};
use ninefold_human::{Level, level};
use ninefold_solve::{Auto, Bitmask};

use crate::Generated;
use crate::singles::Clues;
use crate::target::Target;

/// One puzzle being dug.
pub(crate) struct Dig {
    /// The attempt that wants it.
    pub(crate) owner: usize,
    /// It lacks the clues of `trying`.
    made: Generated,
    clues: Option<Clues>,
    count: usize,
    /// The dig ends once it is down to this many clues.
    goal: usize,
    /// The orbits yet to try, the next one last.
    order: Vec<u16>,
    trying: Option<usize>,
    /// Whether a question ran out of guesses, so that a needless clue may be left.
    pub(crate) doubtful: bool,
}

impl Dig {
    /// Starts on a puzzle that is known to be proper.
    pub(crate) fn new(owner: usize, made: Generated, target: &Target, rng: &mut Rng) -> Dig {
        let is_given =
            |&orbit: &u16| made.puzzle.get(target.orbits[usize::from(orbit)][0]).is_some();
        let mut order: Vec<u16> = (0..target.orbits.len() as u16).filter(is_given).collect();
        rng.shuffle(&mut order);
        let (clues, count, goal) =
            (Clues::of(&made.puzzle), made.puzzle.clue_count(), target.goal(&made.puzzle, rng));
        Dig { owner, made, clues, count, goal, order, trying: None, doubtful: false }
    }

    pub(crate) fn finish(self) -> Generated {
        self.made
    }

    /// Digs on until it takes a solver to tell, and returns the puzzle in question.
    fn question(&mut self, target: &Target) -> Option<Grid> {
        while self.count > self.goal {
            let orbit = usize::from(self.order.pop()?);
            let cells = &target.orbits[orbit];
            if self.count - cells.len() < target.floor() {
                continue;
            }
            cells.iter().for_each(|&cell| self.made.puzzle.set(cell, None));
            self.trying = Some(orbit);
            if !self.clues.as_ref().is_some_and(|clues| clues.imply(cells, &self.made.solution)) {
                return Some(self.made.puzzle.clone());
            }
            self.answer(target, Verdict::Unique);
        }
        None
    }

    fn answer(&mut self, target: &Target, verdict: Verdict) {
        let Some(orbit) = self.trying.take() else { return };
        let cells = &target.orbits[orbit];
        if verdict == Verdict::Unique {
            self.count -= cells.len();
            self.clues.iter_mut().for_each(|clues| clues.remove(cells));
        } else {
            self.doubtful |= verdict == Verdict::Unknown;
            cells.iter().for_each(|&cell| self.made.puzzle.set(cell, self.made.solution.get(cell)));
        }
    }
}

/// Digs every puzzle to its end, unless `limits` stop it.
pub(crate) fn dig_all(digs: &mut [Dig], target: &Target, limits: &Limits<'_>) {
    let mut active: Vec<&mut Dig> = digs.iter_mut().collect();
    let mut questions = Vec::new();
    while !active.is_empty() && !limits.stopped() {
        questions.clear();
        active.retain_mut(|dig| dig.question(target).map(|asked| questions.push(asked)).is_some());
        for (dig, verdict) in active.iter_mut().zip(verdicts(&questions, target, limits)) {
            dig.answer(target, verdict);
        }
    }
}

/// Which puzzles are proper. Up to 9×9 the answers are exact. Above, `Unknown` stands for a puzzle
/// that is past the budget of guesses, or past the techniques of the level that is wanted.
pub(crate) fn verdicts(puzzles: &[Grid], target: &Target, limits: &Limits<'_>) -> Vec<Verdict> {
    let limits = limits.with_max_solutions(2).with_max_guesses(u64::MAX);
    if target.shape.side() <= 9 {
        let mut outcomes = Vec::with_capacity(puzzles.len());
        Auto.solve_batch(puzzles, &limits, &mut outcomes);
        return outcomes.iter().map(|outcome| outcome.verdict()).collect();
    }
    // With no guess, this solver uses singles alone at these sizes.
    let within =
        |puzzle, guesses| Bitmask.solve(puzzle, &limits.with_max_guesses(guesses)).verdict();
    let verdict = |puzzle| match target.level {
        _ if target.minimal => within(puzzle, 200_000),
        Some(Level::Easy | Level::Medium) => within(puzzle, 0),
        Some(Level::Hard) => match within(puzzle, 0) {
            Verdict::Unknown if level(puzzle) <= Level::Hard => Verdict::Unique,
            verdict => verdict,
        },
        Some(Level::Expert) | None => within(puzzle, 100),
    };
    puzzles.iter().map(verdict).collect()
}
