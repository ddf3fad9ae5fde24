//! What to highlight for a step or a mistake.

use super::highlights::{Arrow, Highlights, Hue};
use crate::{Candidate, Chain, ChainKind, Mistake, Position, Reason, Step};

impl Position {
    /// The grid with its marks, as an SVG document.
    pub fn picture(&self) -> String {
        self.picture_of_mistakes(&[])
    }

    /// The grid with a step that was found in it: the pattern tinted, the placement on dark green,
    /// the eliminations on red. A chain's true nodes are light green and its false ones orange;
    /// a dashed arrow rules a candidate out, and a solid one forces it.
    pub fn picture_of(&self, step: &Step) -> String {
        let mut shown = Highlights {
            label: step.to_string(),
            placements: step.placements.clone(),
            eliminations: step.eliminations.clone(),
            ..Highlights::default()
        };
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

    /// The grid with the cells of some mistakes outlined in red.
    pub fn picture_of_mistakes(&self, mistakes: &[Mistake]) -> String {
        self.draw(&Highlights {
            label: format!("A {} Sudoku grid", self.shape()),
            outlined: mistakes.iter().map(|mistake| mistake.candidate().cell).collect(),
            ..Highlights::default()
        })
    }
}

impl Highlights {
    fn add_chain(&mut self, chain: &Chain) {
        let start = chain.branches.first().and_then(|branch| branch.nodes.first());
        match chain.kind {
            ChainKind::Region(house, _) => self.houses.push((house, Hue::BLUE)),
            _ => self.cells.extend(start.map(|node| (node.candidate.cell, Hue::YELLOW))),
        }
        for branch in &chain.branches {
            for node in &branch.nodes {
                let (to, dashed) = (node.candidate, node.reason == Reason::Excluded);
                self.candidates.push((to, if node.on { Hue::GREEN } else { Hue::ORANGE }));
                for from in node.parents.iter().map(|&parent| branch.nodes[parent].candidate) {
                    if !self.arrows.iter().any(|drawn| (drawn.from, drawn.to) == (from, to)) {
                        self.arrows.push(Arrow { from, to, dashed });
                    }
                }
            }
        }
    }
}
