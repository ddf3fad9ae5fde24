//! Clause learning, for the positions where backtracking flounders.
//!
//! Backtracking refutes the same small contradiction again under every unrelated guess. A SAT
//! solver learns it once, which rescues sparse unsolvable puzzles and large grids alike.

use std::ops::ControlFlow;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};
use ninefold_core::{Cell, Digit, Grid, Limits, Shape, Tally};

use crate::board::Board;

/// The open part of a board, as clauses.
pub(crate) struct Oracle<'a, B> {
    sat: batsat::Solver<Budget<'a>>,
    root: B,
    /// For each cell that is open at the root, its candidates and their variables.
    choices: Vec<Vec<(Digit, Lit)>>,
}

impl<'a, B: Board> Oracle<'a, B> {
    /// The oracle for a propagated board, and for any board derived from it.
    pub(crate) fn new(root: &B, limits: Limits<'a>) -> Self {
        let budget = Budget { limits, conflicts: 0, allowed: 0, stopped: false };
        let mut sat = batsat::Solver::new(SolverOpts::default(), budget);
        let shape = root.shape();
        let mut choices = vec![Vec::new(); shape.cell_count()];
        for cell in shape.cells().filter(|&cell| root.candidates(cell).len() > 1) {
            for digit in root.candidates(cell).iter() {
                choices[cell.index()].push((digit, Lit::new(sat.new_var_default(), true)));
            }
        }
        for cell in &choices {
            exactly_one(&mut sat, &cell.iter().map(|&(_, literal)| literal).collect::<Vec<_>>());
        }
        for house in shape.houses() {
            let mut places = [const { Vec::new() }; Shape::MAX_SIDE];
            for &(digit, literal) in shape.cells_of(house).flat_map(|cell| &choices[cell.index()]) {
                places[digit.index()].push(literal);
            }
            places.iter().for_each(|places| exactly_one(&mut sat, places));
        }
        Oracle { sat, root: root.clone(), choices }
    }

    fn literals(&self) -> impl Iterator<Item = (Cell, Digit, Lit)> {
        let cells = self.root.shape().cells().zip(&self.choices);
        cells.flat_map(|(cell, own)| own.iter().map(move |&(digit, lit)| (cell, digit, lit)))
    }

    /// Rules a solution out of later answers.
    pub(crate) fn forbid(&mut self, solution: &Grid) {
        let held = self.literals().filter(|&(cell, digit, _)| solution.get(cell) == Some(digit));
        let mut clause = held.map(|(_, _, literal)| !literal).collect();
        self.sat.add_clause_reuse(&mut clause);
    }

    /// A solution of `board`, if it has one. Each conflict counts as a guess.
    pub(crate) fn solve(
        &mut self,
        board: &B,
        tally: &mut Tally<'_>,
    ) -> ControlFlow<(), Option<Grid>> {
        let assumed: Vec<Lit> = (self.literals())
            .filter_map(|(cell, digit, literal)| match board.candidates(cell).single() {
                Some(only) => (only == digit).then_some(literal),
                None => (!board.candidates(cell).contains(digit)).then_some(!literal),
            })
            .collect();
        let budget = self.sat.cb_mut();
        (budget.conflicts, budget.allowed) = (0, tally.limits().max_guesses() - tally.guesses());
        let answer = self.sat.solve_limited(&assumed);
        (0..self.sat.cb().conflicts).try_for_each(|_| tally.guess())?;
        if answer == lbool::UNDEF {
            return tally.give_up();
        }
        ControlFlow::Continue((answer == lbool::TRUE).then(|| self.model()))
    }

    fn model(&self) -> Grid {
        let mut grid = Grid::empty(self.root.shape());
        for cell in self.root.shape().cells() {
            grid.set(cell, self.root.candidates(cell).single());
        }
        for (cell, digit, literal) in self.literals() {
            if self.sat.value_lit(literal) == lbool::TRUE {
                grid.set(cell, Some(digit));
            }
        }
        grid
    }
}

/// No literals stand for a cell or digit that is already settled, and add nothing.
fn exactly_one(sat: &mut impl SolverInterface, literals: &[Lit]) {
    let mut clause = literals.to_vec();
    if !clause.is_empty() {
        sat.add_clause_reuse(&mut clause);
    }
    for (at, &first) in literals.iter().enumerate() {
        for &second in &literals[..at] {
            clause.clear();
            clause.extend([!first, !second]);
            sat.add_clause_reuse(&mut clause);
        }
    }
}

/// Carries the search's limits into the SAT solver.
struct Budget<'a> {
    limits: Limits<'a>,
    conflicts: u64,
    allowed: u64,
    stopped: bool,
}

impl Callbacks for Budget<'_> {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.conflicts += 1;
        self.stopped |= self.limits.stopped();
    }

    fn stop(&self) -> bool {
        self.stopped || self.conflicts > self.allowed
    }
}
