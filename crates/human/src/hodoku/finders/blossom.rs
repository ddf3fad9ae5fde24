//! Death Blossom. Each candidate of a *stem* cell sees all its own places in an almost locked set,
//! its *petal*. Whichever digit the stem takes, that petal holds all its other digits. So a cell
//! that sees every z of every petal loses z.

use std::collections::HashSet;

use ninefold_core::{Cell, Digit};

use super::almost_locked::{self, Als};
use crate::classic::*;
use crate::hodoku::Evidence;
use crate::hodoku::board::Board;
use crate::hodoku::search::{Flow, GO_ON, Search};

pub fn find(board: &Board, search: &mut Search<'_>) -> Flow {
    let mut sets = almost_locked::list(board);
    // Of the blossoms with one result, the first is kept.
    sets.sort_by_key(|set| set.cells.count_ones());
    for stem in cells(board.open()).filter(|&cell| count(board.digits(cell)) > 1) {
        search.heed()?;
        // The petals so far, with the candidates that they all rule out.
        let mut buds: Vec<(Removals, Vec<&Als>)> =
            vec![(board.held(GRID, !board.digits(stem)), Vec::new())];
        for digit in bits(board.digits(stem)) {
            let (mut grown, mut known) = (Vec::new(), HashSet::new());
            for petal in sets.iter().filter(|set| set.seen[digit] >> stem & 1 == 1) {
                for (targets, petals) in &buds {
                    let targets = Removals(std::array::from_fn(|z| targets.0[z] & petal.seen[z]));
                    if !targets.is_empty() && known.insert(targets) {
                        grown.push((targets, [&petals[..], &[petal]].concat()));
                    }
                }
            }
            buds = grown;
        }
        for (removals, petals) in buds {
            let size = petals.iter().map(|petal| petal.cells.count_ones() as i32).sum();
            search.weigh(None, removals, [-removals.len(), size, 0], || {
                let digits = bits(board.digits(stem)).map(Digit::from_index);
                let petals = digits.zip(petals.iter().map(|petal| board.set(petal.cells)));
                Some(Evidence::Blossom { stem: Cell::new(stem), petals: petals.collect() })
            });
        }
    }
    GO_ON
}
