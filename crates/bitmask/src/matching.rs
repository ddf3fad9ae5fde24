//! Counting arguments, which clause learning cannot make.
//!
//! That five digits do not fit in four cells takes a SAT solver exponential time to see. Matching
//! sees it at once. In a solution, a house's cells pair off with the digits; and for each digit, the
//! rows pair off with the columns, and each of those with the boxes. A candidate that lies in no
//! such pairing is false.

use ninefold_core::{Cell, DigitSet, HouseKind, Shape};

use crate::board::Board;

/// For each item on the left, a bit for each on the right that it may pair with.
type Graph = [u32; Shape::MAX_SIDE];

/// Removes the candidates that lie in no pairing, and propagates, until neither changes anything.
/// Returns false on a contradiction.
pub(crate) fn tighten(board: &mut impl Board) -> bool {
    let shape = board.shape();
    loop {
        let before: Vec<DigitSet> = shape.cells().map(|cell| board.candidates(cell)).collect();
        let mut after = before.clone();
        if in_houses(shape, &mut after).and_then(|()| of_digits(shape, &mut after)).is_none() {
            return false;
        } else if after == before {
            return true;
        }
        for cell in shape.cells().filter(|cell| after[cell.index()] != before[cell.index()]) {
            board.restrict(cell, after[cell.index()]);
        }
        if !board.propagate() {
            return false;
        }
    }
}

fn in_houses(shape: Shape, candidates: &mut [DigitSet]) -> Option<()> {
    for house in shape.houses() {
        let (cells, mut graph) = (shape.cells_of(house).map(Cell::index), Graph::default());
        cells.clone().zip(&mut graph).for_each(|(cell, digits)| *digits = candidates[cell].bits());
        prune(&mut graph[..shape.side()])?;
        cells.zip(graph).for_each(|(cell, digits)| candidates[cell] = DigitSet::from_bits(digits));
    }
    Some(())
}

fn of_digits(shape: Shape, candidates: &mut [DigitSet]) -> Option<()> {
    use HouseKind::{Box, Column, Row};
    for kinds in [[Row, Column], [Row, Box], [Column, Box]] {
        let ends = |cell: Cell| kinds.map(|kind| shape.house(kind, cell).index());
        let mut graphs = vec![Graph::default(); shape.side()];
        for ([left, right], digits) in shape.cells().map(ends).zip(&*candidates) {
            digits.iter().for_each(|digit| graphs[digit.index()][left] |= 1 << right);
        }
        graphs.iter_mut().try_for_each(|graph| prune(&mut graph[..shape.side()]))?;
        for ([left, right], digits) in shape.cells().map(ends).zip(&mut *candidates) {
            *digits =
                digits.iter().filter(|it| graphs[it.index()][left] >> right & 1 == 1).collect();
        }
    }
    candidates.iter().all(|digits| !digits.is_empty()).then_some(())
}

/// Keeps the edges that lie in some perfect matching. None if there is no such matching.
fn prune(graph: &mut [u32]) -> Option<()> {
    let mut owners = [None; Shape::MAX_SIDE];
    (0..graph.len()).all(|left| augment(graph, left, &mut owners, &mut 0)).then_some(())?;
    let owners = &owners.map(Option::unwrap_or_default)[..graph.len()];
    // Where the owner of each right item could move, and then whoever that displaces, and so on.
    let mut reach = Graph::default();
    owners.iter().zip(&mut reach).for_each(|(&owner, own)| *own = graph[owner]);
    for via in 0..graph.len() {
        let onward = reach[via];
        reach.iter_mut().for_each(|own| *own |= onward & (*own >> via & 1).wrapping_neg());
    }
    // An owner may move only where the displacements lead back to the place that it leaves.
    for (right, &owner) in owners.iter().enumerate() {
        graph[owner] &=
            (0..graph.len()).map(|other| (reach[other] >> right & 1) << other).sum::<u32>();
    }
    Some(())
}

/// Finds `left` a partner, by moving earlier owners if need be.
fn augment(graph: &[u32], left: usize, owners: &mut [Option<usize>], seen: &mut u32) -> bool {
    while let untried @ 1.. = graph[left] & !*seen {
        let right = untried.trailing_zeros() as usize;
        *seen |= 1 << right;
        if owners[right].is_none_or(|owner| augment(graph, owner, owners, seen)) {
            owners[right] = Some(left);
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use ninefold_core::Rng;

    use super::*;

    /// Adds the edges of every perfect matching that extends `taken` to `used`.
    fn every_matching(graph: &[u32], taken: &mut Vec<u32>, used: &mut [u32]) {
        let Some(edges) = graph.get(taken.len()) else {
            return used.iter_mut().zip(taken).for_each(|(used, edge)| *used |= *edge);
        };
        for edge in (0..graph.len()).map(|right| 1 << right) {
            if edges & edge != 0 && !taken.contains(&edge) {
                taken.push(edge);
                every_matching(graph, taken, used);
                taken.pop();
            }
        }
    }

    #[test]
    fn pruning_keeps_just_the_edges_of_perfect_matchings() {
        let rng = &mut Rng::new(1);
        for size in (1..=6).cycle().take(3000) {
            let mut graph: Vec<u32> = (0..size).map(|_| rng.below(1 << size) as u32).collect();
            let mut used = vec![0; size];
            every_matching(&graph, &mut Vec::new(), &mut used);
            assert_eq!(prune(&mut graph).map(|()| graph), (used[0] != 0).then_some(used));
        }
    }
}
