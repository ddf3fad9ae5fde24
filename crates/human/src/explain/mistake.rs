//! Where a player has left the solution.

use ninefold_core::Grid;

use crate::{Candidate, Position, Words};

/// Something in a position that rules out the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// This digit is filled in, and is wrong.
    WrongEntry(Candidate),
    /// This digit is right, and is not among its cell's marks.
    MissingCandidate(Candidate),
}

impl Mistake {
    /// `wrong-entry` or `missing-candidate`.
    pub const fn name(self) -> &'static str {
        match self {
            Mistake::WrongEntry(_) => "wrong-entry",
            Mistake::MissingCandidate(_) => "missing-candidate",
        }
    }

    /// The wrong entry, or the missing candidate.
    pub const fn candidate(self) -> Candidate {
        match self {
            Mistake::WrongEntry(candidate) | Mistake::MissingCandidate(candidate) => candidate,
        }
    }
}

impl Position {
    /// The wrong entries or, if there are none, the missing candidates: a wrong entry rubs out
    /// true marks too, and those are no further mistakes.
    ///
    /// # Panics
    /// If the solution is smaller than the position.
    pub fn mistakes(&self, solution: &Grid) -> Vec<Mistake> {
        let wrong = self.grid().clues().filter(|&(cell, digit)| solution.get(cell) != Some(digit));
        let wrong: Vec<Mistake> =
            wrong.map(|(cell, digit)| Mistake::WrongEntry(Candidate { cell, digit })).collect();
        if !wrong.is_empty() {
            return wrong;
        }
        let missing = self.unmarked().filter(|&Candidate { cell, digit }| {
            self.grid().get(cell).is_none() && solution.get(cell) == Some(digit)
        });
        missing.map(Mistake::MissingCandidate).collect()
    }

    /// A mistake in words.
    pub fn describe_mistake(&self, mistake: Mistake) -> Words {
        let (shape, Candidate { cell, digit }) = (self.shape(), mistake.candidate());
        let name = shape.cell_name(cell);
        let twin = shape.peers(cell).find(|&peer| self.grid().get(peer) == Some(digit));
        let why = match (mistake, twin) {
            (Mistake::WrongEntry(_), Some(twin)) => {
                format!(
                    "{name} cannot be {digit}, because {} is. Take it back.",
                    shape.cell_name(twin)
                )
            }
            (Mistake::WrongEntry(_), None) => {
                format!("With {digit} in {name} the puzzle cannot be finished. Take it back.")
            }
            (Mistake::MissingCandidate(_), _) => {
                format!(
                    "{digit} is missing from the marks of {name}, but nothing rules it out. Put it back."
                )
            }
        };
        Words { look: format!("Look again at {name}."), why, eureka: None }
    }
}
