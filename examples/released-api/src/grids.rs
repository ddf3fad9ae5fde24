//! Digits, shapes, grids and random numbers.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use ninefold::{Cell, Clash, Digit, DigitSet, Grid, GridError, House, HouseKind, Rng, Shape};

use crate::{SMALL, X_WING, grid, implements};

pub fn run() {
    implements!([Copy + Debug + Ord + Hash + Send + Sync]: Cell, Digit, DigitSet, House, HouseKind, Shape);
    implements!([Clone + Debug + Display + Ord + Hash + Send + Sync]: Digit, Grid, House, Shape);
    implements!([Copy + Debug + Display + Eq]: Clash);
    implements!([Clone + Eq + Error + Send + Sync]: GridError);
    implements!([Clone + Debug + Send + Sync]: Rng);
    digits();
    shapes();
    grids();

    let mut items = [1, 2, 3, 4, 5];
    Rng::for_grid(1, &grid(SMALL[0])).shuffle(&mut items);
    let drawn: (u64, usize) = (Rng::new(1).next_u64(), Rng::stream(1, 2).below(1000));
    assert_eq!(format!("{drawn:?} {items:?}"), "(10451216379200822465, 900) [1, 3, 5, 2, 4]");
}

fn digits() {
    const ONE: Option<Digit> = Digit::new(1);
    const TWO: Digit = Digit::from_index(1);
    const PAIR: DigitSet = DigitSet::from_bits(0b11);
    let (value, index): (u8, usize) = (TWO.get(), TWO.index());
    assert_eq!((value, index, PAIR.bits(), PAIR.len()), (2, 1, 3u32, 2usize));
    let mut set = DigitSet::default();
    set.insert(TWO);
    assert!(set.contains(TWO) && set.single() == Some(TWO) && PAIR.first() == ONE);
    assert_eq!((PAIR & set, PAIR | set, (PAIR - set).single()), (DigitSet::only(TWO), PAIR, ONE));
    set |= PAIR;
    set &= PAIR;
    assert_eq!(set.iter().clone().collect::<DigitSet>(), PAIR);
    set.remove(TWO);
    set -= PAIR;
    assert!(set.is_empty() && set == DigitSet::EMPTY);
}

fn shapes() {
    const SIX: Option<Shape> = Shape::new(2, 3);
    assert_eq!([Shape::of_side(6), Shape::of_cell_count(36)], [SIX; 2]);
    let shape = Shape::CLASSIC;
    let sizes: [usize; 4] = [shape.box_height(), shape.box_width(), shape.side(), Shape::MAX_SIDE];
    assert_eq!((sizes, shape.cell_count()), ([3, 3, 9, 25], 81));
    assert_eq!(shape.digits().clone().collect::<DigitSet>(), shape.all_digits());
    let cell: Cell = shape.cell(1, 3);
    assert_eq!((cell, cell.index()), (Cell::new(12), 12));
    assert_eq!((shape.row(cell), shape.column(cell), shape.cell_name(cell)), (1, 3, "r2c4".into()));
    let [HouseKind::Row, HouseKind::Column, kind @ HouseKind::Box] = HouseKind::ALL else {
        panic!("the kinds of house have moved");
    };
    let house: House = shape.house(kind, cell);
    assert_eq!((house, house.kind(), house.index()), (House::new(kind, 1), kind, 1));
    let counts = [
        shape.cells().clone().count(),
        shape.houses().clone().count(),
        shape.cells_of(house).clone().count(),
        shape.peers(cell).clone().count(),
    ];
    assert_eq!(counts, [81, 27, 9, 20]);
}

fn grids() {
    let ([mut puzzle, solution], classic) = (SMALL.map(grid), grid(X_WING));
    let values: &[u8; 81] = classic.as_classic().unwrap();
    assert_eq!(Grid::from_classic(*values), Some(classic.clone()));
    assert_eq!(Grid::from_values(puzzle.shape(), puzzle.values()), Ok(puzzle.clone()));
    assert!(solution.is_full() && solution.is_solved() && solution.solves(&puzzle));
    assert!(puzzle.extends(&Grid::empty(puzzle.shape())));
    let clues: Vec<(Cell, Digit)> = puzzle.clues().clone().collect();
    assert_eq!(clues.len(), puzzle.clue_count());
    let mut line = Vec::new();
    puzzle.write_line(&mut line);
    assert_eq!(line, SMALL[0].as_bytes());
    assert!(format!("{puzzle:#}").starts_with("+-----+-----+\n| 1 . | . 4 |"));

    puzzle.set(Cell::new(1), puzzle.get(Cell::new(0)));
    let Some(Clash { digit, house, cells, .. }) = puzzle.clash() else { panic!("no clash") };
    assert_eq!((digit.get(), house.index(), cells), (1, 0, [0, 1].map(Cell::new)));
    assert_eq!("123".parse::<Grid>(), Err(GridError::CellCount(3)));
    assert_eq!("!".parse::<Grid>(), Err(GridError::Symbol { symbol: '!', position: 1 }));
    let too_large = GridError::TooLarge { value: 5, shape: puzzle.shape() };
    assert_eq!(Grid::from_values(puzzle.shape(), &[5; 16]), Err(too_large));
}
