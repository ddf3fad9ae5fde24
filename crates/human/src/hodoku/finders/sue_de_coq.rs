//! Sue de Coq.
//!
//! Two or three cells where a line meets a box, the *core*, have at least two digits more than
//! cells. Some more cells of the line and some of the box share none of the core's digits with each
//! other. If there are then as many cells as digits, counting twice a digit that both wings have,
//! every digit is used: the line and the box each lose those that must lie in them.

use crate::classic::*;
use crate::hodoku::Evidence;
use crate::hodoku::board::Board;
use crate::hodoku::search::{Flow, GO_ON, Search};

/// Some cells beside the core, with their digits.
#[derive(Clone, Copy, Default)]
struct Wing {
    cells: Cells,
    digits: u16,
    size: usize,
}

impl Wing {
    /// How many of the core's digits it must take.
    fn draw(self, core: u16) -> usize {
        self.size.saturating_sub(count(self.digits & !core))
    }
}

/// Lists the subsets of `among` that take some of the core's digits, and leave two for another.
fn list_wings(board: &Board, among: Cells, core: u16, wings: &mut Vec<Wing>) {
    wings.clear();
    wings.push(Wing::default());
    for cell in cells(among) {
        for index in 0..wings.len() {
            let Wing { cells, digits, size } = wings[index];
            let digits = digits | board.digits(cell);
            if count(core & !digits) >= 2 {
                wings.push(Wing { cells: cells | 1 << cell, digits, size: size + 1 });
            }
        }
    }
    wings.retain(|wing| wing.draw(core) > 0);
}

pub fn find(board: &Board, search: &mut Search<'_>) -> Flow {
    let (open, mut in_line, mut in_box) = (board.open(), Vec::new(), Vec::new());
    let changed = search.changed();
    for (line, third) in ROWS.chain(COLUMNS).flat_map(|line| [0, 3, 6].map(|third| (line, third))) {
        let block = homes(cell_at(line, third))[0].0;
        if (HOUSES[line] | HOUSES[block]) & changed == 0 {
            continue;
        }
        let choices = [0b011, 0b111, 0b101, 0b110].map(|places: u16| places << third);
        for places in choices.into_iter().filter(|places| places & !board.marks.vacant[line] == 0) {
            let core = cells_at(line, places);
            let digits = board.digits_of(core);
            let spare = count(digits).saturating_sub(count(places));
            if spare < 2 {
                continue;
            }
            list_wings(board, HOUSES[line] & open & !core, digits, &mut in_line);
            if in_line.is_empty() {
                continue;
            }
            list_wings(board, HOUSES[block] & open & !core, digits, &mut in_box);
            for (a, b) in in_line.iter().flat_map(|a| in_box.iter().map(move |b| (a, b))) {
                let apart = a.cells & b.cells == 0 && a.digits & b.digits & digits == 0;
                if !apart || a.draw(digits) + b.draw(digits) != spare {
                    continue;
                }
                let lost = |house: usize, own: &Wing, other: &Wing| {
                    board.held(
                        HOUSES[house] & !core & !own.cells,
                        own.digits | digits & !other.digits,
                    )
                };
                search.offer(lost(line, a, b) | lost(block, b, a), || Evidence::SueDeCoq {
                    core: board.set(core),
                    wings: [(line, a), (block, b)]
                        .map(|(h, wing)| (to_house(h), board.set(wing.cells))),
                })?;
            }
        }
    }
    GO_ON
}
