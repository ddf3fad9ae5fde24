//! Depth-first search, and its rescue when it flounders.

use std::ops::ControlFlow::{self, Break, Continue};

use ninefold_core::{Grid, Outcome, Tally};

use crate::board::Board;
use crate::matching::tighten;
use crate::oracle::Oracle;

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
        dead_ends: 0,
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
    /// The dead ends since the last solution.
    dead_ends: u32,
    /// The first solution.
    solved: Option<B>,
    oracle: Option<Box<Oracle<B>>>,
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
            if self.dead_ends >= B::PATIENCE {
                if !self.rescue(&mut board)? {
                    return Continue(());
                } else if board.candidates(cell).len() == 1 {
                    continue;
                }
            }
            self.tally.guess()?;
            let mut trial = board.split(cell);
            if self.survives(&mut trial) {
                self.explore(trial)?;
            }
            if !self.survives(&mut board) {
                return Continue(());
            }
        }
    }

    fn survives(&mut self, board: &mut B) -> bool {
        let alive = board.propagate();
        self.dead_ends = self.dead_ends.saturating_add(u32::from(!alive));
        alive
    }

    fn found(&mut self, board: B) -> ControlFlow<()> {
        self.tally.solution(|| board.grid())?;
        self.dead_ends = 0;
        self.solved.get_or_insert(board);
        Continue(())
    }

    /// Tightens `board`, and asks the oracle whether it is worth exploring.
    ///
    /// If any two solutions will do, the oracle finds them itself and ends the search: on a large
    /// grid, refuting an early bad guess can be far harder than solving the puzzle afresh.
    #[cold]
    fn rescue(&mut self, board: &mut B) -> ControlFlow<(), bool> {
        #[cfg(test)]
        RESCUES.set(RESCUES.get() + 1);
        // What a budget of guesses reaches decides the puzzles that a seed gives, so it must stay.
        let counts = self.tally.limits().max_guesses() == u64::MAX;
        if self.oracle.is_none() {
            let mut root = self.root.clone();
            if counts && !tighten(&mut root) {
                return Break(());
            }
            self.oracle = Some(Box::new(Oracle::new(&root)));
        }
        let Some(oracle) = &mut self.oracle else { return Continue(true) };
        if self.order == Order::Fastest && self.tally.limits().max_solutions() <= 2 {
            self.solved.iter().for_each(|solved| oracle.forbid(&solved.grid()));
            while let Some(solution) = oracle.solve(self.root, &mut self.tally)? {
                oracle.forbid(&solution);
                self.tally.solution(|| solution)?;
            }
            return Break(());
        }
        if counts && !tighten(board) {
            return Continue(false);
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

#[cfg(test)]
thread_local! {
    /// How often the oracle has been asked, so that a test of it cannot pass without it.
    pub(crate) static RESCUES: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}
