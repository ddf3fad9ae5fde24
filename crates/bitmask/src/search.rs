//! Depth-first search, and its rescue when it flounders.

use std::ops::ControlFlow::{self, Break, Continue};

use ninefold_core::{Grid, Outcome, Tally};

use crate::board::Board;
use crate::oracle::Oracle;

/// After this many guesses without a solution, the search turns to the oracle. They take about as
/// long as setting the oracle up, and the hardest proper 9×9 puzzles seldom need so many.
const PATIENCE: u64 = 1000;

/// The order in which solutions turn up.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Fastest,
    Lexicographic,
}

pub(crate) fn search<B: Board>(mut root: B, order: Order, tally: Tally<'_>) -> Outcome {
    if !root.propagate() {
        return tally.finish();
    }
    let mut search = Search {
        root: &root,
        order,
        tally,
        last_found: 0,
        solved: None,
        oracle: None,
        witness: None,
    };
    let _ = search.explore(root.clone());
    search.tally.finish()
}

struct Search<'s, 'a, B> {
    root: &'s B,
    order: Order,
    tally: Tally<'a>,
    /// The guesses made when the last solution turned up.
    last_found: u64,
    /// The first solution.
    solved: Option<B>,
    oracle: Option<Box<Oracle<'a, B>>>,
    /// The oracle's last solution, which vouches for every board that allows it.
    witness: Option<Grid>,
}

impl<B: Board> Search<'_, '_, B> {
    /// Visits the solutions of a propagated board.
    fn explore(&mut self, mut board: B) -> ControlFlow<()> {
        loop {
            let open = match self.order {
                Order::Fastest => board.best_open(),
                Order::Lexicographic => board.first_open(),
            };
            let Some(cell) = open else { return self.found(board) };
            if self.tally.guesses() - self.last_found >= PATIENCE && !self.rescue(&board)? {
                return Continue(());
            }
            self.tally.guess()?;
            let mut trial = board.split(cell);
            if trial.propagate() {
                self.explore(trial)?;
            }
            if !board.propagate() {
                return Continue(());
            }
        }
    }

    fn found(&mut self, board: B) -> ControlFlow<()> {
        self.tally.solution(|| board.grid())?;
        self.last_found = self.tally.guesses();
        self.solved.get_or_insert(board);
        Continue(())
    }

    /// Asks the oracle whether `board` is worth exploring.
    ///
    /// If any two solutions will do, the oracle finds them itself and ends the search: on a large
    /// grid, refuting an early bad guess can be far harder than solving the puzzle afresh.
    #[cold]
    fn rescue(&mut self, board: &B) -> ControlFlow<(), bool> {
        let limits = self.tally.limits();
        let oracle = self.oracle.get_or_insert_with(|| Box::new(Oracle::new(self.root, limits)));
        if self.order == Order::Fastest && limits.max_solutions() <= 2 {
            self.solved.iter().for_each(|solved| oracle.forbid(&solved.grid()));
            while let Some(solution) = oracle.solve(self.root, &mut self.tally)? {
                oracle.forbid(&solution);
                self.tally.solution(|| solution)?;
            }
            return Break(());
        }
        if !self.witness.as_ref().is_some_and(|witness| board.allows(witness)) {
            let Some(solution) = oracle.solve(board, &mut self.tally)? else {
                return Continue(false);
            };
            self.witness = Some(solution);
        }
        Continue(true)
    }
}
