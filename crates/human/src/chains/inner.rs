//! The inner chains of a nested one, remembered by grid.
//!
//! The same working grid comes up again and again: from both ends of a strong link, at each level
//! of nesting, and in later steps wherever a branch had already removed what the step did.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{DefaultHasher, Hash, Hasher};

use ninefold_core::Limits;

use super::inference::{InnerChain, InnerSearch};
use super::row::{Row, Stopped};
use super::search::Chains;
use crate::classic::*;
use crate::{Chain, ChainKind, Reason};

/// The grids and chains kept before starting afresh: a few tens of megabytes at most.
const CAPACITY: usize = 100_000;

/// All that a search depends on: the candidates, and the empty places of the real grid.
type Grid = ([u16; 81], [u16; 9]);

/// It takes no memory until a chain is nested this deep.
#[derive(Default)]
pub struct Inner(Option<Box<Memory>>);

#[derive(Default)]
struct Memory {
    search: Chains,
    deeper: Inner,
    loaded: Option<Grid>,
    known: HashMap<(Row, Grid), Box<[InnerChain]>>,
    weight: usize,
}

impl Inner {
    /// One of the [`chains`](InnerSearch::chains) in full, with its own inner chains.
    pub fn recall(
        &mut self,
        board: &Board,
        row: Row,
        nth: usize,
        limits: &Limits<'_>,
    ) -> Option<Chain> {
        let Memory { search, deeper, loaded, .. } = &mut **self.0.get_or_insert_default();
        *loaded = None;
        search.load(board);
        search.search(row, true, deeper, limits).ok()?;
        Some(search.argument(nth, &mut |board, row, nth| deeper.recall(board, row, nth, limits)))
    }
}

impl InnerSearch for Inner {
    fn chains(
        &mut self,
        board: &Board,
        row: Row,
        limits: &Limits<'_>,
    ) -> Result<&[InnerChain], Stopped> {
        let memory = self.0.get_or_insert_default();
        if memory.weight > CAPACITY {
            memory.known.clear();
            memory.weight = 0;
        }
        let grid = (
            std::array::from_fn(|cell| board.digits(cell)),
            std::array::from_fn(|house| board.vacant[house]),
        );
        let entry = match memory.known.entry((row, grid)) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        if memory.loaded.replace(grid) != Some(grid) {
            memory.search.load(board);
        }
        memory.search.search(row, true, &mut memory.deeper, limits)?;
        memory.weight += 1 + memory.search.hints().len();
        let chains = memory.search.hints().enumerate();
        let chains = chains.map(|(at, hint)| {
            InnerChain::new(&hint, &memory.search.argument(at, &mut |_, _, _| None))
        });
        Ok(entry.insert(chains.collect()))
    }
}

impl InnerChain {
    fn new(hint: &Hint, chain: &Chain) -> InnerChain {
        let source = match chain.kind {
            ChainKind::Cell(cell) => Some(CELL_SLOTS + cell.index()),
            ChainKind::Region(house, digit) => Some(of_house(house) * 9 + digit.index()),
            _ => None,
        };
        let nodes = chain.branches.iter().flat_map(|branch| &branch.nodes);
        let links = nodes.clone().filter_map(|node| match node.reason {
            Reason::LastDigit => Some(CELL_SLOTS + node.candidate.cell.index()),
            Reason::LastPlace(house) => Some(of_house(house) * 9 + node.candidate.digit.index()),
            _ => None,
        });
        let claims: Vec<u16> = nodes
            .map(|node| of_candidate(node.candidate) as u16 * 2 + u16::from(node.on))
            .collect();
        let mut identity = DefaultHasher::new();
        claims.hash(&mut identity);
        InnerChain {
            technique: hint.technique,
            removals: hint.removals.candidates().map(|candidate| candidate as u16).collect(),
            slots: source.into_iter().chain(links).map(|slot| slot as u16).collect(),
            identity: identity.finish(),
            complexity: chain.complexity as u32,
        }
    }
}
