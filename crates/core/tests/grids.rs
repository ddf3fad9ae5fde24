//! Geometry, text and clashes, on every shape.

use ninefold_core::{Cell, Digit, Grid, GridError, HouseKind, Rng, Shape};

fn shapes() -> impl Iterator<Item = Shape> {
    (1..=25).flat_map(|height| (1..=25).filter_map(move |width| Shape::new(height, width)))
}

fn random_grid(shape: Shape, clues: usize, rng: &mut Rng) -> Grid {
    let mut grid = Grid::empty(shape);
    for _ in 0..clues {
        let cell = Cell::new(rng.below(shape.cell_count()));
        grid.set(cell, Some(Digit::from_index(rng.below(shape.side()))));
    }
    grid
}

#[test]
fn houses_hold_the_cells_that_name_them() {
    for shape in shapes() {
        for house in shape.houses() {
            let naming = shape.cells().filter(|&cell| shape.house(house.kind(), cell) == house);
            assert!(naming.eq(shape.cells_of(house)), "{house} of {shape:?}");
        }
    }
}

#[test]
fn peers_are_the_other_cells_of_the_three_houses() {
    for shape in shapes().filter(|shape| shape.side() <= 12) {
        for cell in shape.cells() {
            let shares = |other| {
                HouseKind::ALL
                    .iter()
                    .any(|&kind| shape.house(kind, cell) == shape.house(kind, other))
            };
            let mut peers: Vec<Cell> = shape.peers(cell).collect();
            peers.sort();
            assert!(shape.cells().filter(|&other| other != cell && shares(other)).eq(peers));
        }
    }
}

#[test]
fn usual_boxes_are_no_taller_than_wide() {
    assert_eq!(Shape::of_side(1), Shape::new(1, 1));
    assert_eq!(Shape::of_side(6), Shape::new(2, 3));
    assert_eq!(Shape::of_side(12), Shape::new(3, 4));
    assert_eq!([0, 7, 26, 36].map(Shape::of_side), [None; 4]);
}

#[test]
fn text_round_trips_in_either_case() {
    let mut rng = Rng::new(1);
    for shape in (1..=25).filter_map(Shape::of_side) {
        let grid = random_grid(shape, shape.cell_count(), &mut rng);
        let mut line = Vec::new();
        grid.write_line(&mut line);
        assert_eq!(line, grid.to_string().as_bytes());
        assert_eq!(grid.to_string().to_lowercase().replace('.', "0").parse(), Ok(grid));
    }
}

#[test]
fn bad_text_names_its_cause() {
    assert_eq!("123".parse::<Grid>(), Err(GridError::CellCount(3)));
    assert_eq!("1é".parse::<Grid>(), Err(GridError::Symbol { symbol: 'é', position: 2 }));
    assert!(matches!(
        "5...............".parse::<Grid>(),
        Err(GridError::TooLarge { value: 5, .. })
    ));
}

#[test]
fn a_clash_is_found_exactly_when_peers_repeat_a_digit() {
    let mut rng = Rng::new(2);
    for round in 0..2000 {
        let shape = Shape::of_side([4, 6, 9, 9, 16][round % 5]).unwrap();
        let grid = random_grid(shape, rng.below(12), &mut rng);
        let repeats = |(cell, digit)| shape.peers(cell).any(|peer| grid.get(peer) == Some(digit));
        assert_eq!(grid.clash().is_some(), grid.clues().any(repeats), "{grid}");
    }
}

#[test]
fn the_random_stream_is_splitmix64() {
    assert_eq!(Rng::new(0).next_u64(), 0xe220_a839_7b1d_cdaf);
}

#[test]
fn a_grid_stays_small() {
    assert!(size_of::<Option<Grid>>() <= 88);
}
