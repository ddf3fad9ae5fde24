//! What a picture shows on top of a position. It knows no technique.

use ninefold_core::{Cell, House};

use crate::Candidate;

/// A pale colour for cells and houses, and a stronger one of the same hue for candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hue {
    pub pale: &'static str,
    pub strong: &'static str,
}

impl Hue {
    pub const BLUE: Hue = Hue { pale: "#e8f0fe", strong: "#93c5fd" };
    pub const PURPLE: Hue = Hue { pale: "#f3e8ff", strong: "#d8b4fe" };
    pub const YELLOW: Hue = Hue { pale: "#fef3c7", strong: "#fde047" };
    pub const TEAL: Hue = Hue { pale: "#ccfbf1", strong: "#5eead4" };
    pub const PINK: Hue = Hue { pale: "#fce7f3", strong: "#f9a8d4" };
    pub const GREY: Hue = Hue { pale: "#e5e7eb", strong: "#c3c8d0" };
    pub const GREEN: Hue = Hue { pale: "#dcfce7", strong: "#86efac" };
    pub const ORANGE: Hue = Hue { pale: "#ffedd5", strong: "#fdba74" };
}

/// An arrow between two candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrow {
    pub from: Candidate,
    pub to: Candidate,
    /// A dashed arrow rules a candidate out, and a solid one forces it.
    pub dashed: bool,
}

/// Within each list, later entries cover earlier ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Highlights {
    /// The picture in a line, for those who cannot see it.
    pub label: String,
    pub houses: Vec<(House, Hue)>,
    pub cells: Vec<(Cell, Hue)>,
    pub candidates: Vec<(Candidate, Hue)>,
    pub arrows: Vec<Arrow>,
    pub placements: Vec<Candidate>,
    pub eliminations: Vec<Candidate>,
    /// Cells outlined in red.
    pub outlined: Vec<Cell>,
    /// What the hues stand for.
    pub legend: Vec<(String, Hue)>,
}

impl Highlights {
    /// What a step does, as yet with nothing of why.
    pub fn concluding(label: String, placements: &[Candidate], eliminations: &[Candidate]) -> Self {
        let (placements, eliminations) = (placements.to_vec(), eliminations.to_vec());
        Highlights { label, placements, eliminations, ..Highlights::default() }
    }

    /// Says what a hue stands for, unless that is said.
    pub fn name(&mut self, name: impl Into<String>, hue: Hue) {
        if self.legend.iter().all(|(_, own)| *own != hue) {
            self.legend.push((name.into(), hue));
        }
    }
}
