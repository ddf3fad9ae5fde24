//! The scale's order of trial.

use crate::Technique::*;
use crate::classic::{Board, Hint};
use crate::patterns::{aligned, bug, fish, locked, sets, singles, unique, wings};
use crate::{RateOptions, Score, Technique};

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

/// Finds the steps of one solving path.
pub(crate) struct Engine<'a> {
    options: RateOptions<'a>,
}

impl<'a> Engine<'a> {
    pub fn new(options: &RateOptions<'a>) -> Engine<'a> {
        Engine { options: *options }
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
        let _ = aligned::triple;
        Err(XCycle.lowest_rating())
    }
}
