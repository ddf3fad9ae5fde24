//! The inner chains of a nested one, remembered by grid.
//!
//! The same working grid comes up again and again: from both ends of a strong link, at each level
//! of nesting, and in later steps wherever a branch had already removed what the step did.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{DefaultHasher, Hash, Hasher};

use ninefold_core::Limits;

use super::{Chains, Row, Stopped};
use crate::classic::*;
use crate::{Chain, ChainKind, Reason, Technique};

/// The grids and chains kept before starting afresh: a few tens of megabytes at most.
const CAPACITY: usize = 100_000;

pub struct InnerChain {
    pub technique: Technique,
    /// The candidates that it removes.
    pub removals: Box<[u16]>,
    /// The slots whose deletions it depends on.
    pub slots: Box<[u16]>,
    /// Equal chains in different branches count once.
    pub identity: u64,
    pub complexity: u32,
}

/// All that a search depends on: the candidates, and the empty places of the real grid.
type Grid = ([u16; 81], [u16; 9]);

#[derive(Default)]
pub struct Inner {
    search: Chains,
    loaded: Option<Grid>,
    known: HashMap<(Row, Grid), Box<[InnerChain]>>,
    weight: usize,
}

impl Inner {
    /// The simplest chain of a row for each conclusion, in the scale's order.
    pub fn chains(
        &mut self,
        board: &Board,
        row: Row,
        limits: &Limits<'_>,
    ) -> Result<&[InnerChain], Stopped> {
        if self.weight > CAPACITY {
            self.known.clear();
            self.weight = 0;
        }
        let grid = (
            std::array::from_fn(|cell| board.digits(cell)),
            std::array::from_fn(|house| board.vacant[house]),
        );
        let entry = match self.known.entry((row, grid)) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        if self.loaded.replace(grid) != Some(grid) {
            self.search.load(board);
        }
        self.search.search(row, true, limits)?;
        let (search, finds) = (&self.search, self.search.finds.sorted());
        self.weight += 1 + finds.len();
        let chains = finds
            .iter()
            .map(|find| InnerChain::new(&find.hint(&search.graph), &search.chain(find)));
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
