//! Spares the solver half of a 9×9 dig: a clue that is a single among the others can always go.

use ninefold_core::{Cell, Grid};

/// The row, column and box of each cell, a bit for each cell.
static HOUSES: [[u128; 3]; 81] = {
    let mut houses = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        houses[cell] = [
            0o777 << (9 * row),
            0o001_001_001_001_001_001_001_001_001 << column,
            0o007_007_007 << (row / 3 * 27 + column / 3 * 3),
        ];
        cell += 1;
    }
    houses
};

fn seen_from(cell: usize) -> u128 {
    HOUSES[cell][0] | HOUSES[cell][1] | HOUSES[cell][2]
}

/// The clues of each digit of a 9×9 puzzle.
pub(crate) struct Clues([u128; 9]);

impl Clues {
    pub(crate) fn of(puzzle: &Grid) -> Option<Clues> {
        let mut digits = [0; 10];
        for (cell, &value) in puzzle.as_classic()?.iter().enumerate() {
            digits[usize::from(value)] |= 1 << cell;
        }
        Some(Clues(std::array::from_fn(|digit| digits[digit + 1])))
    }

    /// Blanks `cells` for good.
    pub(crate) fn remove(&mut self, cells: &[Cell]) {
        let mask: u128 = cells.iter().map(|cell| 1 << cell.index()).sum();
        self.0.iter_mut().for_each(|clues| *clues &= !mask);
    }

    /// Whether each of `cells`, were they all blank, would be a naked or hidden single.
    pub(crate) fn imply(&self, cells: &[Cell], solution: &Grid) -> bool {
        let mut rest = Clues(self.0);
        rest.remove(cells);
        cells
            .iter()
            .all(|&cell| rest.is_single(cell.index(), solution.values()[cell.index()].into()))
    }

    fn is_single(&self, cell: usize, value: usize) -> bool {
        let mut own = self.0[value - 1];
        let mut barred = self.0.iter().fold(1 << cell, |filled, clues| filled | clues);
        while own != 0 {
            barred |= seen_from(own.trailing_zeros() as usize);
            own &= own - 1;
        }
        HOUSES[cell].iter().any(|house| house & !barred == 0)
            || self.0.iter().filter(|&clues| clues & seen_from(cell) != 0).count() == 8
    }
}
