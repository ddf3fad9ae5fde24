//! The row-minlex form: the least string among a grid's transformations, blank first.
//!
//! The form is built a row at a time. A [`Candidate`] is a way to get the least rows so far; each
//! tries every row that may come next, and only those that tie for the least result go on.
//!
//! Two things keep the candidates few. Columns and stacks that have been blank so far stay *loose*:
//! their order is left open until a clue needs one. Equal rows of a band, and equal columns of a
//! stack, are tried once, and the candidate's weight records how many it stands for. The weights
//! of the survivors add up to the number of automorphisms.

mod solved;
mod view;

use ninefold_core::{Grid, Shape};

use self::view::{Classic, Geometry, View, size, views};
use crate::Transformation;
use crate::derive::bits;
use crate::transformation::{OPEN, can_transpose, completed};

/// A grid's canonical form, which equivalent grids share and no others do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Canonical {
    /// The least of the grid's transformations in reading order, with a blank before any digit.
    pub form: Grid,
    /// How many ways to move the cells leave the grid the same but for relabelling; at least 1.
    pub automorphisms: u64,
    /// A transformation that turns the grid into `form`.
    pub transformation: Transformation,
}

/// The row-minlex form of a puzzle or solved grid, clashing or not.
///
/// There is none above 9×9, nor for a shape whose boxes are whole rows or columns.
///
/// ```
/// # use ninefold_core::Grid;
/// let puzzle: Grid = "43..........1...".parse()?;
/// let canonical = ninefold_equiv::canonical(&puzzle).unwrap();
/// assert_eq!(canonical.form.to_string(), "...........1.2.3");
/// assert_eq!(canonical.transformation.apply(&puzzle), canonical.form);
/// # Ok::<(), ninefold_core::GridError>(())
/// ```
pub fn canonical(grid: &Grid) -> Option<Canonical> {
    let shape = grid.shape();
    let boxed = shape.box_height().min(shape.box_width()) > 1 || shape.side() == 1;
    match shape {
        Shape::CLASSIC => Some(Search::new(Classic, grid).run(grid)),
        _ => (boxed && shape.side() < 9).then(|| Search::new(shape, grid).run(grid)),
    }
}

/// A list of small numbers in one word; 15 is an open place. Candidates are copied all the time,
/// and a processor stalls when it copies an array just after a byte of it was written.
#[derive(Clone, Copy)]
struct Nibbles(u64);

impl Nibbles {
    const OPEN: Nibbles = Nibbles(u64::MAX);

    fn get(self, place: usize) -> u8 {
        (self.0 >> (4 * place) & 15) as u8
    }

    /// Fills an open place.
    fn set(&mut self, place: usize, value: u8) {
        self.0 ^= u64::from(value ^ 15) << (4 * place);
    }

    fn to_order(self) -> [u8; 9] {
        std::array::from_fn(|place| if self.get(place) == 15 { OPEN } else { self.get(place) })
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    /// Four bits for each digit: its label, or 0 if it has none yet.
    labels: u64,
    weight: u32,
    used_rows: u16,
    loose_columns: u16,
    /// The column at each place of the result. Loose ones come first in their stack.
    columns: Nibbles,
    rows: Nibbles,
    /// The place of each stack that is not loose. Loose ones come first.
    stack_places: Nibbles,
    loose_stacks: u8,
    label_count: u8,
    view: u8,
}

struct Search<G> {
    geometry: G,
    views: [View; 2],
    /// The row of the result that is being chosen.
    depth: usize,
    /// The least such row yet, four bits for each cell, and the candidates that give it.
    least: u64,
    survivors: Vec<Candidate>,
}

impl<G: Geometry> Search<G> {
    fn new(geometry: G, grid: &Grid) -> Self {
        let views = views(geometry, grid);
        Search { geometry, views, depth: 0, least: u64::MAX, survivors: Vec::with_capacity(20) }
    }

    fn run(mut self, grid: &Grid) -> Canonical {
        if self.geometry.side() > 1 && grid.is_solved() {
            self.first_rows_of_solved();
        } else {
            self.first_row();
        }
        let mut candidates = Vec::with_capacity(20);
        for depth in self.depth + 1..self.geometry.side() {
            std::mem::swap(&mut candidates, &mut self.survivors);
            self.survivors.clear();
            (self.depth, self.least) = (depth, u64::MAX);
            for candidate in &candidates {
                self.next_row(candidate, self.open_rows(candidate));
            }
        }
        self.finish(grid)
    }

    /// The candidate that has chosen nothing but its view.
    fn start(&self, view: usize) -> Candidate {
        Candidate {
            labels: 0,
            weight: 1,
            used_rows: 0,
            loose_columns: (1 << self.geometry.side()) - 1,
            columns: Nibbles::OPEN,
            rows: Nibbles::OPEN,
            stack_places: Nibbles::OPEN,
            loose_stacks: (1 << self.geometry.shape().box_height()) - 1,
            label_count: 0,
            view: view as u8,
        }
    }

    fn view_count(&self) -> usize {
        1 + usize::from(can_transpose(self.geometry.shape()))
    }

    /// A first row with no repeated digit is labelled 1, 2, 3 and so on, so its pattern alone
    /// ranks it. Only the best patterns, and rows that do repeat a digit, need trying.
    fn first_row(&mut self) {
        let (geometry, mut ranks) = (self.geometry, [[u16::MAX; 9]; 2]);
        for (view, ranks) in self.views[..self.view_count()].iter().zip(&mut ranks) {
            for (row, rank) in ranks[..geometry.side()].iter_mut().enumerate() {
                // Stacks with few clues go first, so the more there are of those, the better.
                let stacks = 0..geometry.shape().box_height();
                let merits =
                    stacks.map(|it| 4096 >> (3 * size(view.clues[row] & geometry.stack(it))));
                *rank = u16::MAX - merits.sum::<u16>();
            }
        }
        let best = ranks.as_flattened().iter().copied().min().unwrap_or(0);
        for (index, ranks) in ranks[..self.view_count()].iter().enumerate() {
            let view = &self.views[index];
            let rows = (0..geometry.side()).fold(0, |rows, row| {
                let line = &view.lines[row][..geometry.side()];
                let digits = line.iter().fold(0u32, |digits, &value| digits | 1 << (value % 32));
                let repeats = size((digits >> 1) as u16) != size(view.clues[row]);
                rows | u16::from(ranks[row] == best || repeats) << row
            });
            self.next_row(&self.start(index), rows);
        }
    }

    fn open_rows(&self, candidate: &Candidate) -> u16 {
        let rows = match self.depth % self.geometry.shape().box_height() {
            0 => (1 << self.geometry.side()) - 1,
            _ => self.geometry.band_of(candidate.rows.get(self.depth - 1).into()),
        };
        rows & !candidate.used_rows
    }

    fn next_row(&mut self, candidate: &Candidate, mut rows: u16) {
        let view = usize::from(candidate.view % 2);
        // Arranging is dear, so it waits until the rows with the most leading blanks are known.
        let (mut waiting, mut most, mut copies) = (0, 0, [0; 9]);
        while rows != 0 {
            let row = rows.trailing_zeros() as usize;
            let (twins, clues) = (self.views[view].twins[row] & rows, self.views[view].clues[row]);
            rows &= !twins;
            copies[row] = size(twins);
            if clues & candidate.loose_columns == 0 {
                self.offer(candidate, row, copies[row]);
            } else {
                let blanks = self.leading_blanks(candidate, clues);
                waiting =
                    if blanks > most { 0 } else { waiting } | u32::from(blanks >= most) << row;
                most = most.max(blanks);
            }
        }
        if self.least >> (4 * (self.geometry.side() - usize::from(most) - 1)) != 0 {
            for row in bits(waiting).map(usize::from) {
                let pending = self.views[view].clues[row] & candidate.loose_columns;
                self.arrange(candidate, row, copies[row], pending);
            }
        }
    }

    /// How many blanks a row with these clues starts with, at best.
    #[inline(always)]
    fn leading_blanks(&self, candidate: &Candidate, clues: u16) -> u8 {
        let (shape, side) = (self.geometry.shape(), self.geometry.side());
        let placed = (0..side).rev().map(|place| candidate.columns.get(place));
        let pattern = placed.fold(1u16, |pattern, column| pattern << 1 | clues >> column & 1);
        let (mut first, mut blank_stacks, mut fewest) = (pattern.trailing_zeros() as u8, 0, 64);
        let width = shape.box_width() as u8;
        for stack in 0..shape.box_height() {
            let loose = candidate.loose_columns & self.geometry.stack(stack);
            let (blanks, has_clue) = (size(loose & !clues), loose & clues != 0);
            let is_loose = candidate.loose_stacks >> stack & 1 == 1;
            let own = candidate.stack_places.get(stack) * width + blanks;
            first = first.min(if has_clue & !is_loose { own } else { 64 });
            fewest = fewest.min(if has_clue & is_loose { width - blanks } else { 64 });
            blank_stacks += u8::from(!has_clue & is_loose);
        }
        if fewest == 64 { first } else { (blank_stacks + 1) * width - fewest }
    }

    /// Places the `pending` loose columns, which hold clues of `row`, in each way that could be
    /// least: as far to the right as they go, in every order.
    fn arrange(&mut self, candidate: &Candidate, row: usize, copies: u8, pending: u16) {
        let (mut most, mut fullest) = (1, 0);
        for stack in 0..self.geometry.shape().box_height() {
            let clues =
                size(pending & self.geometry.stack(stack)) * (candidate.loose_stacks >> stack & 1);
            fullest = if clues > most { 0 } else { fullest } | u32::from(clues >= most) << stack;
            most = most.max(clues);
        }
        if fullest == 0 {
            let stack = pending.trailing_zeros() as usize / self.geometry.shape().box_width();
            return self.arrange_stack(candidate, row, copies, pending, stack);
        }
        for stack in bits(fullest).map(usize::from) {
            let mut next = *candidate;
            next.loose_stacks &= !(1 << stack);
            next.stack_places.set(stack, size(next.loose_stacks.into()));
            self.arrange_stack(&next, row, copies, pending, stack);
        }
    }

    /// Places one pending column of a stack that has its place, and goes on to the rest.
    #[inline(always)]
    fn arrange_stack(
        &mut self,
        candidate: &Candidate,
        row: usize,
        copies: u8,
        pending: u16,
        stack: usize,
    ) {
        let (geometry, width) = (self.geometry, self.geometry.shape().box_width());
        let loose = size(candidate.loose_columns & geometry.stack(stack));
        let place = usize::from(candidate.stack_places.get(stack)) * width + usize::from(loose) - 1;
        let mut columns = pending & geometry.stack(stack);
        while columns != 0 {
            let column = columns.trailing_zeros() as usize;
            let twins = self.views[usize::from(candidate.view == 0)].twins[column] & columns;
            columns &= !twins;
            let mut next = *candidate;
            next.columns.set(place, column as u8);
            next.loose_columns &= !(1 << column);
            next.weight *= u32::from(size(twins));
            match pending & !(1 << column) {
                0 => self.offer(&next, row, copies),
                pending => self.arrange(&next, row, copies, pending),
            }
        }
    }

    /// Keeps `candidate`, extended by `row`, unless a lesser row is known.
    #[inline(always)]
    fn offer(&mut self, candidate: &Candidate, row: usize, copies: u8) {
        let (side, width) = (self.geometry.side(), self.geometry.shape().box_width());
        let line = &self.views[usize::from(candidate.view % 2)].lines[row];
        let (mut labels, mut label_count) = (candidate.labels, u64::from(candidate.label_count));
        let mut key = 0;
        for stack in 0..side / width {
            for offset in 0..width {
                let shift = 4 * line[usize::from(candidate.columns.get(stack * width + offset))];
                // No branch here: whether a digit is new is close to a coin toss.
                let new = u64::from((shift != 0) & (labels >> shift & 15 == 0));
                label_count += new;
                labels |= (label_count * new) << shift;
                key = key << 4 | labels >> shift & 15;
            }
            if key > self.least >> (4 * (side - (stack + 1) * width)) {
                return;
            }
        }
        if key < self.least {
            self.least = key;
            self.survivors.clear();
        }
        let mut next = Candidate { labels, label_count: label_count as u8, ..*candidate };
        next.weight *= u32::from(copies);
        next.rows.set(self.depth, row as u8);
        next.used_rows |= 1 << row;
        self.survivors.push(next);
    }

    fn finish(self, grid: &Grid) -> Canonical {
        let (shape, side) = (self.geometry.shape(), self.geometry.side());
        let orders = |set: u16| (1..=u64::from(size(set))).product::<u64>();
        let ways = |candidate: &Candidate| {
            let loose = |stack| orders(candidate.loose_columns & self.geometry.stack(stack));
            u64::from(candidate.weight)
                * orders(candidate.loose_stacks.into())
                * (0..shape.box_height()).map(loose).product::<u64>()
        };
        let winner = &self.survivors[0];
        // A digit with no label wraps round to `OPEN`.
        let labels: [u8; 9] =
            std::array::from_fn(|at| ((winner.labels >> (4 * at + 4)) as u8 & 15).wrapping_sub(1));
        let mut transformation = Transformation {
            transposed: winner.view == 1,
            columns: completed(&winner.columns.to_order(), side, shape.box_width()),
            digits: completed(&labels, side, side),
            ..Transformation::identity(shape)
        };
        transformation.rows[..side].copy_from_slice(&winner.rows.to_order()[..side]);
        let automorphisms = self.survivors.iter().map(ways).sum();
        Canonical { form: transformation.apply(grid), automorphisms, transformation }
    }
}
