//! The solving path, and the steps that are open at one point of it.

use ninefold_core::{Grid, Limits};

use super::board::Board;
use super::finders::singles::{self, Single};
use super::search::Search;
use super::{Evidence, Kind, Step, Technique, finders};
use crate::Position;
use crate::classic::{Cells, cells, of_candidate, to_candidate};

/// The techniques that a path may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repertoire {
    /// A bit for each. Those of the first set are tried before those of the second.
    rounds: [u128; 2],
}

impl Repertoire {
    /// Those that pass a test. Singles are always among them. A naked or hidden set counts on the
    /// sets before it in the order having been tried.
    pub fn of(wanted: impl Fn(Technique) -> bool) -> Repertoire {
        let techniques = Technique::ALL.iter().filter(|&&own| wanted(own) && !own.is_single());
        Repertoire {
            rounds: [techniques.fold(0, |set, &technique| set | 1 << technique as usize), 0],
        }
    }

    /// Whether a technique other than a single is among them.
    pub fn contains(self, technique: Technique) -> bool {
        (self.rounds[0] | self.rounds[1]) >> technique as usize & 1 == 1
    }

    /// These, and where they find nothing, those of another.
    pub fn or_else(self, other: Repertoire) -> Repertoire {
        let [first, rest] = [self, other].map(|own| own.rounds[0] | own.rounds[1]);
        Repertoire { rounds: [first, rest & !first] }
    }
}

/// The scale's own.
impl Default for Repertoire {
    fn default() -> Repertoire {
        Repertoire::of(Technique::is_default)
    }
}

/// A step, which a single becomes only for those who want to see it.
pub(super) enum Move {
    Single(Single),
    Other(Step),
}

/// The iterator of [`steps`].
pub struct Steps<'a> {
    /// None if the grid is not 9×9, or has a clash.
    pub(super) board: Option<Board>,
    solution: &'a Grid,
    repertoire: Repertoire,
    limits: Limits<'a>,
    /// For each technique in turn that has found nothing, the candidates when it last did so.
    failures: Vec<[Cells; 9]>,
}

/// The scale's steps from a position, until the grid is full or `limits` stop the search. Only 9×9
/// grids have any. From a puzzle's start, it is the path that [`rate`](super::rate) takes.
///
/// The steps are sound if the givens have this one solution, and the position has no
/// [`mistakes`](Position::mistakes). Only brute force looks at the solution.
pub fn steps<'a>(position: &Position, solution: &'a Grid, limits: &Limits<'a>) -> Steps<'a> {
    Steps::new(board_of(position), solution, Repertoire::default(), limits)
}

pub(super) fn board_of(position: &Position) -> Option<Board> {
    let mut board = Board::new(position.givens().as_classic()?)?;
    board.fill(position.grid().as_classic()?)?;
    for gone in position.unmarked().map(of_candidate) {
        if board.has(gone / 9, gone % 9) {
            board.remove(gone / 9, gone % 9);
        }
    }
    Some(board)
}

impl<'a> Steps<'a> {
    pub(super) fn new(
        board: Option<Board>,
        solution: &'a Grid,
        repertoire: Repertoire,
        limits: &Limits<'a>,
    ) -> Steps<'a> {
        Steps { board, solution, repertoire, limits: *limits, failures: Vec::new() }
    }

    /// Takes the next step.
    #[inline]
    pub(super) fn advance(&mut self) -> Option<Move> {
        let board = self.board.as_mut().filter(|board| board.marks.blanks > 0)?;
        if let Some(single) = singles::first(board) {
            board.place(single.candidate / 9, single.candidate % 9);
            return Some(Move::Single(single));
        }
        for (nth, technique) in self
            .repertoire
            .rounds
            .into_iter()
            .flat_map(cells)
            .map(|index| Technique::ALL[index])
            .enumerate()
        {
            if nth == self.failures.len() {
                self.failures.push([Cells::MAX; 9]);
            }
            let search =
                Search::new(technique, false, &self.limits).since(&self.failures[nth], board);
            let step = match technique {
                Technique::BruteForce => brute_force(board, self.solution),
                _ => look(board, search).next(),
            };
            // The searches before these take microseconds, and never ask.
            if technique >= Technique::NiceLoop && self.limits.stopped() {
                return None;
            }
            if let Some(step) = step {
                for gone in &step.eliminations {
                    board.remove(gone.cell.index(), gone.digit.index());
                }
                for put in &step.placements {
                    board.place(put.cell.index(), put.digit.index());
                }
                return Some(Move::Other(step));
            }
            self.failures[nth] = board.holders;
        }
        None
    }
}

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        Some(match self.advance()? {
            Move::Single(single) => placing(single.technique, single.candidate, single.evidence()),
            Move::Other(step) => step,
        })
    }
}

fn placing(technique: Technique, candidate: usize, evidence: Evidence) -> Step {
    let placements = vec![to_candidate(candidate)];
    Step { technique, variant: None, placements, eliminations: Vec::new(), evidence }
}

/// Fills the middle one of the empty cells from the solution.
fn brute_force(board: &Board, solution: &Grid) -> Option<Step> {
    let cell = cells(board.open()).nth(board.open().count_ones() as usize / 2)?;
    let digit = usize::from(solution.as_classic()?[cell].checked_sub(1)?);
    let step = || placing(Technique::BruteForce, cell * 9 + digit, Evidence::Solution);
    board.has(cell, digit).then(step)
}

fn look(board: &Board, mut search: Search<'_>) -> impl Iterator<Item = Step> + use<> {
    // Whether it ended early or not, what it found is in the search.
    let _ = finders::find(board, &mut search);
    search.finish()
}

/// The steps that are open in a position, in the scale's order: those of one kind, or else of every
/// technique, on by default or not. Of the patterns of a kind that have the same result, the
/// simplest stands for all. Brute force is listed only if it is asked for, or nothing else is open.
///
/// If `limits` stop the search, the list is not complete. Otherwise this is as for [`steps`].
pub fn open_steps(
    position: &Position,
    solution: &Grid,
    kind: Option<Kind>,
    limits: &Limits<'_>,
) -> Vec<Step> {
    let (Some(board), mut steps) = (board_of(position), Vec::new()) else { return Vec::new() };
    let wanted = Technique::ALL.iter().filter(|&&own| kind.is_none_or(|kind| kind.involves(own)));
    for &technique in wanted.take_while(|_| !limits.stopped()) {
        steps.extend(look(&board, Search::new(technique, true, limits)));
        if technique == Technique::BruteForce && steps.is_empty() {
            steps.extend(brute_force(&board, solution));
        }
    }
    if let Some(Kind::Variant(variant)) = kind {
        steps.retain(|step| step.variant == Some(variant));
    }
    steps
}
