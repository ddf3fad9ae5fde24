//! A step in words that a player can follow.

use std::fmt::{self, Display};

use ninefold_core::{Cell, DigitSet};

use super::chain_words;
use super::eureka::eureka;
use super::phrases::{self, house_list, list};
use crate::Technique::*;
use crate::{Candidate, Position, Step};

/// An explanation in two parts, so that a hint can give away as little as the player likes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Words {
    /// Where to look.
    pub look: String,
    /// The argument and its conclusion. A chain has a line for each link.
    pub why: String,
    /// A chain in Eureka notation, a line for each branch. A net has none.
    pub eureka: Option<String>,
}

impl Step {
    /// The technique's title, with its type if it has one.
    pub fn title(&self) -> String {
        match self.variant {
            Some(variant) => format!("{}, type {variant}", self.technique.title()),
            None => self.technique.title().to_owned(),
        }
    }

    /// What the step does: `place 5 in r1c2`, or `remove 3 from r1c1 and r1c4`.
    pub fn effect(&self) -> String {
        phrases::effect(self.shape, &self.placements, &self.eliminations)
    }
}

/// Writes `X-Wing (3.2): remove 3 from r1c1 and r1c4`.
impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.title())?;
        if let Some(rating) = self.rating {
            write!(f, " ({rating})")?;
        }
        write!(f, ": {}", self.effect())
    }
}

impl Position {
    /// The words for a step that was found in this position.
    pub fn describe(&self, step: &Step) -> Words {
        let (look, argument) = match &step.chain {
            Some(chain) => chain_words::describe(chain),
            None => Pattern { position: self, step }.describe(),
        };
        let name = step.pattern.map(|own| format!("This is the pattern called {}.\n", own.title()));
        let name = name.unwrap_or_default();
        let gap = if step.chain.is_some() { '\n' } else { ' ' };
        Words {
            look: format!("Look at {look}."),
            why: format!("{name}{argument}{gap}So {}.", step.effect()),
            eureka: step
                .chain
                .as_ref()
                .and_then(|chain| eureka(chain, &step.placements, &step.eliminations)),
        }
    }
}

struct Pattern<'a> {
    position: &'a Position,
    step: &'a Step,
}

impl Pattern<'_> {
    fn names(&self, cells: &[Cell], conjunction: &str) -> String {
        list(cells.iter().map(|&cell| self.step.shape.cell_name(cell)), conjunction)
    }

    fn with_marks(&self, cells: &[Cell]) -> String {
        phrases::with_marks(self.position, cells)
    }

    fn marks(&self, cells: &[Cell]) -> DigitSet {
        cells.iter().flat_map(|&cell| self.position.candidates(cell).iter()).collect()
    }

    fn removed(&self) -> DigitSet {
        self.step.eliminations.iter().map(|gone| gone.digit).collect()
    }

    /// Where to look, and the argument.
    fn describe(&self) -> (String, String) {
        let step = self.step;
        let (cells, digits) = (self.names(&step.cells, "and"), list(step.digits.iter(), "and"));
        let (houses, covers) = (house_list(&step.houses, "and"), house_list(&step.covers, "and"));
        let look = match step.technique {
            _ if step.variant.is_some() || step.houses.is_empty() => cells.clone(),
            FullHouse => houses.clone(),
            _ if step.digits.len() == 1 => format!("{digits} in {houses}"),
            _ => houses.clone(),
        };
        let locked = format!(
            "In {houses}, {digits} must go in {}, so it goes nowhere else in {covers}.",
            self.names(&step.cells, "or")
        );
        let hidden = format!(
            "In {houses}, {digits} fit only in {cells}, so no other digit goes in those cells."
        );
        let argument = match step.technique {
            FullHouse => {
                format!("{cells} is the last empty cell of {houses}, which lacks {digits}.")
            }
            HiddenSingle => format!("{cells} is the only place left for {digits} in {houses}."),
            NakedSingle => format!("{digits} is the only candidate left in {cells}."),
            Pointing | Claiming => locked,
            DirectPointing | DirectClaiming => format!("{locked} {}", self.single_left()),
            HiddenPair | HiddenTriple | HiddenQuad => hidden,
            DirectHiddenPair | DirectHiddenTriple => format!("{hidden} {}", self.single_left()),
            NakedPair | NakedTriple | NakedQuad => format!(
                "{cells} have only {digits} between them, and so use those digits up in {houses}."
            ),
            XWing | Swordfish | Jellyfish => format!(
                "In {houses}, every place for {digits} lies in {}. Each needs its \
                 own {digits}, so between them they use it up in {covers}.",
                house_list(&step.covers, "or")
            ),
            XyWing | XyzWing => self.wing(),
            UniqueRectangle | UniqueLoop => self.unique_loop(),
            Bug => self.bug(),
            _ => self.aligned(),
        };
        (look, argument)
    }

    fn single_left(&self) -> String {
        let (Some(&Candidate { cell, digit }), Some(base)) =
            (self.step.placements.first(), self.step.houses.first())
        else {
            return String::new();
        };
        let house = self.step.shape.house(base.kind(), cell);
        format!("That leaves {digit} one place in {house}.")
    }

    fn wing(&self) -> String {
        let (step, digit) = (self.step, list(self.removed().iter(), "and"));
        let holders = if step.technique == XyWing { "those two" } else { "the three" };
        format!(
            "{} sees {}. Whichever digit it takes, one of {holders} is {digit}, which rules out \
             {digit} wherever they are all in sight.",
            self.with_marks(&step.cells),
            self.with_marks(&step.partners),
        )
    }

    /// How a stand-in for some cells completes a naked set with the partners.
    fn naked_set(&self, extras: DigitSet) -> String {
        format!(
            "Together with {}, that uses up {} in {}.",
            self.with_marks(&self.step.partners),
            list((self.marks(&self.step.partners) | extras).iter(), "and"),
            list(&self.step.houses, "and"),
        )
    }

    fn unique_loop(&self) -> String {
        let (step, pair) = (self.step, self.step.digits);
        let roofs = step.cells.iter().filter(|&&cell| self.position.candidates(cell) != pair);
        let roofs: Vec<Cell> = roofs.copied().collect();
        let (extras, house) = (self.marks(&roofs) - pair, list(&step.houses, "and"));
        let escape = format!(
            "If {} held only {}, the two could be swapped for a second solution. To prevent \
             that, {} must be {}.",
            self.names(&step.cells, "and"),
            list(pair.iter(), "and"),
            self.names(&roofs, "or"),
            list(extras.iter(), "or"),
        );
        let hidden = step.eliminations.iter().all(|gone| step.partners.contains(&gone.cell));
        let rest = match step.variant {
            Some(2) => "A cell that sees them all cannot take that digit.".to_owned(),
            Some(3) if hidden => format!(
                "That leaves the other one and {} as the only places in {house} for {}.",
                self.names(&step.partners, "and"),
                list(((self.marks(&step.partners) - self.removed()) | pair).iter(), "and"),
            ),
            Some(3) => self.naked_set(extras),
            Some(4) => format!(
                "The other must be {}, which has no other place in {house}.",
                list((pair - self.removed()).iter(), "and")
            ),
            _ => return escape,
        };
        format!("{escape} {rest}")
    }

    fn bug(&self) -> String {
        let step = self.step;
        let escape = format!(
            "But for {digits} in {cells}, every empty cell would have two candidates and every \
             candidate two places in each house. Such a grid has no solution or several, so \
             {} must be {}.",
            self.names(&step.cells, "or"),
            list(step.digits.iter(), "or"),
            digits = list(step.digits.iter(), "and"),
            cells = self.names(&step.cells, "and"),
        );
        let shared = step.cells.iter().map(|&cell| self.position.candidates(cell) - step.digits);
        let rest = match step.variant {
            Some(2) => "A cell that sees them all cannot take that digit.".to_owned(),
            Some(3) => self.naked_set(step.digits),
            Some(4) => format!(
                "The other must be {}, which has no other place in {}.",
                list(shared.reduce(|a, b| a & b).unwrap_or_default().iter(), "and"),
                list(&step.houses, "and"),
            ),
            _ => return escape,
        };
        format!("{escape} {rest}")
    }

    fn aligned(&self) -> String {
        let step = self.step;
        let name =
            |gone: &Candidate| format!("{} in {}", gone.digit, step.shape.cell_name(gone.cell));
        format!(
            "Try each way to fill {}. Every way with {} repeats a digit in a house, or takes \
             every candidate from {}, which they all see.",
            self.with_marks(&step.cells),
            list(step.eliminations.iter().map(name), "or"),
            match step.partners.len() {
                1 => self.with_marks(&step.partners),
                _ => format!("one of {}", self.with_marks(&step.partners)),
            },
        )
    }
}
