//! A step of either scale.

use ninefold_human::{Candidate, Frame, Position, Step, hodoku};

/// A step of either scale.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deduction {
    /// One of Sudoku Explainer's.
    Se(Step),
    /// One of HoDoKu's.
    Hodoku(hodoku::Step),
}

impl Deduction {
    /// The digits that it places.
    pub fn placements(&self) -> &[Candidate] {
        match self {
            Deduction::Se(step) => &step.placements,
            Deduction::Hodoku(step) => &step.placements,
        }
    }

    /// The candidates that it removes, apart from those that a placement rules out.
    pub fn eliminations(&self) -> &[Candidate] {
        match self {
            Deduction::Se(step) => &step.eliminations,
            Deduction::Hodoku(step) => &step.eliminations,
        }
    }

    /// Makes its eliminations and placements.
    pub fn apply(&self, position: &mut Position) {
        self.eliminations().iter().for_each(|&candidate| position.remove(candidate));
        self.placements().iter().for_each(|&candidate| position.place(candidate));
    }

    /// Whether it is a full house, a hidden single or a naked single.
    pub fn is_single(&self) -> bool {
        match self {
            Deduction::Se(step) => step.technique.is_single(),
            Deduction::Hodoku(step) => step.technique.is_single(),
        }
    }

    /// Its title with its rating or score, such as `X-Wing (3.2)` or `X-Wing (140)`.
    pub fn heading(&self) -> String {
        match self {
            Deduction::Se(step) => {
                step.rating.map_or_else(|| step.title(), |it| format!("{} ({it})", step.title()))
            }
            Deduction::Hodoku(step) => format!("{} ({})", step.title(), step.technique.score()),
        }
    }

    /// Its picture as SVG, in the position that it was found in.
    pub fn picture(&self, position: &Position) -> String {
        match self {
            Deduction::Se(step) => position.picture_of(step),
            Deduction::Hodoku(step) => step.picture(position),
        }
    }

    /// A long or branching chain in parts, each with its own picture. Any other step has none.
    pub fn frames(&self, position: &Position) -> Vec<Frame> {
        match self {
            Deduction::Se(step) => position.frames_of(step),
            Deduction::Hodoku(step) => step.frames(position),
        }
    }

    /// It orders the steps of one scale.
    pub(super) fn hardness(&self) -> impl Ord + use<> {
        match self {
            Deduction::Se(step) => Ok((step.rating, step.technique)),
            Deduction::Hodoku(step) => Err(step.technique.hardness()),
        }
    }
}
