//! The searches against a reference that tries every transformation.

use ninefold_core::{Grid, Limits, Rng, Shape};
use ninefold_equiv::{
    Derivation, Equivalence, Transformation, canonical, derive, equivalence, fingerprint,
};

use crate::common::{dug, solved};

fn shape(height: usize, width: usize) -> Shape {
    Shape::new(height, width).unwrap()
}

/// Every order of `side` lines that keeps groups of `size` together.
fn orders(side: usize, size: usize) -> Vec<Vec<usize>> {
    (0..side).fold(vec![vec![]], |orders, place| {
        let longer = orders.iter().flat_map(|order: &Vec<usize>| {
            let fits = move |line: &usize| {
                !order.contains(line)
                    && (place % size == 0 || order[place - 1] / size == line / size)
            };
            (0..side).filter(fits).map(move |line| [&order[..], &[line]].concat())
        });
        longer.collect()
    })
}

/// Shows `visit` the grid's values under every movement of its cells.
fn movements(grid: &Grid, mut visit: impl FnMut(&[u8])) {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let square = shape.box_height() == shape.box_width() && side > 1;
    let (column_orders, mut moved) = (orders(side, shape.box_width()), Vec::new());
    for (down, across) in [(side, 1), (1, side)].into_iter().take(1 + usize::from(square)) {
        for rows in orders(side, shape.box_height()) {
            for columns in &column_orders {
                moved.clear();
                for row in &rows {
                    moved.extend(columns.iter().map(|it| grid.values()[row * down + it * across]));
                }
                visit(&moved);
            }
        }
    }
}

/// Digits renamed in the order in which they first appear.
fn relabelled(values: impl Iterator<Item = u8>) -> impl Iterator<Item = u8> {
    let (mut labels, mut count) = ([0; 26], 0);
    values.map(usize::from).map(move |value| {
        if value != 0 && labels[value] == 0 {
            count += 1;
            labels[value] = count;
        }
        labels[value]
    })
}

fn assert_matches_reference(grid: &Grid) {
    let (mut least, mut count) = (vec![u8::MAX], 0);
    movements(grid, |moved| match relabelled(moved.iter().copied()).cmp(least.iter().copied()) {
        std::cmp::Ordering::Less => {
            (least, count) = (relabelled(moved.iter().copied()).collect(), 1)
        }
        std::cmp::Ordering::Equal => count += 1,
        std::cmp::Ordering::Greater => {}
    });
    let found = canonical(grid).unwrap();
    assert_eq!((found.form.values(), found.automorphisms), (&least[..], count), "{grid}");
    assert_eq!(found.transformation.apply(grid), found.form);
}

/// Any digits anywhere, so that clashes and equal lines are common.
fn scribble(shape: Shape, rng: &mut Rng) -> Grid {
    let digits = 1 + rng.below(shape.side());
    let values: Vec<u8> = shape.cells().map(|_| 1 + rng.below(digits) as u8).collect();
    dug(&Grid::from_values(shape, &values).unwrap(), rng.below(values.len() + 1), rng)
}

#[test]
fn canonical_forms_match_the_reference() {
    let rng = &mut Rng::new(1);
    for (height, width, cases) in [(1, 1, 4), (2, 2, 400), (2, 3, 40), (3, 2, 20), (2, 4, 1)] {
        let shape = shape(height, width);
        for _ in 0..cases {
            let grid = solved(shape, rng);
            assert_matches_reference(&dug(&grid, rng.below(shape.cell_count() + 1), rng));
            assert_matches_reference(&scribble(shape, rng));
            assert_matches_reference(&grid);
        }
    }
}

#[test]
fn a_solved_classic_grid_matches_the_reference() {
    assert_matches_reference(&solved(Shape::CLASSIC, &mut Rng::new(2)));
}

#[test]
fn highly_symmetric_grids_count_all_their_automorphisms() {
    let count = |value: fn(usize, usize) -> usize| {
        let values = std::array::from_fn(|at| value(at / 9, at % 9) as u8);
        canonical(&Grid::from_classic(values).unwrap()).unwrap().automorphisms
    };
    assert_eq!(count(|_, _| 0), 3_359_232);
    assert_eq!(count(|_, _| 1), 3_359_232);
    assert_eq!(count(|row, _| row + 1), 1296 * 1296);
    assert_eq!(count(|row, column| if row == column { row + 1 } else { 0 }), 2 * 1296);
    assert_eq!(count(|row, column| usize::from(row + column == 0)), 3_359_232 / 81);
}

#[test]
fn no_transformation_changes_a_form_or_a_fingerprint() {
    let rng = &mut Rng::new(3);
    for shape in [shape(2, 2), shape(2, 3), Shape::CLASSIC, shape(3, 4), shape(4, 4), shape(5, 5)] {
        let grid = solved(shape, rng);
        for clues in (0..=shape.cell_count()).rev().step_by(shape.side().div_ceil(9).pow(3)) {
            for a in [dug(&grid, clues, rng), scribble(shape, rng)] {
                let b = Transformation::random(shape, rng).apply(&a);
                assert_eq!(fingerprint(&a), fingerprint(&b), "{a}");
                let [first, second] =
                    [&a, &b].map(|it| canonical(it).map(|it| (it.form, it.automorphisms)));
                assert_eq!(first.is_some(), shape.side() <= 9);
                assert_eq!(first, second, "{a}");
            }
        }
    }
}

#[test]
fn equivalence_gives_a_transformation_that_works() {
    let rng = &mut Rng::new(4);
    for shape in [shape(2, 3), Shape::CLASSIC, shape(3, 4), shape(4, 4)] {
        let grid = solved(shape, rng);
        for clues in [2, 3, 4].map(|quarters| shape.cell_count() * quarters / 4) {
            let a = dug(&grid, clues, rng);
            let b = Transformation::random(shape, rng).apply(&a);
            let Equivalence::Equivalent(found) = equivalence(&a, &b) else { panic!("{a} {b}") };
            assert_eq!(found.apply(&a), b);
            assert_eq!(equivalence(&a, &dug(&b, clues - 1, rng)), Equivalence::Different);
        }
    }
}

#[test]
fn fingerprints_tell_unrelated_grids_apart() {
    let rng = &mut Rng::new(5);
    let grids: Vec<Grid> = (0..100).map(|_| solved(Shape::CLASSIC, rng)).collect();
    for clues in [17, 35, 60, 80, 81] {
        let prints = grids.iter().map(|grid| fingerprint(&dug(grid, clues, rng)));
        assert_eq!(prints.collect::<std::collections::HashSet<_>>().len(), 100, "{clues} clues");
    }
}

#[test]
fn transformations_compose_invert_and_keep_grids_solved() {
    let rng = &mut Rng::new(6);
    for shape in [shape(1, 1), shape(1, 5), shape(2, 3), Shape::CLASSIC, shape(5, 5)] {
        let grid = solved(shape, rng);
        for _ in 0..20 {
            let [first, second] = [(); 2].map(|()| Transformation::random(shape, rng));
            assert!(first.apply(&grid).is_solved());
            assert_eq!(first.then(&second).apply(&grid), second.apply(&first.apply(&grid)));
            assert_eq!(first.then(&first.inverse()), Transformation::identity(shape));
        }
    }
}

#[test]
fn derivation_matches_the_reference() {
    let (rng, mut answers) = (&mut Rng::new(7), [0; 2]);
    for shape in [shape(2, 2), shape(2, 3), shape(3, 2)] {
        for _ in 0..60 {
            let grid = solved(shape, rng);
            let puzzle = dug(&solved(shape, rng), rng.below(17), rng);
            let wanted: Vec<u8> = relabelled(puzzle.clues().map(|(_, it)| it.get())).collect();
            let mut expected = false;
            movements(&grid, |moved| {
                let under_clues = puzzle.clues().map(|(cell, _)| moved[cell.index()]);
                expected |= relabelled(under_clues).eq(wanted.iter().copied());
            });
            match derive(&grid, &puzzle, &Limits::FIRST) {
                Derivation::Witness(found) => assert!(found.apply(&grid).solves(&puzzle)),
                other => assert_eq!((other, expected), (Derivation::NotDerivable, false)),
            }
            answers[usize::from(expected)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 10), "{answers:?}");
}

#[test]
fn a_disguised_puzzle_is_derived_at_any_number_of_clues() {
    let rng = &mut Rng::new(8);
    let grid = solved(Shape::CLASSIC, rng);
    for clues in 0..=81 {
        let puzzle = Transformation::random(Shape::CLASSIC, rng).apply(&dug(&grid, clues, rng));
        // The budget does not apply at 9×9.
        let found = derive(&grid, &puzzle, &Limits::FIRST.with_max_guesses(0));
        assert!(matches!(found, Derivation::Witness(it) if it.apply(&grid).solves(&puzzle)));
    }
}

#[test]
fn derivation_gives_up_only_when_it_must() {
    let rng = &mut Rng::new(9);
    let grid = solved(shape(4, 4), rng);
    let puzzle = Transformation::random(grid.shape(), rng).apply(&dug(&grid, 100, rng));
    assert_eq!(derive(&grid, &puzzle, &Limits::FIRST.with_max_guesses(10)), Derivation::GaveUp);
    assert_eq!(derive(&puzzle, &puzzle, &Limits::FIRST), Derivation::GaveUp);
    assert!(matches!(derive(&grid, &puzzle, &Limits::FIRST), Derivation::Witness(_)));
}
