//! The solutions that keep to pencil marks.

use ninefold_core::{Cell, Digit, DigitSet, End, Grid, Limits, Marks, Outcome};

/// Finds the grids that have one of its marks in each cell, as a Sukaku asks. It is a plain search,
/// which places singles and guesses in a cell that has the fewest marks.
///
/// ```
/// # use ninefold::{Limits, Marks, solve::solve_marks};
/// let marks: Marks = "1 23 23 4  34 34 1 2  24 3 24 1  24 1 24 3".parse()?;
/// let outcome = solve_marks(&marks, &Limits::solutions(2));
/// assert_eq!(outcome.solution().unwrap().to_string(), "1234341223414123");
/// # Ok::<(), ninefold::MarksError>(())
/// ```
pub fn solve_marks(marks: &Marks, limits: &Limits<'_>) -> Outcome {
    let shape = marks.shape();
    let mut search = Search {
        houses: shape.houses().map(|house| shape.cells_of(house).collect()).collect(),
        limits,
        guesses: 0,
        count: 0,
        first: None,
    };
    let end =
        search.run(shape.cells().map(|cell| marks.get(cell).bits()).collect(), shape.all_digits());
    let solution = search.first.map(|cells| {
        let mut grid = Grid::empty(shape);
        shape
            .cells()
            .for_each(|cell| grid.set(cell, DigitSet::from_bits(cells[cell.index()]).single()));
        grid
    });
    Outcome::new(end, search.count, solution)
}

struct Search<'a> {
    houses: Vec<Vec<Cell>>,
    limits: &'a Limits<'a>,
    guesses: u64,
    count: u64,
    first: Option<Vec<u32>>,
}

impl Search<'_> {
    fn run(&mut self, mut cells: Vec<u32>, all: DigitSet) -> End {
        if !self.place_singles(&mut cells, all.bits()) {
            return End::Complete;
        }
        let open = (0..cells.len()).filter(|&at| !cells[at].is_power_of_two());
        let Some(at) = open.min_by_key(|&at| cells[at].count_ones()) else {
            self.count += 1;
            self.first.get_or_insert(cells);
            return if self.count < self.limits.max_solutions() {
                End::Complete
            } else {
                End::LimitReached
            };
        };
        let guess = |digit: Digit| {
            self.guesses += 1;
            if self.guesses > self.limits.max_guesses() || self.limits.stopped() {
                return End::GaveUp;
            }
            let mut cells = cells.clone();
            cells[at] = DigitSet::only(digit).bits();
            self.run(cells, all)
        };
        DigitSet::from_bits(cells[at])
            .iter()
            .map(guess)
            .find(|&end| end != End::Complete)
            .unwrap_or(End::Complete)
    }

    /// Returns whether each house still has room for each digit.
    fn place_singles(&self, cells: &mut [u32], all: u32) -> bool {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for house in &self.houses {
                let (mut placed, mut once, mut twice) = (0, 0, 0);
                for marks in house.iter().map(|cell| cells[cell.index()]) {
                    let lone = if marks.is_power_of_two() { marks } else { 0 };
                    if marks == 0 || placed & lone != 0 {
                        return false;
                    }
                    (placed, twice, once) = (placed | lone, twice | once & marks, once | marks);
                }
                if once != all {
                    return false;
                }
                for cell in house {
                    let marks = &mut cells[cell.index()];
                    let left = match *marks & !twice {
                        _ if marks.is_power_of_two() => continue,
                        0 => *marks & !placed,
                        hidden if hidden.is_power_of_two() => hidden,
                        _ => return false,
                    };
                    changed |= std::mem::replace(marks, left) != left;
                }
            }
        }
        true
    }
}
