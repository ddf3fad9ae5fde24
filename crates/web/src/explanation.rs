//! What Explain says, and what it draws on the board.

use ninefold::explain::{Deduction, Ending, Options, Origin, explain};
use ninefold::rating::{Candidate, Mistake, Position, Step, Words};
use ninefold::{Cell, DigitSet, Grid, Limits};
use serde::Serialize;

/// A cell and a digit.
type Mark = (usize, u8);

#[derive(Debug, Default, Serialize)]
pub(crate) struct Explanation {
    mistake: bool,
    title: String,
    look: String,
    why: String,
    /// The cells to look at.
    region: Vec<usize>,
    /// The cells that the argument rests on.
    pattern: Vec<usize>,
    placements: Vec<Mark>,
    eliminations: Vec<Mark>,
    /// Each cell's candidates before the step, as the argument takes them.
    candidates: Vec<u32>,
}

impl Explanation {
    pub(crate) fn next(
        givens: &Grid,
        values: &Grid,
        notes: &[u16],
    ) -> Result<Option<Explanation>, String> {
        let origin = Origin::new(givens, &Limits::UNIQUE)?;
        let mut position =
            Position::new(values).within(givens).ok_or("The grid does not match its givens.")?;
        for (cell, &notes) in givens.shape().cells().zip(notes).filter(|(_, notes)| **notes != 0) {
            position.restrict(cell, DigitSet::from_bits(notes.into()));
        }
        let mut options = Options::default();
        (options.most, options.puzzle) = (Some(1), Some(&origin));
        let mut account = explain(&position, &options, &Limits::UNIQUE);
        Ok(match account.ending {
            Ending::Mistaken(all) => all.first().map(|&it| Explanation::of_mistake(&position, it)),
            _ => match account.steps.pop() {
                Some((Deduction::Se(it), words)) => {
                    Some(Explanation::of_step(&position, &it, words))
                }
                _ => None,
            },
        })
    }

    fn of_mistake(position: &Position, mistake: Mistake) -> Explanation {
        let words = position.describe_mistake(mistake);
        let cell = mistake.candidate().cell.index();
        Explanation {
            mistake: true,
            title: "A mistake".into(),
            look: words.look,
            why: words.why,
            region: vec![cell],
            pattern: vec![cell],
            ..Explanation::default()
        }
    }

    fn of_step(position: &Position, step: &Step, words: Words) -> Explanation {
        let shape = step.shape;
        let houses = step.houses.iter().flat_map(|&house| shape.cells_of(house));
        let region = match step.variant.is_some() || step.chain.is_some() || step.houses.is_empty()
        {
            true => indices(step.cells.iter().copied()),
            false => indices(houses),
        };
        let branches = step.chain.iter().flat_map(|chain| &chain.branches);
        let links = branches.flat_map(|branch| &branch.nodes).map(|node| node.candidate.cell);
        Explanation {
            mistake: false,
            title: step.title(),
            look: words.look,
            why: words.why,
            region,
            pattern: indices(step.cells.iter().chain(&step.partners).copied().chain(links)),
            placements: marks(&step.placements),
            eliminations: marks(&step.eliminations),
            candidates: shape.cells().map(|cell| position.candidates(cell).bits()).collect(),
        }
    }
}

fn indices(cells: impl Iterator<Item = Cell>) -> Vec<usize> {
    cells.map(Cell::index).collect()
}

fn marks(candidates: &[Candidate]) -> Vec<Mark> {
    candidates.iter().map(|mark| (mark.cell.index(), mark.digit.get())).collect()
}

#[cfg(test)]
mod tests {
    use ninefold::Digit;
    use ninefold::generate::{Generated, Request};
    use ninefold::rating::Level;

    use super::*;

    fn expert(seed: u64) -> Generated {
        Request::new().level(Level::Expert).generator(seed).unwrap().puzzles().next().unwrap()
    }

    #[test]
    fn following_the_explanations_solves_the_puzzle() {
        for Generated { puzzle, solution, .. } in (0..4).map(expert) {
            let (mut values, mut notes) = (puzzle.clone(), [0; 81]);
            for _ in 0..729 {
                let Some(step) = Explanation::next(&puzzle, &values, &notes).unwrap() else {
                    break;
                };
                assert!(!step.mistake && !step.region.is_empty(), "{step:?}");
                for &(cell, digit) in &step.eliminations {
                    let kept = if notes[cell] == 0 { 0x1ff } else { notes[cell] };
                    notes[cell] = kept & step.candidates[cell] as u16 & !(1 << (digit - 1));
                }
                for &(cell, digit) in &step.placements {
                    values.set(Cell::new(cell), Digit::new(digit));
                }
            }
            assert_eq!(values, solution);
        }
    }

    #[test]
    fn a_mistake_comes_before_any_step() {
        let Generated { puzzle, solution, .. } = expert(0);
        let (cell, right) = solution.clues().find(|&(cell, _)| puzzle.get(cell).is_none()).unwrap();
        let wrong = Digit::from_index((right.index() + 1) % 9);
        let (mut values, mut notes) = (puzzle.clone(), [0; 81]);
        values.set(cell, Some(wrong));
        notes[cell.index()] = 1 << wrong.index();
        for (values, notes) in [(&values, &[0; 81]), (&puzzle, &notes)] {
            let found = Explanation::next(&puzzle, values, notes).unwrap().unwrap();
            assert!(found.mistake);
            assert_eq!(found.region, [cell.index()]);
        }
    }
}
