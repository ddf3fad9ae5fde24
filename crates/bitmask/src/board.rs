//! What the search needs from a position.

use ninefold_core::{Cell, DigitSet, Grid, Shape};

/// The candidates of every cell. A cell is *open* while it has several.
///
/// The queries hold only after [`propagate`](Board::propagate) has returned true.
pub(crate) trait Board: Clone {
    /// After this many dead ends without a solution, the search turns to clause learning. They take
    /// about as long as setting that up.
    const PATIENCE: u32;

    fn shape(&self) -> Shape;

    /// Draws every conclusion that the board's rules allow. Returns false on a contradiction.
    /// If it returns true and no cell is open, the board is a solution.
    fn propagate(&mut self) -> bool;

    fn candidates(&self, cell: Cell) -> DigitSet;

    /// Leaves an open cell only the candidates in `digits`.
    fn restrict(&mut self, cell: Cell, digits: DigitSet);

    /// The open cell that promises the smallest search.
    fn best_open(&self) -> Option<Cell>;

    /// The first open cell in reading order.
    fn first_open(&self) -> Option<Cell>;

    /// The digits of a board with no open cell.
    fn grid(&self) -> Grid {
        let mut grid = Grid::empty(self.shape());
        self.shape().cells().for_each(|cell| grid.set(cell, self.candidates(cell).first()));
        grid
    }

    /// Splits the board in two on a cell's lowest candidate: this one loses it, and the one
    /// returned has nothing else there.
    fn split(&mut self, cell: Cell) -> Self {
        let digits = self.candidates(cell);
        let lowest: DigitSet = digits.iter().take(1).collect();
        let mut trial = self.clone();
        trial.restrict(cell, lowest);
        self.restrict(cell, digits - lowest);
        trial
    }

    /// Whether every digit of `solution` is still a candidate.
    fn allows(&self, solution: &Grid) -> bool {
        solution.clues().all(|(cell, digit)| self.candidates(cell).contains(digit))
    }
}
