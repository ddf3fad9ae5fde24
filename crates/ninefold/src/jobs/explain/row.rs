//! The position in a row.

use ninefold_corpus::{Batch, Problem, Row};
use ninefold_human::Position;

/// Where a row leaves the player: at the start of a puzzle, in a game in progress, or at some
/// pencil marks.
pub fn position_of(batch: &Batch, row: Row<'_>) -> Result<Position, Problem> {
    let marked = row.marks.map(Position::from);
    let givens = match row.puzzle {
        Ok(at) => &batch.puzzles()[at],
        Err(problem) => return marked.ok_or_else(|| problem.clone()),
    };
    let entries = row.entries.unwrap_or(givens);
    let position = marked.map_or_else(|| Some(Position::new(entries)), |it| it.within(entries));
    (position.and_then(|position| position.within(givens)))
        .ok_or_else(|| Problem::new("the player's digits or marks do not keep the givens"))
}
