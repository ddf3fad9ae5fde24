//! Clause learning, for the positions where backtracking flounders.
//!
//! Backtracking refutes the same small contradiction again under every unrelated guess. A SAT
//! solver learns it once, which rescues sparse unsolvable puzzles and large grids alike.

use std::ops::ControlFlow;

use ninefold_core::{Cell, Digit, Grid, House, HouseKind, Shape, Tally};

use crate::board::Board;
use crate::sat::{Literal, Sat};

/// The open part of a board, as clauses.
pub(crate) struct Oracle<B> {
    sat: Sat,
    root: B,
    /// For each cell that is open at the root, its candidates and their variables.
    choices: Vec<Vec<(Digit, Literal)>>,
}

impl<B: Board> Oracle<B> {
    /// The oracle for a propagated board, and for any board derived from it.
    pub(crate) fn new(root: &B) -> Self {
        let mut sat = Sat::default();
        let shape = root.shape();
        let mut choices = vec![Vec::new(); shape.cell_count()];
        for cell in shape.cells().filter(|&cell| root.candidates(cell).len() > 1) {
            for digit in root.candidates(cell).iter() {
                choices[cell.index()].push((digit, sat.new_variable()));
            }
        }
        for cell in &choices {
            exactly_one(&mut sat, &cell.iter().map(|&(_, literal)| literal).collect::<Vec<_>>());
        }
        for digit in shape.digits() {
            let place = |cell: Cell| choices[cell.index()].iter().find(|choice| choice.0 == digit);
            for kind in [HouseKind::Row, HouseKind::Column] {
                once_in_each_house(&mut sat, shape, kind, |cell| Some(place(cell)?.1));
            }
        }
        Oracle { sat, root: root.clone(), choices }
    }

    fn literals(&self) -> impl Iterator<Item = (Cell, Digit, Literal)> {
        let cells = self.root.shape().cells().zip(&self.choices);
        cells.flat_map(|(cell, own)| own.iter().map(move |&(digit, lit)| (cell, digit, lit)))
    }

    /// Rules a solution out of later answers.
    pub(crate) fn forbid(&mut self, solution: &Grid) {
        let held = self.literals().filter(|&(cell, digit, _)| solution.get(cell) == Some(digit));
        let another: Vec<Literal> = held.map(|(_, _, literal)| !literal).collect();
        self.sat.at_least_one(&another);
    }

    /// A solution of `board`, if it has one. Each conflict counts as a guess.
    pub(crate) fn solve(
        &mut self,
        board: &B,
        tally: &mut Tally<'_>,
    ) -> ControlFlow<(), Option<Grid>> {
        let assumed: Vec<Literal> = (self.literals())
            .filter_map(|(cell, digit, literal)| match board.candidates(cell).single() {
                Some(only) => (only == digit).then_some(literal),
                None => (!board.candidates(cell).contains(digit)).then_some(!literal),
            })
            .collect();
        ControlFlow::Continue(self.sat.solve(&assumed, tally)?.then(|| self.model()))
    }

    fn model(&self) -> Grid {
        let mut grid = Grid::empty(self.root.shape());
        for cell in self.root.shape().cells() {
            grid.set(cell, self.root.candidates(cell).single());
        }
        for (cell, digit, literal) in self.literals() {
            if self.sat.holds(literal) {
                grid.set(cell, Some(digit));
            }
        }
        grid
    }
}

/// Says that a digit, whose variable in a cell is `place`, goes once in each line of a kind and
/// once in each box.
///
/// It says so by way of a variable for each segment where a line meets a box. That takes fewer
/// clauses than pairing all the cells, and lets unit propagation find locked candidates.
fn once_in_each_house(
    sat: &mut Sat,
    shape: Shape,
    kind: HouseKind,
    place: impl Fn(Cell) -> Option<Literal>,
) {
    let length = if kind == HouseKind::Row { shape.box_width() } else { shape.box_height() };
    let mut boxes = vec![Vec::new(); shape.side()];
    for line in 0..shape.side() {
        let cells: Vec<Cell> = shape.cells_of(House::new(kind, line)).collect();
        let mut segments = Vec::new();
        for cells in cells.chunks(length) {
            let mut places: Vec<Literal> = cells.iter().filter_map(|&cell| place(cell)).collect();
            let segment = match places[..] {
                [] => continue,
                [only] => only,
                _ => {
                    let segment = sat.new_variable();
                    places.push(!segment);
                    exactly_one(sat, &places);
                    segment
                }
            };
            segments.push(segment);
            boxes[shape.house(HouseKind::Box, cells[0]).index()].push(segment);
        }
        exactly_one(sat, &segments);
    }
    boxes.iter().for_each(|segments| exactly_one(sat, segments));
}

/// No literals stand for a cell or digit that is already settled, and add nothing.
fn exactly_one(sat: &mut Sat, literals: &[Literal]) {
    if !literals.is_empty() {
        sat.exactly_one(literals);
    }
}
