//! Small patterns of one digit.

use super::links::{Bond, Link, Node, to_chain};
use crate::classic::*;
use crate::hodoku::board::Board;
use crate::hodoku::search::{Flow, GO_ON, Search};
use crate::hodoku::{Technique, Variant};

/// Two houses each have two places for a digit, and a place of one sees a place of the other. So
/// one of the two far ends is true. It is a skyscraper if the houses are parallel lines and the
/// near ends are level, a kite if they are a row and a column that meet in a box, and a turbot
/// fish whatever they are.
pub fn two_links(board: &Board, search: &mut Search<'_>) -> Flow {
    let mut kites = Vec::new();
    for digit in search.digits(board) {
        let pairs: Vec<_> = board.conjugates(digit).collect();
        for (nth, &(first, [a, b])) in pairs.iter().enumerate() {
            for &(second, [c, d]) in &pairs[nth + 1..] {
                for [start, near, next, end] in
                    [[b, a, c, d], [b, a, d, c], [a, b, c, d], [a, b, d, c]]
                {
                    let ends: Cells = 1 << start | 1 << end;
                    let joint: Cells = 1 << near | 1 << next;
                    if PEERS[near] >> next & 1 == 0 || (ends | joint).count_ones() < 4 {
                        continue;
                    }
                    let shape = shape_of([first, second], joint);
                    if search.technique != Technique::TurbotFish && search.technique != shape {
                        continue;
                    }
                    let links = [
                        Link::in_house(first, digit, [start, near]),
                        Link::in_house(second, digit, [next, end]),
                    ];
                    let removals = board.seeing(ends, digit);
                    search.offer(removals, || to_chain(board, &links, false))?;
                    if search.all && search.technique == Technique::TwoStringKite {
                        kites.push((joint, removals, to_chain(board, &links, false)));
                    }
                }
            }
        }
    }
    // A dual kite is two that meet in the same two cells, even if their digits differ.
    search.pair_up(Variant::DualTwoStringKite, &kites, Cells::eq);
    GO_ON
}

/// The name of two strong links in these houses, whose near ends are the cells of `joint`.
pub fn shape_of(houses: [usize; 2], joint: Cells) -> Technique {
    let meet_in =
        |kind: std::ops::Range<usize>| bits(houses_around(joint)).any(|h| kind.contains(&h));
    match houses.map(|house| house / 9 * 9) {
        [a, b] if a == BOXES.start || b == BOXES.start => Technique::TurbotFish,
        [a, b] if a == b && meet_in(COLUMNS.start..ROWS.end) => Technique::Skyscraper,
        [a, b] if a != b && meet_in(BOXES) => Technique::TwoStringKite,
        _ => Technique::TurbotFish,
    }
}

/// A digit's places in a box lie on one row and one column. A line with two places for the digit
/// has one of them on that row: so either its other place is true, or the box has the digit on
/// that column. The same holds with rows and columns exchanged.
pub fn empty_rectangle(board: &Board, search: &mut Search<'_>) -> Flow {
    for digit in search.digits(board) {
        let mut found = Vec::new();
        for (block, hinge) in BOXES.flat_map(|b| (0..9).map(move |at| (b, cell_at(b, at)))) {
            let places = board.places(block, digit);
            let [_, row, column] = homes(hinge).map(|(house, _)| HOUSES[house]);
            if places & !row & !column != 0 || places & !row == 0 || places & !column == 0 {
                continue;
            }
            for (line, [a, b]) in board.conjugates(digit) {
                if BOXES.contains(&line) || HOUSES[line] & HOUSES[block] != 0 {
                    continue;
                }
                let (entry, exit) =
                    if COLUMNS.contains(&line) { (row, column) } else { (column, row) };
                for [far, near] in
                    [[a, b], [b, a]].into_iter().filter(|ends| entry >> ends[1] & 1 == 1)
                {
                    let [from, to] =
                        [places & entry, places & !entry].map(|cells| Node { cells, digit });
                    let links = [
                        Link::in_house(line, digit, [far, near]),
                        Link { from, to, bond: Bond::House(block) },
                    ];
                    let losers = board.holders[digit] & PEERS[far] & exit & !HOUSES[block];
                    let removals = Removals::of_digit(digit, losers);
                    search.offer(removals, || to_chain(board, &links, false))?;
                    if search.all {
                        found.push(((block, far), removals, to_chain(board, &links, false)));
                    }
                }
            }
        }
        search.pair_up(Variant::DualEmptyRectangle, &found, <(usize, usize)>::eq);
    }
    GO_ON
}
