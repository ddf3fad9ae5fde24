//! The rescue of a search that flounders.

use ninefold_core::{Cell, Digit, End, Grid, Limits, Rng, Shape, Solver, Verdict};
use ninefold_dlx::Dlx;

use crate::Bitmask;
use crate::search::RESCUES;

/// A puzzle with a few solutions, and as few clues as some hundred guesses allow.
fn sparse(shape: Shape, rng: &mut Rng) -> Grid {
    let (mut seed, mut cells) = (Grid::empty(shape), shape.cells().collect::<Vec<Cell>>());
    rng.shuffle(&mut cells);
    shape
        .digits()
        .zip(&cells)
        .take(shape.side() / 2)
        .for_each(|(it, &cell)| seed.set(cell, Some(it)));
    let full = Bitmask.solve(&seed, &Limits::FIRST).solution().unwrap().clone();
    let few = Limits::solutions(30).with_max_guesses(250);
    cells.into_iter().fold(full, |puzzle, cell| {
        let mut smaller = puzzle.clone();
        smaller.set(cell, None);
        if Bitmask.solve(&smaller, &few).end() == End::Complete { smaller } else { puzzle }
    })
}

#[test]
fn clause_learning_counts_as_dancing_links_does() {
    let (mut rng, all) = (Rng::new(4), Limits::solutions(u64::MAX));
    // In order; then for one solution, for two, and for all.
    let mut rescues = [0; 4];
    for side in [12, 12, 12, 16] {
        let puzzle = sparse(Shape::of_side(side).unwrap(), &mut rng);
        let (mut expected, mut in_order) = (Vec::new(), Vec::new());
        Dlx.visit(&puzzle, &all, &mut |grid| expected.push(grid.clone()));
        expected.sort();
        RESCUES.set(0);
        Bitmask.visit_in_order(&puzzle, &all, &mut |grid| in_order.push(grid.clone()));
        assert_eq!(in_order, expected, "{puzzle}");
        rescues[0] += RESCUES.take();
        for (max, rescues) in [1, 2, 100].into_iter().zip(&mut rescues[1..]) {
            let outcome = Bitmask.solve(&puzzle, &Limits::solutions(max));
            assert_eq!(outcome.count(), max.min(expected.len() as u64), "{puzzle}");
            assert!(expected.contains(outcome.solution().unwrap()), "{puzzle}");
            assert!(outcome.count() == max || outcome.end() == End::Complete, "{puzzle}");
            *rescues += RESCUES.take();
        }
    }
    assert!(!rescues.contains(&0), "plain search did all the work: {rescues:?}");
}

/// A 16×16 grid in which five digits must fit in four cells, in some disguise.
fn crowded(rng: &mut Rng) -> Grid {
    let rows = ".5...2..4.13........3541.2......2134....5.......";
    let plain: Grid = format!("{rows:.<256}").parse().unwrap();
    let (shape, transposed, shift) = (plain.shape(), rng.below(2) == 1, 4 * rng.below(4));
    let (mut puzzle, mut labels) = (Grid::empty(shape), shape.digits().collect::<Vec<Digit>>());
    rng.shuffle(&mut labels);
    for (cell, digit) in plain.clues() {
        let (row, column) = (shape.row(cell) + shift, (shape.column(cell) + shift) % 16);
        let cell = if transposed { shape.cell(column, row) } else { shape.cell(row, column) };
        puzzle.set(cell, Some(labels[digit.index()]));
    }
    puzzle
}

#[test]
fn too_many_digits_for_their_cells_are_refuted_by_counting() {
    let rng = &mut Rng::new(5);
    for puzzle in (0..12).map(|_| crowded(rng)) {
        let outcome = Bitmask.solve(&puzzle, &Limits::UNIQUE);
        assert_eq!(outcome.verdict(), Verdict::None, "{puzzle}");
        assert!(outcome.guesses() < Some(1000), "{puzzle}: {outcome:?}");
    }
}
