//! The techniques that define the levels, on the 9×9 board.

use ninefold_core::Grid;

use super::{locked, sets};
use crate::classic::*;
use crate::reach::Basics;

impl Basics for Board {
    fn place_singles(&mut self) {
        let mut from = 0;
        while !self.is_full() {
            match first_single(&self.slots[from..]) {
                Some(offset) => {
                    let slot = from + offset;
                    self.place(member(slot, lowest(self.slots[slot])));
                    from = slot - slot % 16;
                }
                None if from == 0 => return,
                None => from = 0,
            }
        }
    }

    fn eliminate(&mut self) -> bool {
        let hint = locked::find(self, Some)
            .or_else(|| sets::naked(self, 2, Some))
            .or_else(|| sets::hidden(self, 2, Some))
            .or_else(|| sets::naked(self, 3, Some))
            .or_else(|| sets::hidden(self, 3, Some));
        hint.map(|hint| self.apply(&hint)).is_some()
    }

    fn is_full(&self) -> bool {
        self.blanks == 0
    }

    fn is_broken(&self) -> bool {
        let open_digits = |house| (0..9).filter(|&digit| self.places(house, digit) != 0).count();
        (0..81).any(|cell| self.values[cell] == 0 && self.digits(cell) == 0)
            || (0..27).any(|house| open_digits(house) < count(self.vacant[house]))
    }

    fn grid(&self) -> Grid {
        Grid::from_classic(self.values).expect("a board holds digits up to 9")
    }
}
