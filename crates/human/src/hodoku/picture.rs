//! What to highlight for each kind of evidence.

use ninefold_core::{Cell, DigitSet, House};

use super::{Evidence, Set, Step, Technique};
use crate::explain::highlights::{Highlights, Hue};
use crate::{Candidate, Frame, Position, Reason};

/// For sets, petals and colours, in turn. A long list repeats them.
const HUES: [Hue; 6] = [Hue::YELLOW, Hue::TEAL, Hue::PURPLE, Hue::ORANGE, Hue::PINK, Hue::GREY];

/// The name of one of several sets: A, B, C…
pub(super) fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

impl Step {
    /// The position that it was found in, as an SVG document: the parts of the pattern in colours
    /// that a legend names, the placement on dark green and the eliminations on red.
    pub fn picture(&self, position: &Position) -> String {
        let mut painter = Painter { position, technique: self.technique, shown: self.conclusion() };
        painter.paint(&self.evidence);
        position.draw(&painter.shown)
    }

    /// A long or branching chain in parts, each with its words and its own picture. Any other step
    /// has none.
    pub fn frames(&self, position: &Position) -> Vec<Frame> {
        self.chain().map_or_else(Vec::new, |chain| position.frames(chain, &self.conclusion()))
    }

    fn conclusion(&self) -> Highlights {
        Highlights::concluding(self.to_string(), &self.placements, &self.eliminations)
    }
}

struct Painter<'a> {
    position: &'a Position,
    technique: Technique,
    shown: Highlights,
}

impl Painter<'_> {
    fn houses(&mut self, name: &str, houses: &[House], hue: Hue) {
        for &house in houses {
            self.shown.houses.push((house, hue));
            self.shown.name(name, hue);
        }
    }

    fn marks(&mut self, name: &str, cells: &[Cell], digits: DigitSet, hue: Hue) {
        for &cell in cells {
            for digit in (self.position.candidates(cell) & digits).iter() {
                self.shown.candidates.push((Candidate { cell, digit }, hue));
                self.shown.name(name, hue);
            }
        }
    }

    fn cells(&mut self, name: &str, cells: &[Cell], digits: DigitSet, hue: Hue) {
        for &cell in cells {
            self.shown.cells.push((cell, hue));
            self.shown.name(name, hue);
        }
        self.marks(name, cells, digits, hue);
    }

    fn set(&mut self, name: &str, set: &Set, hue: Hue) {
        self.cells(name, &set.cells, set.digits, hue);
    }

    fn paint(&mut self, evidence: &Evidence) {
        let only = |digit: &_| DigitSet::only(*digit);
        match evidence {
            Evidence::Single { house } => {
                self.shown.houses.extend(house.map(|house| (house, Hue::BLUE)));
                let cells = self.shown.placements.iter().map(|put| (put.cell, Hue::YELLOW));
                self.shown.cells.extend(cells);
            }
            Evidence::Subset { set, houses } => {
                self.houses("house", houses, Hue::BLUE);
                self.set("set", set, Hue::YELLOW);
            }
            Evidence::Fish { digit, base, cover, cells, fins, endo_fins } => {
                self.houses("cover", cover, Hue::PURPLE);
                self.houses("base", base, Hue::BLUE);
                self.marks("base", cells, only(digit), Hue::BLUE);
                self.cells("fin", fins, only(digit), Hue::YELLOW);
                self.cells("endo fin", endo_fins, only(digit), Hue::TEAL);
            }
            Evidence::Wing { pivot, pincers, digit } => {
                self.cells("pivot", &[*pivot], self.position.candidates(*pivot), Hue::YELLOW);
                self.cells("pincers", pincers, only(digit), Hue::TEAL);
            }
            Evidence::Rectangle { corners, roof, partners, houses } => {
                self.houses("house", houses, Hue::BLUE);
                self.set("rectangle", corners, Hue::YELLOW);
                self.marks("other digits", &roof.cells, roof.digits, Hue::PURPLE);
                partners.iter().for_each(|set| self.set("naked set", set, Hue::TEAL));
            }
            Evidence::Grave { cell, digit } => {
                self.cells("extra candidate", &[*cell], only(digit), Hue::YELLOW)
            }
            Evidence::SueDeCoq { core, wings: [(line, in_line), (block, in_block)] } => {
                self.houses("line and box", &[*line, *block], Hue::BLUE);
                self.set("core", core, Hue::YELLOW);
                for (name, set, hue) in
                    [("line's set", in_line, Hue::TEAL), ("box's set", in_block, Hue::PURPLE)]
                {
                    self.set(name, set, hue);
                    self.marks(name, &core.cells, set.digits, hue);
                }
            }
            Evidence::Colours { digit, clusters } => {
                for (index, cells) in clusters.iter().flatten().enumerate() {
                    self.cells(
                        &format!("colour {}", letter(index)),
                        cells,
                        only(digit),
                        HUES[index],
                    );
                }
            }
            Evidence::Chain(chain) => {
                if self.technique < Technique::XChain {
                    for node in chain.branches.iter().flat_map(|branch| &branch.nodes) {
                        if let Reason::LastPlace(house) = node.reason {
                            self.houses("strong link", &[house], Hue::BLUE);
                        }
                    }
                }
                self.shown.add_chain(chain)
            }
            Evidence::Sets { sets, links } => {
                for (index, set) in sets.iter().enumerate() {
                    self.set(&format!("set {}", letter(index)), set, HUES[index % HUES.len()]);
                }
                for (pair, &digits) in sets.windows(2).zip(links) {
                    pair.iter().for_each(|set| {
                        self.marks("restricted digit", &set.cells, digits, Hue::BLUE)
                    });
                }
            }
            Evidence::Blossom { stem, petals } => {
                self.cells("stem", &[*stem], self.position.candidates(*stem), Hue::BLUE);
                for ((digit, set), hue) in petals.iter().zip(HUES.into_iter().cycle()) {
                    self.set(&format!("petal of {digit}"), set, hue);
                    self.marks("stem", &set.cells, only(digit), Hue::BLUE);
                }
            }
            Evidence::Templates { digit, cells } => {
                self.cells("in a template", cells, only(digit), Hue::YELLOW)
            }
            Evidence::Twins(twins) => twins.iter().for_each(|twin| self.paint(twin)),
            Evidence::Solution => {}
        }
    }
}
