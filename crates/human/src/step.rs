//! A deduction, as data.

use ninefold_core::{Cell, DigitSet, House, Shape};

use crate::{Candidate, Chain, Score, Technique, hodoku};

/// One deduction: the pattern that justifies it, and what it changes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The shape of the grid.
    pub shape: Shape,
    /// The kind of deduction.
    pub technique: Technique,
    /// The type, from 1 to 4, of a unique rectangle, unique loop or BUG.
    pub variant: Option<u8>,
    /// The pattern that a chain is, if players know it by a name: a skyscraper, say.
    pub pattern: Option<hodoku::Technique>,
    /// The rating of this step. Only 9×9 grids have one.
    pub rating: Option<Score>,
    /// The cells of the pattern.
    pub cells: Vec<Cell>,
    /// Further cells that the argument needs: the pincers of a wing, the rest of the set in a
    /// type 3 unique loop or BUG, or the excluders of an aligned exclusion.
    pub partners: Vec<Cell>,
    /// The digits of the pattern.
    pub digits: DigitSet,
    /// The houses in which the pattern lies.
    pub houses: Vec<House>,
    /// The crossing houses that lose candidates to locked candidates or a fish.
    pub covers: Vec<House>,
    /// The digits that the step places.
    pub placements: Vec<Candidate>,
    /// The candidates that it removes, apart from those that a placement rules out.
    pub eliminations: Vec<Candidate>,
    /// The argument of a cycle or chain.
    pub chain: Option<Chain>,
}

impl Step {
    pub(crate) fn new(shape: Shape, technique: Technique) -> Step {
        Step {
            shape,
            technique,
            variant: None,
            pattern: None,
            rating: None,
            cells: Vec::new(),
            partners: Vec::new(),
            digits: DigitSet::EMPTY,
            houses: Vec::new(),
            covers: Vec::new(),
            placements: Vec::new(),
            eliminations: Vec::new(),
            chain: None,
        }
    }
}
