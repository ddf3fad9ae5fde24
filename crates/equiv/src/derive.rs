//! Whether a puzzle's clues can be found in some transformation of a solved grid.
//!
//! The search matches one clue at a time to a cell of the solved grid. A match ties the clue's
//! row, column and digit to the cell's, and any two of those ties fix the third. So the clues are
//! put in an order in which most of them are mere checks. The puzzle is never solved, and its
//! number of solutions does not matter.

use std::ops::ControlFlow;

use ninefold_core::{Grid, Limits, Shape, Tally};

use crate::transformation::{OPEN, Order, Transformation, can_transpose, completed};

/// The answer of [`derive()`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Derivation {
    /// This transformation of the solved grid keeps every clue of the puzzle.
    Witness(Transformation),
    /// No transformation does.
    NotDerivable,
    /// The first grid is not solved, or a search above 9×9 reached its limits.
    GaveUp,
}

/// Looks for a transformation of `solved` that agrees with every clue of `puzzle`.
///
/// Up to 9×9 the answer is always exact. The budget of guesses and the stop in `limits` apply to
/// larger grids only.
pub fn derive(solved: &Grid, puzzle: &Grid, limits: &Limits<'_>) -> Derivation {
    if solved.is_solved() { embed(solved, puzzle, limits) } else { Derivation::GaveUp }
}

/// The search of [`derive()`], in a grid that has no clash but may have blanks.
pub(crate) fn embed(solved: &Grid, puzzle: &Grid, limits: &Limits<'_>) -> Derivation {
    let shape = solved.shape();
    if puzzle.shape() != shape || puzzle.clash().is_some() {
        return Derivation::NotDerivable;
    }
    let steps = plan(puzzle);
    let mut tally = (shape.side() > 9).then(|| Tally::new(limits));
    for transposed in [false, true].into_iter().take(1 + usize::from(can_transpose(shape))) {
        let mut search = Search::new(solved, transposed, tally.as_mut());
        match search.run(&steps, Taken { digits: 1 << ABSENT, ..Taken::default() }) {
            ControlFlow::Break(Stop::Found) => {
                return Derivation::Witness(search.witness(shape, transposed));
            }
            ControlFlow::Break(Stop::GaveUp) => return Derivation::GaveUp,
            ControlFlow::Continue(()) => {}
        }
    }
    Derivation::NotDerivable
}

/// What earlier clues say about where a clue's row or column goes.
#[derive(Clone, Copy, PartialEq)]
enum Known {
    /// The line itself is tied.
    Line,
    /// This other line of its band or stack is tied.
    Neighbour(u8),
    Nothing,
}

/// A clue, and what is known when the search reaches it.
#[derive(Clone, Copy)]
struct Step {
    row: u8,
    column: u8,
    digit: u8,
    row_known: Known,
    column_known: Known,
    digit_known: bool,
}

/// What the clues so far leave open about each row, or each column.
struct Freedom {
    size: usize,
    known: [Known; Shape::MAX_SIDE],
    /// How many lines of the solved grid each line could still go to.
    choices: Order,
}

impl Freedom {
    fn new(side: usize, size: usize) -> Freedom {
        Freedom { size, known: [Known::Nothing; _], choices: [side as u8; _] }
    }

    fn tie(&mut self, line: u8) {
        let (index, size) = (usize::from(line), self.size);
        let before = self.known[index];
        if before == Known::Line {
            return;
        }
        let group = index / size * size..(index / size + 1) * size;
        let left = if before == Known::Nothing { size as u8 } else { self.choices[index] } - 1;
        for (other, (known, choices)) in self.known.iter_mut().zip(&mut self.choices).enumerate() {
            if other == index {
                (*known, *choices) = (Known::Line, 1);
            } else if group.contains(&other) && *known != Known::Line {
                (*known, *choices) = (Known::Neighbour(line), left);
            } else if *known == Known::Nothing && before == Known::Nothing {
                *choices -= size as u8;
            }
        }
    }
}

/// Orders the clues: next is always the one that should leave the fewest partial matches, and of
/// those the one that shares a line or a digit with the most others.
fn plan(puzzle: &Grid) -> Vec<Step> {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let mut clues: Vec<[usize; 3]> = (puzzle.clues())
        .map(|(cell, digit)| [shape.row(cell), shape.column(cell), digit.index()])
        .collect();
    let mut counts = [[0; Shape::MAX_SIDE]; 3];
    for clue in &clues {
        (0..3).for_each(|axis| counts[axis][clue[axis]] += 1);
    }
    let mut rows = Freedom::new(side, shape.box_height());
    let mut columns = Freedom::new(side, shape.box_width());
    let mut digits = 0u32;
    let mut steps = Vec::with_capacity(clues.len());
    while !clues.is_empty() {
        let free_digits = side - digits.count_ones() as usize;
        let cost = |&[row, column, digit]: &[usize; 3]| {
            let cells = usize::from(rows.choices[row]) * usize::from(columns.choices[column]);
            let survivors = cells * if digits >> digit & 1 == 1 { 1 } else { free_digits };
            survivors * 128 - (counts[0][row] + counts[1][column] + counts[2][digit])
        };
        let best = (0..clues.len()).min_by_key(|&index| cost(&clues[index])).unwrap_or(0);
        let [row, column, digit] = clues.swap_remove(best);
        steps.push(Step {
            row: row as u8,
            column: column as u8,
            digit: digit as u8,
            row_known: rows.known[row],
            column_known: columns.known[column],
            digit_known: digits >> digit & 1 == 1,
        });
        rows.tie(row as u8);
        columns.tie(column as u8);
        digits |= 1 << digit;
    }
    steps
}

enum Stop {
    Found,
    GaveUp,
}

/// The lines of the solved grid that are tied, and all the lines of their bands or stacks.
#[derive(Clone, Copy, Default)]
struct TakenLines {
    lines: u32,
    groups: u32,
}

#[derive(Clone, Copy, Default)]
struct Taken {
    rows: TakenLines,
    columns: TakenLines,
    digits: u32,
}

/// Tables have 32 places, so that an index taken modulo 32 needs no bounds check.
type Table<T> = [T; 32];

/// The digit of a blank cell, and the column of a digit that its row lacks.
const ABSENT: u8 = 31;

fn at<T: Copy>(table: &Table<T>, index: u8) -> T {
    table[usize::from(index % 32)]
}

/// Where the puzzle's rows, or its columns, go in the solved grid.
struct Axis {
    image: Table<u8>,
    /// For each line, the lines of its band or stack.
    group: Table<u32>,
    all: u32,
}

impl Axis {
    fn new(side: usize, size: usize) -> Axis {
        let mut group = [0; 32];
        (0..side).for_each(|line| group[line] = ((1 << size) - 1) << (line / size * size));
        Axis { image: [OPEN; 32], group, all: (1 << side) - 1 }
    }

    fn choices(&self, line: u8, known: Known, taken: TakenLines) -> u32 {
        match known {
            Known::Line => 1 << at(&self.image, line),
            Known::Neighbour(other) => at(&self.group, at(&self.image, other)) & !taken.lines,
            Known::Nothing => self.all & !taken.groups,
        }
    }

    fn tie(&mut self, line: u8, image: u8, taken: TakenLines) -> TakenLines {
        self.image[usize::from(line % 32)] = image;
        TakenLines {
            lines: taken.lines | 1 << image,
            groups: taken.groups | at(&self.group, image),
        }
    }
}

struct Search<'a, 'limits> {
    digit_at: Table<Table<u8>>,
    /// For each row and digit, the digit's column.
    column_of: Table<Table<u8>>,
    rows: Axis,
    columns: Axis,
    digits: Table<u8>,
    tally: Option<&'a mut Tally<'limits>>,
}

impl<'a, 'limits> Search<'a, 'limits> {
    fn new(solved: &Grid, transposed: bool, tally: Option<&'a mut Tally<'limits>>) -> Self {
        let (shape, side) = (solved.shape(), solved.shape().side());
        let (mut digit_at, mut column_of) = ([[ABSENT; 32]; 32], [[ABSENT; 32]; 32]);
        for (row, line) in solved.values().chunks_exact(side).enumerate() {
            for (column, value) in line.iter().enumerate().filter(|(_, value)| **value != 0) {
                let (row, column) = if transposed { (column, row) } else { (row, column) };
                digit_at[row][column] = value - 1;
                column_of[row][usize::from(value - 1)] = column as u8;
            }
        }
        let (rows, columns) =
            (Axis::new(side, shape.box_height()), Axis::new(side, shape.box_width()));
        Search { digit_at, column_of, rows, columns, digits: [OPEN; 32], tally }
    }

    fn run(&mut self, steps: &[Step], taken: Taken) -> ControlFlow<Stop> {
        let Some((step, rest)) = steps.split_first() else {
            return ControlFlow::Break(Stop::Found);
        };
        let open_columns = self.columns.choices(step.column, step.column_known, taken.columns);
        for row in bits(self.rows.choices(step.row, step.row_known, taken.rows)) {
            let mut columns = open_columns;
            if step.digit_known {
                let digit = at(&self.digits, step.digit);
                columns &= 1 << at(&self.column_of[usize::from(row % 32)], digit);
            }
            for column in bits(columns) {
                let digit = at(&self.digit_at[usize::from(row % 32)], column);
                if !step.digit_known && taken.digits >> digit & 1 == 1 {
                    continue;
                }
                if let Some(tally) = &mut self.tally {
                    tally.guess().map_break(|()| Stop::GaveUp)?;
                }
                self.digits[usize::from(step.digit % 32)] = digit;
                let taken = Taken {
                    rows: self.rows.tie(step.row, row, taken.rows),
                    columns: self.columns.tie(step.column, column, taken.columns),
                    digits: taken.digits | 1 << digit,
                };
                self.run(rest, taken)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn witness(&self, shape: Shape, transposed: bool) -> Transformation {
        let side = shape.side();
        // The search maps the puzzle's digits to the solved grid's: the wrong way round.
        let mut labels = [OPEN; Shape::MAX_SIDE];
        for (&image, digit) in self.digits.iter().zip(0..).filter(|(image, _)| **image != OPEN) {
            labels[usize::from(image)] = digit;
        }
        Transformation {
            shape,
            transposed,
            rows: completed(&self.rows.image, side, shape.box_height()),
            columns: completed(&self.columns.image, side, shape.box_width()),
            digits: completed(&labels, side, side),
        }
    }
}

/// The places of the set bits, ascending.
pub(crate) fn bits(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(lowest)
    })
}
