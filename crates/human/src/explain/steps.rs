//! The solving path from a position.

use crate::engine::Engine;
use crate::solver::Basics;
use crate::{Position, RateOptions, Step, basic, classic};

/// The iterator of [`Position::steps`]. From a puzzle's start, it takes the path that
/// [`rate`](crate::rate) does.
pub struct Steps<'a>(Walker<'a>);

enum Walker<'a> {
    Classic(Box<classic::Board>, Engine<'a>),
    Basic(Box<basic::Board>),
    Ended,
}

impl<'a> Steps<'a> {
    pub(super) fn new(position: &Position, options: &RateOptions<'a>) -> Steps<'a> {
        let walker = match position.grid().as_classic() {
            Some(values) => classic::Board::new(values).map(|mut board| {
                position.unmarked().for_each(|gone| board.remove(classic::of_candidate(gone)));
                Walker::Classic(Box::new(board), Engine::new(options))
            }),
            None => basic::Board::new(position.grid()).map(|mut board| {
                position.unmarked().for_each(|gone| board.remove(gone));
                Walker::Basic(Box::new(board))
            }),
        };
        Steps(walker.unwrap_or(Walker::Ended))
    }
}

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let step = match &mut self.0 {
            Walker::Classic(board, engine) if !board.is_full() => {
                let hint = engine.next(board).ok();
                hint.inspect(|hint| board.apply(hint)).map(|hint| engine.step(&hint))
            }
            Walker::Basic(board) => board.next_step().inspect(|step| board.apply(step)),
            _ => None,
        };
        if step.is_none() {
            self.0 = Walker::Ended;
        }
        step
    }
}

impl std::iter::FusedIterator for Steps<'_> {}
