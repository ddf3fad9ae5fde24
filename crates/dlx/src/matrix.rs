//! The exact-cover matrix of a puzzle.

use dancing_links::ExactCover;
use ninefold_core::{Cell, Digit, Grid, HouseKind, Limits, Shape};

use crate::watch::{Constraint, Watch};

/// A row: a digit in a cell.
#[derive(Debug)]
pub(crate) struct Candidate {
    pub(crate) cell: Cell,
    pub(crate) digit: Digit,
    meets: [Constraint; 4],
}

/// The rows and columns that the givens leave open. The crate tests every row against every
/// column, so a small matrix matters.
pub(crate) struct Matrix<'a> {
    candidates: Vec<Candidate>,
    constraints: Vec<Constraint>,
    watch: Watch<'a>,
}

/// The four columns that a digit in a cell meets: its cell holds a digit, and each of its houses
/// holds this one. Each kind has a range of its own.
fn constraints(shape: Shape, cell: Cell, digit: Digit) -> [Constraint; 4] {
    let [row, column, in_box] =
        HouseKind::ALL.map(|kind| shape.house(kind, cell).index() * shape.side() + digit.index());
    let within = [cell.index(), row, column, in_box];
    std::array::from_fn(|kind| (kind * shape.cell_count() + within[kind]) as Constraint)
}

impl<'a> Matrix<'a> {
    /// The matrix of a puzzle whose givens do not clash.
    pub(crate) fn new(puzzle: &Grid, limits: Limits<'a>) -> Matrix<'a> {
        let shape = puzzle.shape();
        let mut met = vec![false; 4 * shape.cell_count()];
        for constraint in puzzle.clues().flat_map(|(cell, digit)| constraints(shape, cell, digit)) {
            met[usize::from(constraint)] = true;
        }
        let is_open = |constraint: &Constraint| !met[usize::from(*constraint)];
        let candidates = (shape.cells())
            .flat_map(|cell| shape.digits().map(move |digit| (cell, digit)))
            .map(|(cell, digit)| Candidate { cell, digit, meets: constraints(shape, cell, digit) })
            .filter(|candidate| candidate.meets.iter().all(is_open))
            .collect();
        let constraints = (0..met.len() as Constraint).filter(is_open).collect();
        Matrix { candidates, constraints, watch: Watch::new(limits, shape) }
    }

    /// Whether a limit has cut the search short. Any cover found after that is false.
    pub(crate) fn interrupted(&self) -> bool {
        self.watch.interrupted()
    }
}

impl ExactCover for Matrix<'_> {
    type Possibility = Candidate;
    type Constraint = Constraint;

    fn satisfies(&self, candidate: &Candidate, constraint: &Constraint) -> bool {
        candidate.meets.contains(constraint)
    }

    fn is_optional(&self, constraint: &Constraint) -> bool {
        self.watch.should_end(*constraint)
    }

    fn possibilities(&self) -> &[Candidate] {
        &self.candidates
    }

    fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }
}
