//! A shape's houses and peers as tables, built once for each shape.

use std::sync::OnceLock;

use ninefold_core::{Cell, HouseKind, Shape};

pub(crate) struct Geometry {
    pub(crate) shape: Shape,
    /// The cells of each house.
    pub(crate) houses: Vec<Vec<Cell>>,
    /// The peers of each cell.
    pub(crate) peers: Vec<Vec<Cell>>,
    /// For each cell, a bit for each of its three `houses`.
    pub(crate) houses_of: Vec<u128>,
}

impl Geometry {
    pub(crate) fn of(shape: Shape) -> &'static Geometry {
        const SIDE: usize = Shape::MAX_SIDE;
        static BUILT: [[OnceLock<Box<Geometry>>; SIDE]; SIDE] =
            [const { [const { OnceLock::new() }; SIDE] }; SIDE];
        BUILT[shape.box_height() - 1][shape.box_width() - 1].get_or_init(|| {
            let houses_of = |cell| -> u128 {
                let kinds = HouseKind::ALL.into_iter().enumerate();
                kinds
                    .map(|(at, kind)| 1 << (at * shape.side() + shape.house(kind, cell).index()))
                    .sum()
            };
            Box::new(Geometry {
                shape,
                houses: shape.houses().map(|house| shape.cells_of(house).collect()).collect(),
                peers: shape.cells().map(|cell| shape.peers(cell).collect()).collect(),
                houses_of: shape.cells().map(houses_of).collect(),
            })
        })
    }
}
