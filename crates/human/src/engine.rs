//! The scale's order of trial.

use crate::Technique::*;
use crate::chains::{Chains, Inner, Row, Stopped};
use crate::classic::{Board, Hint};
use crate::patterns::{aligned, bug, fish, locked, sets, singles, unique, wings};
use crate::{RateOptions, Score, Step, Technique};

type Finder = fn(&Board) -> Option<Hint>;

/// What is tried after hidden singles, each with the technique that rates lowest in it.
/// A new pattern takes one line here.
const PATTERNS: &[(Technique, Finder)] = &[
    (DirectPointing, locked::direct),
    (DirectHiddenPair, |board| sets::direct(board, 2)),
    (NakedSingle, singles::naked),
    (DirectHiddenTriple, |board| sets::direct(board, 3)),
    (Pointing, |board| locked::find(board, Some)),
    (NakedPair, |board| sets::naked(board, 2, Some)),
    (XWing, |board| fish::find(board, 2, Some)),
    (HiddenPair, |board| sets::hidden(board, 2, Some)),
    (NakedTriple, |board| sets::naked(board, 3, Some)),
    (Swordfish, |board| fish::find(board, 3, Some)),
    (HiddenTriple, |board| sets::hidden(board, 3, Some)),
    (XyWing, |board| wings::find(board, 2)),
    (XyzWing, |board| wings::find(board, 3)),
    (UniqueRectangle, unique::find),
    (NakedQuad, |board| sets::naked(board, 4, Some)),
    (Jellyfish, |board| fish::find(board, 4, Some)),
    (HiddenQuad, |board| sets::hidden(board, 4, Some)),
    (Bug, bug::find),
    (AlignedPair, aligned::pair),
];

/// The last level of nesting.
const DEEPEST: u8 = 5;

/// Finds the steps of one solving path.
pub(crate) struct Engine<'a> {
    options: RateOptions<'a>,
    /// Most puzzles need no chain, and so never pay for this memory.
    chains: Option<Box<Chains>>,
    inner: Inner,
}

impl<'a> Engine<'a> {
    pub fn new(options: &RateOptions<'a>) -> Engine<'a> {
        Engine { options: *options, chains: None, inner: Inner::default() }
    }

    /// The scale's next step or, if the options end the search first, the least that it can rate.
    #[inline]
    pub fn next(&mut self, board: &Board) -> Result<Hint, Score> {
        match singles::hidden(board) {
            Some(hint) => Ok(hint),
            None => self.beyond_singles(board),
        }
    }

    fn beyond_singles(&mut self, board: &Board) -> Result<Hint, Score> {
        for (technique, find) in PATTERNS {
            self.options.admit(technique.lowest_rating())?;
            if let Some(hint) = find(board) {
                return Ok(hint);
            }
        }
        self.options.admit(Row::Simple.lowest_rating())?;
        self.chains.get_or_insert_default().load(board);
        if let Some(hint) = self.chain(Row::Simple)? {
            return Ok(hint);
        }
        self.options.admit(AlignedTriple.lowest_rating())?;
        if let Some(hint) = aligned::triple(board) {
            return Ok(hint);
        }
        let deepest = if self.options.deep { DEEPEST } else { 1 };
        for row in [Row::Nishio, Row::Static].into_iter().chain((0..=deepest).map(Row::Dynamic)) {
            if let Some(hint) = self.chain(row)? {
                return Ok(hint);
            }
        }
        Err(Row::Dynamic(DEEPEST.min(deepest + 1)).lowest_rating())
    }

    fn chain(&mut self, row: Row) -> Result<Option<Hint>, Score> {
        self.options.admit(row.lowest_rating())?;
        let chains = self.chains.get_or_insert_default();
        chains
            .best(row, &mut self.inner, &self.options.limits)
            .map_err(|Stopped| row.lowest_rating())
    }

    /// The hint that [`next`](Self::next) last gave, with its argument.
    pub fn step(&mut self, hint: &Hint) -> Step {
        let is_chain = hint.technique >= XCycle && hint.technique != AlignedTriple;
        let chains = self.chains.as_ref().filter(|_| is_chain);
        let mut recall =
            |board: &Board, row, nth| self.inner.recall(board, row, nth, &self.options.limits);
        hint.step(chains.and_then(|chains| chains.last_chain(&mut recall)))
    }
}
