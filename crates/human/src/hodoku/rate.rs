//! Rating a puzzle by the path that solves it.

use std::fmt;

use ninefold_core::{Grid, Limits};

use super::board::Board;
use super::path::{Move, Repertoire, Steps};
use super::{Level, Technique};

/// How hard a puzzle is on HoDoKu's scale.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// The sum of the scores of the steps.
    pub score: u32,
    /// The level of the hardest step, or the level that the score calls for if that is higher.
    pub level: Level,
    /// The hardest technique taken, if any was: see [`Technique::hardness`].
    pub hardest: Option<Technique>,
    /// The steps taken.
    pub techniques: TechniqueCounts,
    /// Whether the path reached the solution. If not, the rest are lower bounds.
    pub complete: bool,
}

/// How many steps of each technique a solving path took.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TechniqueCounts([u16; Technique::ALL.len()]);

impl TechniqueCounts {
    /// The steps of one technique.
    pub fn get(&self, technique: Technique) -> usize {
        self.0[technique as usize].into()
    }

    /// The techniques used, in order, each with its count.
    pub fn iter(&self) -> impl Iterator<Item = (Technique, usize)> + Clone {
        let counts = Technique::ALL.iter().map(|&technique| (technique, self.get(technique)));
        counts.filter(|&(_, count)| count > 0)
    }
}

impl fmt::Debug for TechniqueCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// Rates a 9×9 puzzle that has this one solution. Other sizes have no rating on this scale.
///
/// Of `limits`, only the stop signal counts.
pub fn rate(puzzle: &Grid, solution: &Grid, limits: &Limits<'_>) -> Option<Rating> {
    rate_with(puzzle, solution, Repertoire::default(), limits)
}

/// Like [`rate`], by a path that takes only some techniques, and ends where they run out.
pub fn rate_with(
    puzzle: &Grid,
    solution: &Grid,
    repertoire: Repertoire,
    limits: &Limits<'_>,
) -> Option<Rating> {
    let board = Board::new(puzzle.as_classic()?);
    let mut path = Steps::new(board, solution, repertoire, limits);
    let mut techniques = TechniqueCounts([0; _]);
    while let Some(taken) = path.advance() {
        techniques.0[match taken {
            Move::Single(single) => single.technique,
            Move::Other(step) => step.technique,
        } as usize] += 1;
    }
    let score = techniques.iter().map(|(technique, count)| technique.score() * count as u32).sum();
    let hardest =
        techniques.iter().map(|(technique, _)| technique).max_by_key(|own| own.hardness());
    let level = hardest.map_or(Level::Easy, Technique::level).max(Level::of_score(score));
    let complete = path.board.is_some_and(|board| board.marks.blanks == 0);
    Some(Rating { score, level, hardest, techniques, complete })
}
