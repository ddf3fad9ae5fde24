//! How far the techniques that define the levels go.

use ninefold_core::Grid;

/// What it took to fill a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Singles,
    Basics,
    Stuck,
}

/// A board that knows the techniques which define the levels.
pub(crate) trait Basics {
    /// Places singles, in any order, until none is left.
    fn place_singles(&mut self);

    /// Applies pointing, claiming, a pair or a triple. False if there is none.
    fn eliminate(&mut self) -> bool;

    fn is_full(&self) -> bool;

    /// Whether a cell has no candidate left, or a digit no place in a house.
    fn is_broken(&self) -> bool;

    fn grid(&self) -> Grid;

    /// Goes as far as these techniques can. Their order does not change where that is.
    fn run(&mut self) -> Reach {
        let mut reach = Reach::Singles;
        loop {
            self.place_singles();
            if self.is_full() {
                return reach;
            }
            if !self.eliminate() {
                return Reach::Stuck;
            }
            reach = Reach::Basics;
        }
    }
}
