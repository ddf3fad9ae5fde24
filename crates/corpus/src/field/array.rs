//! How an array of numbers holds its grids.

use ninefold_core::{Cell, Digit, Marks, Shape};

use super::cells;
use super::contents::{Contents, ONE_HOT, PLANES, Problem, Role, USUAL_SIDES, Wanted};
use super::symbols::BLANK;

/// How an array holds its grids: a number for each cell, or a one-hot vector.
///
/// ```
/// # use ninefold_corpus::ArrayForm;
/// let form = ArrayForm::of(&[1000, 9, 9, 10], &[], None, false)?;
/// assert_eq!((form.single, form.shape.side(), form.depth), (false, 9, 10));
/// # Ok::<(), ninefold_corpus::Problem>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArrayForm {
    /// Whether the whole array is one row. If not, its first axis counts the rows.
    pub single: bool,
    /// Whether a row is two grids: a puzzle and its solution.
    pub paired: bool,
    /// The shape of each grid.
    pub shape: Shape,
    /// The channels of a one-hot cell, or 0 for a number. The last channels are the digits; those
    /// before them, or none set, mean a blank.
    pub depth: usize,
    /// Whether there is a plane of cells for each channel, and not a vector for each cell.
    pub channels_first: bool,
}

impl ArrayForm {
    /// This many of an array's first values are enough for [`ArrayForm::of`].
    pub const SAMPLE: usize = 1 << 16;

    /// Decides by an array's axes and, where they fit several forms, by its first values in C order.
    /// `batch` says that the first axis is known to count rows.
    pub fn of(
        axes: &[usize],
        sample: &[i64],
        shape: Option<Shape>,
        batch: bool,
    ) -> Result<ArrayForm, Problem> {
        let batch = batch || axes.len() > 1 && axes[0] == 1;
        let whole = if batch { Vec::new() } else { forms(axes, shape, true) };
        let each = axes.get(1..).map(|axes| forms(axes, shape, false)).unwrap_or_default();
        let largest = sample.iter().copied().max().unwrap_or(0);
        // (9, 9, 9) is one one-hot grid or nine plain ones, and (16, 16) one grid or sixteen.
        let single = match (whole.first(), each.first()) {
            (Some(one), Some(_)) if one.depth > 0 => largest == 1,
            (Some(_), Some(row)) => {
                let from_two = !sample.contains(&0);
                largest > row.shape.side() as i64 + i64::from(from_two) || largest <= 0
            }
            (one, _) => one.is_some(),
        };
        let flaws = |form: &ArrayForm| {
            let grids = sample.chunks_exact(form.len()).take(64);
            let sound = |it| form.read(it, Role::Puzzle).grid.is_ok_and(|it| it.clash().is_none());
            grids.filter(|values| !sound(values)).count()
        };
        let mut forms = if single { whole } else { each };
        // Eighty numbers are a 9×9 grid cut short, unless they could be a 4×4 one's vectors.
        let hot = |form: &ArrayForm| largest == 1 || largest < 1 && form.len() > 96;
        forms.retain(|form| form.depth == 0 || axes.len() > 2 || hot(form));
        let best =
            if let [only] = forms[..] { Some(only) } else { forms.into_iter().min_by_key(flaws) };
        best.ok_or_else(|| {
            let side = shape.map_or(9, Shape::side);
            let axes = axes.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
            Problem::new(format!(
                "an array of shape ({axes}) holds no grid: give (N, {}), (N, {side}, {side}), \
                 or one-hot vectors of {side} or {} channels",
                side * side,
                side + 1
            ))
        })
    }

    /// The numbers in one grid.
    pub(crate) fn len(&self) -> usize {
        self.shape.cell_count() * self.depth.max(1)
    }

    /// One grid, from its numbers in C order. Several channels set in a cell are pencil marks.
    pub fn read(&self, values: &[i64], role: Role) -> Contents {
        let (shape, depth) = (self.shape, self.depth);
        if depth == 0 || values.len() != self.len() {
            return cells::numbers(values, Wanted { shape: Some(shape), role });
        }
        if let Some(at) = values.iter().position(|value| !matches!(*value, 0 | 1 | BLANK)) {
            let cell = if self.channels_first { at % shape.cell_count() } else { at / depth };
            return Contents::refused(format!("cell {} is not one-hot", cell + 1));
        }
        let (by_cell, by_channel) =
            if self.channels_first { (1, shape.cell_count()) } else { (depth, 1) };
        let marks = Marks::from_fn(shape, |cell| {
            let channel = |digit: &Digit| depth - shape.side() + digit.index();
            shape
                .digits()
                .filter(|it| values[cell.index() * by_cell + channel(it) * by_channel] == 1)
                .collect()
        });
        if shape.cells().any(|cell| marks.get(cell).len() > 1) {
            return Contents::of_marks(Ok(marks));
        }
        let digit = |cell: Cell| marks.get(cell).first().map_or(0, Digit::get);
        let grid = cells::grid(shape, &shape.cells().map(digit).collect::<Vec<_>>());
        Contents::encoded(grid, Some(if self.channels_first { PLANES } else { ONE_HOT }))
    }

    /// A floating-point value as a number for [`ArrayForm::read`]: NaN is a blank, and a fraction
    /// fits no grid.
    pub fn whole(value: f64) -> i64 {
        match value {
            _ if value.is_nan() => BLANK,
            _ if value.fract() == 0.0 && value.abs() < 1e18 => value as i64,
            _ => i64::MAX,
        }
    }
}

/// The ways in which these axes can be one row, channels last first.
fn forms(axes: &[usize], asked: Option<Shape>, single: bool) -> Vec<ArrayForm> {
    let axes: Vec<usize> = axes.iter().copied().filter(|&axis| axis != 1).collect();
    let paired = !single && axes.first() == Some(&2);
    let axes = &axes[usize::from(paired)..];
    let usual = USUAL_SIDES.into_iter().filter(|_| asked.is_none()).filter_map(Shape::of_side);
    let mut found = Vec::new();
    for shape in asked.into_iter().chain(usual) {
        let (side, cells) = (shape.side(), shape.cell_count());
        let is_grid = |axes: &[usize]| axes == [cells] || axes == [side, side];
        let has_depth = |depth: usize| (side..side + 3).contains(&depth);
        let mut add = |depth, channels_first| {
            found.push(ArrayForm { single, paired, shape, depth, channels_first });
        };
        match *axes {
            _ if is_grid(axes) => add(0, false),
            [count] if count % cells == 0 && has_depth(count / cells) => add(count / cells, false),
            [first, .., last] => {
                if has_depth(last) && is_grid(&axes[..axes.len() - 1]) {
                    add(last, false);
                }
                if has_depth(first) && is_grid(&axes[1..]) {
                    add(first, true);
                }
            }
            _ => {}
        }
    }
    found
}
