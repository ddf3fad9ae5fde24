//! Colouring. Where a house has two places for a digit, they get opposite colours. In each cluster
//! of places so joined, one colour is all true and the other all false.

use ninefold_core::Digit;

use crate::classic::*;
use crate::hodoku::board::{Board, to_cells};
use crate::hodoku::search::{Flow, GO_ON, Search};
use crate::hodoku::{Evidence, Variant};

#[derive(Clone, Copy)]
struct Colour {
    cells: Cells,
    /// The cells that see one of them.
    seen: Cells,
}

type Cluster = [Colour; 2];

fn clusters(board: &Board, digit: usize) -> Vec<Cluster> {
    let pairs = board.conjugates(digit).map(|(_, [a, b])| 1 << a | 1 << b);
    let pairs: Vec<Cells> = pairs.collect();
    let across =
        |set: Cells| pairs.iter().filter(|&p| p & set != 0).fold(0, |all, p| all | p) & !set;
    let (mut left, mut clusters) = (pairs.iter().fold(0, |all, pair| all | pair), Vec::new());
    while let Some(first) = cells(left).next() {
        let mut sides: [Cells; 2] = [1 << first, 0];
        loop {
            sides[1] |= across(sides[0]);
            let more = across(sides[1]) & !sides[0];
            if more == 0 {
                break;
            }
            sides[0] |= more;
        }
        left &= !(sides[0] | sides[1]);
        let seen = |side| cells(side).fold(0, |seen, cell| seen | PEERS[cell]);
        clusters.push(sides.map(|cells| Colour { cells, seen: seen(cells) }));
    }
    clusters
}

fn evidence(digit: usize, clusters: &[Cluster]) -> Evidence {
    let clusters = clusters.iter().map(|cluster| cluster.map(|colour| to_cells(colour.cells)));
    Evidence::Colours { digit: Digit::from_index(digit), clusters: clusters.collect() }
}

/// Wrap: a colour that sees itself is false. Trap: a cell that sees both colours loses the digit.
pub fn simple(board: &Board, search: &mut Search<'_>) -> Flow {
    for digit in search.digits(board) {
        for [a, b] in clusters(board, digit) {
            let mut offer = |variant, losers, cluster| {
                let removals = Removals::of_digit(digit, losers);
                search.offer_as(Some(variant), removals, || evidence(digit, &[cluster]))
            };
            for [own, other] in [[a, b], [b, a]] {
                if own.cells & own.seen != 0 {
                    offer(Variant::Wrap, own.cells, [own, other])?;
                }
            }
            let trapped = board.holders[digit] & a.seen & b.seen & !a.cells & !b.cells;
            offer(Variant::Trap, trapped, [a, b])?;
        }
    }
    GO_ON
}

/// Type 1: if a colour sees one of another cluster, one of their two opposites is true, so a cell
/// that sees both opposites loses the digit. Type 2: a colour that sees both of another is false.
pub fn multi(board: &Board, search: &mut Search<'_>) -> Flow {
    for digit in search.digits(board) {
        let clusters = clusters(board, digit);
        for (first, second) in clusters.iter().flat_map(|a| clusters.iter().map(move |b| (*a, *b)))
        {
            if first[0].cells == second[0].cells {
                continue;
            }
            let turns = |[a, b]: Cluster| [[a, b], [b, a]];
            let mut offer = |variant, losers, clusters: [Cluster; 2]| {
                let removals = Removals::of_digit(digit, losers);
                search.offer_as(Some(variant), removals, || evidence(digit, &clusters))
            };
            for [a, b] in turns(first) {
                if second.iter().all(|colour| a.seen & colour.cells != 0) {
                    offer(Variant::MultiColors2, a.cells, [[a, b], second])?;
                }
            }
            let pairings =
                turns(first).into_iter().flat_map(|own| turns(second).map(|other| [own, other]));
            let mut touching = pairings.filter(|[[a, _], [c, _]]| a.seen & c.cells != 0);
            let losers = touching.clone().fold(0, |all, [[_, b], [_, d]]| all | b.seen & d.seen);
            if let Some(clusters) = touching.next() {
                offer(Variant::MultiColors1, board.holders[digit] & losers, clusters)?;
            }
        }
    }
    GO_ON
}
