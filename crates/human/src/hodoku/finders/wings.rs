//! Small patterns of cells with two candidates.

use ninefold_core::{Cell, Digit};

use super::links::{Link, to_chain};
use crate::classic::*;
use crate::hodoku::Evidence;
use crate::hodoku::board::Board;
use crate::hodoku::search::{Flow, GO_ON, Search};

/// A pivot {x,y} sees pincers {x,z} and {y,z}, so one of the pincers is z. With a pivot of `size`
/// 3, {x,y,z}, one of the three cells is.
pub fn pivoted(board: &Board, search: &mut Search<'_>, size: usize) -> Flow {
    let bivalue = board.bivalue();
    for pivot in cells(board.open()).filter(|&cell| count(board.digits(cell)) == size) {
        let own = board.digits(pivot);
        // A pincer has one of two digits of the pivot, or two of three.
        let odd = bits(own).fold(0, |odd, digit| odd ^ board.holders[digit]);
        let seen = bivalue & PEERS[pivot] & if size == 2 { odd } else { !odd };
        for first in cells(seen) {
            for second in cells(seen >> first << first).skip(1) {
                let (a, b) = (board.digits(first), board.digits(second));
                if !is_single(a & b) || own != if size == 2 { a ^ b } else { a | b } {
                    continue;
                }
                let digit = lowest(a & b);
                let holders = (1 << pivot | 1 << first | 1 << second) & board.holders[digit];
                search.offer(board.seeing(holders, digit), || Evidence::Wing {
                    pivot: Cell::new(pivot),
                    pincers: [first, second].map(Cell::new),
                    digit: Digit::from_index(digit),
                })?;
            }
        }
    }
    GO_ON
}

/// The cells that have these two digits and no other.
fn pairs_of(board: &Board, bivalue: Cells, pair: u16) -> Cells {
    bits(pair).fold(bivalue, |set, digit| set & board.holders[digit])
}

/// Two cells {x,z} each see one of the two places for x in some house. They cannot both be x, so
/// one of them is z.
pub fn w_wing(board: &Board, search: &mut Search<'_>) -> Flow {
    let bivalue = board.bivalue();
    for first in cells(bivalue) {
        let pair = board.digits(first);
        for second in cells(pairs_of(board, bivalue, pair) >> first << first & !(1 << first)) {
            for z in bits(pair) {
                let (x, ends) = (lowest(pair & !(1 << z)), 1 << first | 1 << second);
                let [near, far] = [first, second].map(|end| board.holders[x] & PEERS[end] & !ends);
                if board.holders[z] & PEERS[first] & PEERS[second] == 0 {
                    continue;
                }
                let bridges =
                    board.conjugates(x).flat_map(|(h, [a, b])| [(h, [a, b]), (h, [b, a])]);
                for (house, [a, b]) in bridges {
                    if (near >> a) & (far >> b) & 1 == 1 {
                        let bridge = Link::in_house(house, x, [a, b]);
                        let links =
                            [Link::in_cell(first, z, x), bridge, Link::in_cell(second, x, z)];
                        search.offer(board.seeing(ends, z), || to_chain(board, &links, false))?;
                    }
                }
            }
        }
    }
    GO_ON
}

/// Along a chain of cells with the same two candidates, the digits alternate. A cell that sees two
/// of them an odd number of links apart, three at least, loses both digits.
pub fn remote_pair(board: &Board, search: &mut Search<'_>) -> Flow {
    let bivalue = board.bivalue();
    for start in cells(bivalue) {
        let alike = pairs_of(board, bivalue, board.digits(start));
        if alike.count_ones() >= 4 {
            extend_pairs(board, search, &mut vec![start], alike & !(1 << start), 0);
        }
    }
    GO_ON
}

fn extend_pairs(
    board: &Board,
    search: &mut Search<'_>,
    path: &mut Vec<usize>,
    unused: Cells,
    mut losers: Cells,
) {
    let (last, pair) = (path[path.len() - 1], board.digits(path[0]));
    let opposites = path.iter().rev().skip(3).step_by(2);
    losers |= opposites.fold(0, |seen, &cell| seen | PEERS[cell]) & PEERS[last];
    let ends_tell = !board.held(PEERS[path[0]] & PEERS[last], pair).is_empty();
    if path.len() >= 4 && path.len().is_multiple_of(2) && ends_tell {
        let removals = board.held(losers, pair);
        search.weigh(None, removals, [-removals.len(), path.len() as i32, 0], || {
            let digits = [lowest(pair), pair.ilog2() as usize];
            let link = |(nth, &cell): (usize, _)| {
                Link::in_cell(cell, digits[nth % 2], digits[1 - nth % 2])
            };
            Some(to_chain(board, &path.iter().enumerate().map(link).collect::<Vec<_>>(), false))
        });
    }
    for next in cells(unused & PEERS[last]) {
        path.push(next);
        extend_pairs(board, search, path, unused & !(1 << next), losers);
        path.pop();
    }
}
