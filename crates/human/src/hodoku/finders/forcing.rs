//! Forcing chains and nets.
//!
//! One of a cell's candidates is true, and so is one of a digit's places in a house. If a chain
//! from each of them ends in the same claim, that claim holds. In a net, a link may also rest on
//! what the assumption has already removed.

use ninefold_core::{Cell, Digit};

use super::graph::{self, Graph, Walk};
use super::links::{Node, forcing_branch};
use crate::chains::{Chains, Inner, Row};
use crate::classic::*;
use crate::hodoku::Evidence;
use crate::hodoku::board::Board;
use crate::hodoku::search::{Flow, GO_ON, Search};
use crate::{Chain, ChainKind};

/// The length of a chain that does not exist. Sums stop here too.
const NEVER: u8 = u8::MAX;

/// For a vertex that is true, the length of the chain to each claim: `2 * vertex` that it is false,
/// and the next that it is true.
fn distances(graph: &Graph, walk: &mut Walk<'_>, start: usize) -> Vec<u8> {
    let mut distances = vec![NEVER; 2 * graph.vertices.len()];
    // The nearest entries come first, and so are written last.
    for entry in walk.suppose(start).iter().rev() {
        let length = (2 * entry.length).min(i32::from(NEVER) - 2) as u8;
        distances[2 * entry.vertex + 1] = length;
        graph.weak(entry.vertex).for_each(|off| distances[2 * off] = length + 1);
    }
    distances
}

pub fn chain(board: &Board, search: &mut Search<'_>) -> Flow {
    let in_houses =
        |digit| graph::house_links(board, digit).chain(graph::group_links(board, digit));
    let links = graph::cell_links(board).chain((0..9).flat_map(in_houses));
    let candidates: Vec<usize> = board.held(GRID, ALL).candidates().collect();
    let nodes = candidates.iter().map(|candidate| Node::at(candidate / 9, candidate % 9));
    let graph = Graph::with_nodes(board, nodes, links);
    let mut walk = Walk::new(&graph, false);
    let table: Vec<_> =
        (0..candidates.len()).map(|start| distances(&graph, &mut walk, start)).collect();

    // For each claim about a candidate, the least total length of chains to it, and their slot.
    let mut best = vec![(NEVER, 0); 2 * candidates.len()];
    let starts = |slot: usize| {
        let members = bits(board.marks.slots[slot]).map(move |bit| member(slot, bit));
        members.filter_map(|candidate| candidates.binary_search(&candidate).ok())
    };
    for slot in (0..SLOTS).rev().filter(|&slot| count(board.marks.slots[slot]) > 1) {
        let mut sums = vec![0u8; best.len()];
        for start in starts(slot) {
            (sums.iter_mut().zip(&table[start]))
                .for_each(|(sum, own)| *sum = sum.saturating_add(*own));
        }
        for (best, &sum) in best.iter_mut().zip(&sums).filter(|(best, sum)| **sum < best.0) {
            *best = (sum, slot);
        }
    }

    let mut proved: Vec<usize> = (0..best.len()).filter(|&claim| best[claim].0 < NEVER).collect();
    // A placement gets further than a removal.
    proved.sort_unstable_by_key(|&claim| (claim % 2 == 0, best[claim].0, claim));
    for claim in proved {
        let (end, on, (length, slot)) = (claim / 2, claim % 2 == 1, best[claim]);
        let branches = starts(slot).filter_map(|start| {
            let reached = walk.suppose(start);
            let last = reached.iter().find(|entry| match on {
                true => entry.vertex == end,
                false => graph.weak(entry.vertex).any(|off| off == end),
            })?;
            let [start, end] = [start, end].map(|vertex| graph.vertices[vertex].node);
            Some(forcing_branch(board, start, &graph.chain(reached, last), (!on).then_some(end)))
        });
        let kind = match slot.checked_sub(CELL_SLOTS) {
            Some(cell) => ChainKind::Cell(Cell::new(cell)),
            None => ChainKind::Region(to_house(slot / 9), Digit::from_index(slot % 9)),
        };
        let chain = Chain { kind, branches: branches.collect(), complexity: length.into() };
        conclude(search, candidates[end], on, chain)?;
    }
    GO_ON
}

/// The nets are the dynamic chains of Sudoku Explainer's scale.
pub fn net(board: &Board, search: &mut Search<'_>) -> Flow {
    // That search counts on there being no single, which would do better than a net in any case.
    if first_single(&board.marks.slots).is_some() {
        return GO_ON;
    }
    let mut chains = Box::<Chains>::default();
    chains.load(&board.marks);
    if chains.search(Row::Dynamic(0), search.all, &mut Inner::default(), search.limits).is_ok() {
        for (index, hint) in chains.hints().enumerate() {
            if let Some(candidate) = hint.placement.or(hint.removals.candidates().next()) {
                let net = chains.argument(index, &mut |_, _, _| None);
                conclude(search, candidate, hint.placement.is_some(), net)?;
            }
        }
    }
    GO_ON
}

fn conclude(search: &mut Search<'_>, candidate: usize, on: bool, chain: Chain) -> Flow {
    match on {
        true => search.place([candidate], Evidence::Chain(chain)),
        false => {
            let removals = Removals::of_digit(candidate % 9, 1 << (candidate / 9));
            search.offer(removals, || Evidence::Chain(chain))
        }
    }
}
