//! A step in words that a player can follow.

use std::fmt;

use ninefold_core::{Cell, DigitSet, House, Shape};

use super::Technique::*;
use super::arguments::{and, blossom, colours, fish, or, sue_de_coq};
use super::{Evidence, Set, Step, Variant};
use crate::explain::chain_words;
use crate::explain::eureka::eureka;
use crate::explain::phrases::{self, compact, house_list, list, names, with_marks};
use crate::{Chain, Position, Reason, Words};

impl Step {
    /// HoDoKu's name for it, such as `Continuous Nice Loop`.
    pub fn title(&self) -> String {
        match self.variant {
            Some(Variant::Siamese) => format!("Siamese {}", self.technique.title()),
            Some(variant) => variant.title().to_owned(),
            None => self.technique.title().to_owned(),
        }
    }

    /// What the step does: `place 5 in r1c2`, or `remove 3 from r1c1 and r1c4`.
    pub fn effect(&self) -> String {
        phrases::effect(Shape::CLASSIC, &self.placements, &self.eliminations)
    }

    /// The words for it, in the position that it was found in.
    pub fn words(&self, position: &Position) -> Words {
        let (look, argument) = Speaker { position, step: self }.describe(&self.evidence);
        let gap = if argument.contains('\n') { '\n' } else { ' ' };
        Words {
            look: format!("Look at {look}."),
            why: format!("{argument}{gap}So {}.", self.effect()),
            eureka: self
                .chain()
                .and_then(|chain| eureka(chain, &self.placements, &self.eliminations)),
        }
    }
}

/// Writes `Skyscraper (130): remove 3 from r1c1 and r1c4`.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {}", self.title(), self.technique.score(), self.effect())
    }
}

struct Speaker<'a> {
    position: &'a Position,
    step: &'a Step,
}

impl Speaker<'_> {
    fn removed(&self) -> DigitSet {
        self.step.eliminations.iter().map(|gone| gone.digit).collect()
    }

    /// Where to look, and the argument.
    fn describe(&self, evidence: &Evidence) -> (String, String) {
        let cells = names(&self.step.cells(), "and");
        match evidence {
            Evidence::Single { house } => self.single(*house),
            Evidence::Subset { set, houses } => {
                let (digits, houses) = (and(set.digits), house_list(houses, "and"));
                let why = match self.step.technique {
                    HiddenPair | HiddenTriple | HiddenQuadruple => format!(
                        "In {houses}, {digits} fit only in {cells}, so no other digit goes in those cells."
                    ),
                    _ => format!(
                        "{cells} have only {digits} between them, and so use those digits up in {houses}."
                    ),
                };
                (houses, why)
            }
            Evidence::Fish { digit, base, cover, cells, fins, endo_fins } => {
                let look = format!("{digit} in {}", house_list(base, "and"));
                (look, fish(*digit, base, cover, cells, fins, endo_fins))
            }
            Evidence::Wing { pivot, pincers, digit } => {
                let holders =
                    if self.step.technique == XyWing { "the pincers" } else { "the three" };
                let why = format!(
                    "The pivot {} sees the pincers {}. Whichever digit it takes, one of {holders} \
                     is {digit}, which rules out {digit} wherever they are all in sight.",
                    with_marks(self.position, &[*pivot]),
                    with_marks(self.position, pincers),
                );
                (cells, why)
            }
            Evidence::Rectangle { corners, roof, partners, houses } => (
                names(&corners.cells, "and"),
                self.rectangle(corners, roof, partners.as_ref(), houses),
            ),
            Evidence::Grave { digit, .. } => {
                let why = format!(
                    "But for {digit} in {cells}, every empty cell would have two candidates and \
                     every candidate two places in each house. Such a grid has no solution or \
                     several, so {cells} must be {digit}."
                );
                (cells, why)
            }
            Evidence::SueDeCoq { core, wings } => {
                (format!("where {} meets {}", wings[0].0, wings[1].0), sue_de_coq(core, wings))
            }
            Evidence::Colours { digit, clusters } => (
                format!("the houses with two places for {digit}"),
                colours(self.step.variant, *digit, clusters),
            ),
            Evidence::Chain(chain) => {
                let (look, argument) = chain_words::describe(chain);
                (look, self.parts(chain).unwrap_or_default() + &argument)
            }
            Evidence::Sets { sets, links } => (
                list(sets.iter().map(|set| compact(&set.cells)), "and"),
                super::arguments::sets(self.removed(), sets, links),
            ),
            Evidence::Blossom { stem, petals } => {
                (compact(&[*stem]), blossom(self.position, self.removed(), *stem, petals))
            }
            Evidence::Templates { digit, .. } => {
                let verdict = match self.step.technique {
                    TemplateSet => format!("Every template has {digit} in {}", self.targets()),
                    _ => format!("No template has {digit} in {}", self.targets()),
                };
                let why = format!(
                    "A template is a way to place {digit} in every house at once. Leave out those \
                     that use a cell which is in every template of another digit. {verdict}."
                );
                (format!("every way to place {digit}"), why)
            }
            Evidence::Twins(twins) => {
                let [(look, first), (_, second)] = twins.each_ref().map(|twin| self.describe(twin));
                (
                    look,
                    format!(
                        "Two patterns share their parts. The first:\n{first}\nThe second:\n{second}"
                    ),
                )
            }
            Evidence::Solution => (
                cells,
                "No technique applies here, so this digit is taken from the solution.".to_owned(),
            ),
        }
    }

    fn targets(&self) -> String {
        let Step { placements, eliminations, .. } = self.step;
        let cells: Vec<Cell> = placements.iter().chain(eliminations).map(|own| own.cell).collect();
        names(&cells, if placements.is_empty() { "or" } else { "and" })
    }

    fn single(&self, house: Option<House>) -> (String, String) {
        let (cell, digit) = (self.targets(), and(self.step.digits()));
        match house {
            Some(house) if self.step.technique == FullHouse => (
                house.to_string(),
                format!("{cell} is the last empty cell of {house}, which lacks {digit}."),
            ),
            Some(house) => (
                format!("{digit} in {house}"),
                format!("{cell} is the only place left for {digit} in {house}."),
            ),
            None => (cell.clone(), format!("{digit} is the only candidate left in {cell}.")),
        }
    }

    /// The parts of a short chain that has a name, on a line before its links.
    fn parts(&self, chain: &Chain) -> Option<String> {
        let nodes = &chain.branches.first()?.nodes;
        let at = |index: usize| compact(&nodes[index].cells().collect::<Vec<_>>());
        let house = |index: usize| match nodes[index].reason {
            Reason::LastPlace(house) => house.to_string(),
            _ => at(index),
        };
        let (digit, last) = (nodes[0].candidate.digit, nodes.len() - 1);
        let ends = [0, last].map(|index| nodes[index].candidate.cell);
        let two_links = |near: &str, far: &str| {
            format!(
                "{digit} has two places in {} and two in {}. {near} {} and {} see each other; {far} are {}.\n",
                house(1),
                house(3),
                at(1),
                at(2),
                names(&ends, "and")
            )
        };
        Some(match self.step.technique {
            Skyscraper => two_links("Its base cells", "its tops"),
            TwoStringKite => two_links("In one box,", "the ends of the strings"),
            TurbotFish => two_links("Of those,", "the far ends"),
            EmptyRectangle => format!(
                "In {}, the places for {digit} lie on one row and one column, and leave a \
                 rectangle empty. In {}, {digit} has two places.\n",
                house(3),
                house(1)
            ),
            WWing => format!(
                "The wings {} each see one of the two places for {} in {}.\n",
                with_marks(self.position, &ends),
                nodes[1].candidate.digit,
                house(3)
            ),
            RemotePair => format!(
                "{} have only {}, which alternate along them. So any two an odd number of links \
                 apart hold both digits. Take the two ends:\n",
                list((0..=last).step_by(2).map(at), "and"),
                and(self.position.candidates(ends[0]))
            ),
            _ => return None,
        })
    }

    fn rectangle(
        &self,
        corners: &Set,
        roof: &Set,
        partners: Option<&Set>,
        houses: &[House],
    ) -> String {
        let (pair, houses) = (corners.digits, house_list(houses, "and"));
        let danger = format!(
            "None of {} is given. If they held only {}, the two could be swapped for a second solution.",
            names(&corners.cells, "and"),
            and(pair)
        );
        let escape =
            format!("To prevent that, {} must be {}.", names(&roof.cells, "or"), or(roof.digits));
        let (kept, lost) = (and(pair - self.removed()), and(self.removed()));
        let rest = match (self.step.technique, partners) {
            (_, Some(set)) => format!(
                "{escape} Together with {}, that uses up {} in {houses}.",
                with_marks(self.position, &set.cells),
                and(set.digits)
            ),
            (Uniqueness1 | AvoidableRectangle1, _) => escape,
            (Uniqueness4, _) => {
                format!("{escape} The other must be {kept}, which has no other place in {houses}.")
            }
            (Uniqueness6, _) => format!(
                "In {houses}, {lost} fits only in the rectangle, so it takes one diagonal. In {} \
                 it would leave {kept} to the other two corners, and complete the pattern.",
                names(&roof.cells, "and")
            ),
            (HiddenRectangle, _) => format!(
                "In {houses}, {kept} fits only in the rectangle. With {lost} in {}, the two corners \
                 beside it would be {kept} and the opposite one {lost}, which completes the pattern.",
                self.targets()
            ),
            _ => format!("{escape} A cell that sees them all cannot take that digit."),
        };
        format!("{danger} {rest}")
    }
}
