//! What to highlight for a step or a mistake.

use super::highlights::{Highlights, Hue};
use crate::{Candidate, ChainKind, Frame, Mistake, Position, Step};

impl Position {
    /// The grid with its marks, as an SVG document.
    pub fn picture(&self) -> String {
        self.picture_of_mistakes(&[])
    }

    /// The grid with a step that was found in it: the pattern tinted, the placement on dark green,
    /// the eliminations on red. A chain's true nodes are light green and its false ones orange;
    /// a dashed arrow rules a candidate out, and a solid one forces it.
    pub fn picture_of(&self, step: &Step) -> String {
        let mut shown = conclusion(step);
        if step.chain.as_ref().is_none_or(|chain| chain.kind == ChainKind::Cycle) {
            shown.houses.extend(step.covers.iter().map(|&house| (house, Hue::PURPLE)));
            shown.houses.extend(step.houses.iter().map(|&house| (house, Hue::BLUE)));
            shown.cells.extend(step.partners.iter().map(|&cell| (cell, Hue::TEAL)));
            shown.cells.extend(step.cells.iter().map(|&cell| (cell, Hue::YELLOW)));
        }
        match &step.chain {
            Some(chain) => shown.add_chain(chain),
            None => {
                for &cell in step.cells.iter().chain(&step.partners) {
                    let digits = (self.candidates(cell) & step.digits).iter();
                    let keys = digits.map(|digit| (Candidate { cell, digit }, Hue::BLUE));
                    shown.candidates.extend(keys);
                }
            }
        }
        self.draw(&shown)
    }

    /// A long or branching chain in parts, each with its words and its own picture. Any other step
    /// has none.
    pub fn frames_of(&self, step: &Step) -> Vec<Frame> {
        step.chain.as_ref().map_or_else(Vec::new, |chain| self.frames(chain, &conclusion(step)))
    }

    /// The grid with the cells of some mistakes outlined in red.
    pub fn picture_of_mistakes(&self, mistakes: &[Mistake]) -> String {
        self.draw(&Highlights {
            label: format!("A {} Sudoku grid", self.shape()),
            outlined: mistakes.iter().map(|mistake| mistake.candidate().cell).collect(),
            ..Highlights::default()
        })
    }
}

fn conclusion(step: &Step) -> Highlights {
    Highlights::concluding(step.to_string(), &step.placements, &step.eliminations)
}
