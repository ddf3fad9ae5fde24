//! The board for any shape: a set of digits for each cell, with naked and hidden singles.

use ninefold_core::{Cell, DigitSet, Grid, Shape};

use crate::board::Board;
use crate::geometry::Geometry;

#[derive(Clone)]
pub(crate) struct Cells {
    geometry: &'static Geometry,
    candidates: Vec<DigitSet>,
    /// Cells down to one candidate or none, which their peers have yet to hear of.
    settled: Vec<Cell>,
    /// A bit for each house that has lost a candidate since it was searched for hidden singles.
    changed: u128,
}

impl Cells {
    pub(crate) fn new(puzzle: &Grid) -> Cells {
        let geometry = Geometry::of(puzzle.shape());
        let mut board = Cells {
            geometry,
            candidates: vec![puzzle.shape().all_digits(); puzzle.shape().cell_count()],
            settled: Vec::new(),
            changed: (1 << geometry.houses.len()) - 1,
        };
        // House by house costs three steps for each cell; telling each given's peers costs dozens.
        for house in &geometry.houses {
            let givens = house.iter().filter_map(|&cell| puzzle.get(cell));
            let (mut used, mut repeated) = (DigitSet::EMPTY, DigitSet::EMPTY);
            for given in givens.map(DigitSet::only) {
                repeated |= used & given;
                used |= given;
            }
            for &cell in house {
                let digits = &mut board.candidates[cell.index()];
                *digits = match puzzle.get(cell) {
                    Some(given) => *digits & (DigitSet::only(given) - repeated),
                    None => *digits - used,
                };
            }
        }
        for cell in puzzle.shape().cells() {
            let digits = board.candidates(cell);
            if digits.is_empty() || (puzzle.get(cell).is_none() && !is_open(digits)) {
                board.settled.push(cell);
            }
        }
        board
    }

    /// Takes a settled cell's digit from its peers.
    fn clear_peers(&mut self, cell: Cell) -> bool {
        let digit = self.candidates(cell);
        for &peer in &self.geometry.peers[cell.index()] {
            let digits = self.candidates(peer);
            if !(digits & digit).is_empty() {
                self.restrict(peer, digits - digit);
            }
        }
        !digit.is_empty()
    }

    /// Places each digit that has one cell left in the house.
    fn place_hidden_singles(&mut self, house: &[Cell]) -> bool {
        let (mut once, mut twice, mut placed) = (DigitSet::EMPTY, DigitSet::EMPTY, DigitSet::EMPTY);
        for &cell in house {
            let digits = self.candidates(cell);
            twice |= once & digits;
            once |= digits;
            placed |= if is_open(digits) { DigitSet::EMPTY } else { digits };
        }
        let hidden = once - twice - placed;
        if !hidden.is_empty() {
            for &cell in house {
                let digits = self.candidates(cell) & hidden;
                if is_open(digits) {
                    return false;
                } else if !digits.is_empty() {
                    self.restrict(cell, digits);
                }
            }
        }
        once == self.shape().all_digits()
    }

    fn open(&self) -> impl Iterator<Item = Cell> {
        self.shape().cells().filter(|&cell| is_open(self.candidates(cell)))
    }
}

fn is_open(digits: DigitSet) -> bool {
    digits.bits() & digits.bits().wrapping_sub(1) != 0
}

impl Board for Cells {
    const PATIENCE: u32 = 50;

    fn shape(&self) -> Shape {
        self.geometry.shape
    }

    fn propagate(&mut self) -> bool {
        loop {
            let consistent = if let Some(cell) = self.settled.pop() {
                self.clear_peers(cell)
            } else if self.changed != 0 {
                let house = &self.geometry.houses[self.changed.trailing_zeros() as usize];
                self.changed &= self.changed - 1;
                self.place_hidden_singles(house)
            } else {
                return true;
            };
            if !consistent {
                return false;
            }
        }
    }

    fn candidates(&self, cell: Cell) -> DigitSet {
        self.candidates[cell.index()]
    }

    fn restrict(&mut self, cell: Cell, digits: DigitSet) {
        self.candidates[cell.index()] = digits;
        self.changed |= self.geometry.houses_of[cell.index()];
        if !is_open(digits) {
            self.settled.push(cell);
        }
    }

    /// Among the narrowest cells, the one whose candidates the most peers share.
    fn best_open(&self) -> Option<Cell> {
        let fewest = self.open().map(|cell| self.candidates(cell).len()).min()?;
        let reach = |&cell: &Cell| {
            let digits = self.candidates(cell);
            let peers = self.geometry.peers[cell.index()].iter();
            peers.filter(|&&peer| !(self.candidates(peer) & digits).is_empty()).count()
        };
        // Weighing every cell of a nearly empty grid would cost more than it saves.
        self.open().filter(|&cell| self.candidates(cell).len() == fewest).take(16).max_by_key(reach)
    }

    fn first_open(&self) -> Option<Cell> {
        self.open().next()
    }
}
