//! A puzzle part-way through.

use ninefold_core::{Cell, DigitSet, Grid, Shape};

use crate::{Candidate, Step};

/// A grid with pencil marks.
///
/// It parses from, and displays as, a drawn grid of candidates; [`to_marks`](Self::to_marks) is
/// the one-line form. Methods that take a cell panic if it is outside the grid.
///
/// ```
/// use ninefold_human::{Position, RateOptions};
///
/// let mut position = Position::new(&"1..4..1..3..4..3".parse()?);
/// let step = position.next_step(&RateOptions::default()).unwrap();
/// assert_eq!(position.describe(&step).look, "Look at 3 in box 1.");
/// position.apply(&step);
/// # Ok::<(), ninefold_core::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    givens: Grid,
    grid: Grid,
    candidates: Vec<DigitSet>,
}

impl Position {
    /// The start of a puzzle, with every candidate that the givens allow.
    pub fn new(puzzle: &Grid) -> Position {
        let shape = puzzle.shape();
        let mut position = Position {
            givens: puzzle.clone(),
            grid: puzzle.clone(),
            candidates: vec![shape.all_digits(); shape.cell_count()],
        };
        puzzle.clues().for_each(|(cell, digit)| position.place(Candidate { cell, digit }));
        position
    }

    /// This position as a stage of `puzzle`: its clues are the givens, and are filled in if they
    /// are missing. `None` if the shape differs, or another digit stands in a clue's cell.
    pub fn within(mut self, puzzle: &Grid) -> Option<Position> {
        if puzzle.shape() != self.shape() {
            return None;
        }
        for (cell, digit) in puzzle.clues() {
            if self.grid.get(cell).is_some_and(|own| own != digit) {
                return None;
            }
            self.place(Candidate { cell, digit });
        }
        Some(Position { givens: puzzle.clone(), ..self })
    }

    /// The shape of the grid.
    pub fn shape(&self) -> Shape {
        self.grid.shape()
    }

    /// The digits that the puzzle began with.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The givens and every digit placed since.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A cell's pencil marks. A filled cell has none.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.candidates[cell.index()]
    }

    /// Keeps only those of a cell's marks that are in `digits`.
    pub fn restrict(&mut self, cell: Cell, digits: DigitSet) {
        self.candidates[cell.index()] &= digits;
    }

    /// Rubs out a mark.
    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.candidates[cell.index()].remove(digit);
    }

    /// Fills a cell, rightly or not, and rubs the digit out of its peers.
    ///
    /// # Panics
    /// If the digit is too large for the grid.
    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.grid.set(cell, Some(digit));
        self.restrict(cell, DigitSet::EMPTY);
        self.shape().peers(cell).for_each(|cell| self.remove(Candidate { cell, digit }));
    }

    /// Makes a step's eliminations and placements.
    pub fn apply(&mut self, step: &Step) {
        step.eliminations.iter().for_each(|&candidate| self.remove(candidate));
        step.placements.iter().for_each(|&candidate| self.place(candidate));
    }

    /// Every digit that is not marked in each cell.
    pub(crate) fn unmarked(&self) -> impl Iterator<Item = Candidate> {
        self.shape().cells().flat_map(|cell| {
            let digits = self.shape().all_digits() - self.candidates(cell);
            digits.iter().map(move |digit| Candidate { cell, digit })
        })
    }
}
