//! Which of a row's named fields is the puzzle, and which the solution.

use std::cmp::Reverse;

use ninefold_core::Grid;

use crate::error::Fault;
use crate::parser::{Parsed, Role, Settings};

/// Likeliest first. The last few often hold a count or a title, so they count only over a grid.
const PUZZLE_NAMES: &[&str] = &[
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "input",
    "inputs",
    "problem",
    "unsolved",
    "mission",
    "initialboard",
    "board",
    "grid",
    "sudoku",
    "clues",
    "givens",
    "x",
];
const SURE_PUZZLE_NAMES: usize = 15;

const SOLUTION_NAMES: &[&str] = &[
    "solution",
    "solutions",
    "answer",
    "answers",
    "solved",
    "output",
    "outputs",
    "target",
    "targets",
    "label",
    "labels",
    "y",
];
const SURE_SOLUTION_NAMES: usize = 5;

/// The words of the last part of a name such as `data.Puzzle ID`, in lower case.
fn name_words(name: &str) -> Vec<String> {
    let last = name.rsplit('.').next().unwrap_or(name);
    let words = last.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

fn rank(name: &str, names: &[&str]) -> Option<usize> {
    let name = name_words(name).concat();
    names.iter().position(|known| *known == name)
}

pub(crate) fn names_a_puzzle(name: &str) -> bool {
    rank(name, &PUZZLE_NAMES[..SURE_PUZZLE_NAMES]).is_some()
}

pub(crate) fn names_a_solution(name: &str) -> bool {
    let sure = &SOLUTION_NAMES[..SURE_SOLUTION_NAMES];
    rank(name, SOLUTION_NAMES).is_some() || name_words(name).iter().any(|it| sure.contains(&&**it))
}

fn names_something_else(name: &str) -> bool {
    let others = ["id", "hash", "key", "index", "seed", "mask", "candidates", "marks", "state"];
    name_words(name).iter().any(|word| others.contains(&word.as_str()))
}

/// The field that an option names: by its name, in any letter case if need be, or by its number.
pub(crate) fn find(names: &[String], wanted: &str) -> Option<usize> {
    let loosely = |name: &String| name.trim().to_lowercase() == wanted.trim().to_lowercase();
    (names.iter().position(|name| name == wanted))
        .or_else(|| names.iter().position(loosely))
        .or_else(|| wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < names.len()))
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Columns {
    pub puzzle: usize,
    pub solution: Option<usize>,
}

/// Why no columns were chosen.
pub(crate) enum Doubt {
    /// No field looks like a puzzle.
    Nothing,
    /// These two look alike.
    Several(String, String),
    /// An option names this field, which is not there.
    Missing(String),
}

impl Doubt {
    pub fn describe(&self, names: &[String]) -> String {
        let mut listed: Vec<String> = names.iter().take(12).map(|it| format!("{it:.40}")).collect();
        listed.retain(|name| !name.is_empty());
        match self {
            Doubt::Nothing => format!(
                "none of the columns {listed:?} holds a puzzle; --puzzle-column can name one"
            ),
            Doubt::Several(first, second) => format!(
                "both {first:?} and {second:?} hold puzzles; choose one with --puzzle-column"
            ),
            Doubt::Missing(name) if listed.is_empty() => {
                format!(
                    "there is no column {name:?}: there is no header, and {} columns",
                    names.len()
                )
            }
            Doubt::Missing(name) => format!("there is no column {name:?} among {listed:?}"),
        }
    }

    pub fn into_fault(self, names: &[String]) -> Fault {
        match self {
            Doubt::Nothing => Fault::content(self.describe(names)),
            _ => Fault::Request(self.describe(names)),
        }
    }
}

/// Chooses by the options, else by the names and by what the fields of one row hold.
pub(crate) fn choose(
    names: &[String],
    row: &[Parsed],
    settings: &Settings,
) -> Result<Columns, Doubt> {
    let asked = |option: &Option<String>| {
        let found = |name: &String| find(names, name).ok_or_else(|| Doubt::Missing(name.clone()));
        option.as_ref().map(found).transpose()
    };
    let fields = Fields { names, row };
    let solution = asked(&settings.options.solution_column)?;
    let puzzle = match (asked(&settings.options.puzzle_column)?, settings.role) {
        (Some(puzzle), _) => puzzle,
        (None, Role::Puzzle) => fields.puzzle(solution)?,
        (None, Role::Solution) => {
            let puzzle = solution.or(fields.solution(None)).ok_or(Doubt::Nothing)?;
            return Ok(Columns { puzzle, solution: None });
        }
    };
    Ok(Columns { puzzle, solution: solution.or(fields.solution(Some(puzzle))) })
}

struct Fields<'a> {
    names: &'a [String],
    row: &'a [Parsed],
}

impl Fields<'_> {
    fn grid(&self, index: usize) -> Option<&Grid> {
        self.row.get(index)?.as_ref().ok()
    }

    /// The field with the likeliest of `names`, among those that pass `test`.
    fn named(&self, names: &[&str], test: impl Fn(usize) -> bool) -> Option<usize> {
        let ranked = (0..self.names.len()).filter(|&index| test(index));
        ranked.filter_map(|it| Some((rank(&self.names[it], names)?, it))).min().map(|(_, it)| it)
    }

    fn puzzle(&self, solution: Option<usize>) -> Result<usize, Doubt> {
        let free = |index: usize| Some(index) != solution;
        let has_blanks = |index| free(index) && self.grid(index).is_some_and(|it| !it.is_full());
        let sure = &PUZZLE_NAMES[..SURE_PUZZLE_NAMES];
        let by_name = (self.named(PUZZLE_NAMES, has_blanks))
            .or_else(|| self.named(sure, |index| free(index) && self.grid(index).is_some()));
        if let Some(index) = by_name {
            return Ok(index);
        }
        let mut grids: Vec<(usize, &Grid)> = (self.names.iter().enumerate())
            .filter(|&(at, name)| {
                free(at) && !names_a_solution(name) && !names_something_else(name)
            })
            .filter_map(|(index, _)| Some((index, self.grid(index)?)))
            .collect();
        let merit = |grid: &Grid| (Reverse(grid.shape().side()), grid.is_full());
        grids.sort_by_key(|(_, grid)| merit(grid));
        // A column that is named as the puzzle may be damaged in this one row.
        let damaged = self.named(sure, free);
        match grids[..] {
            [(first, a), (second, b), ..] if merit(a) == merit(b) && !a.is_full() => {
                damaged.ok_or(Doubt::Several(self.names[first].clone(), self.names[second].clone()))
            }
            [(index, grid), ..] if !grid.is_full() => Ok(index),
            _ => damaged.or(grids.first().map(|(index, _)| *index)).ok_or(Doubt::Nothing),
        }
    }

    fn solution(&self, puzzle: Option<usize>) -> Option<usize> {
        let free = |index: usize| Some(index) != puzzle;
        let shape = puzzle.and_then(|index| self.grid(index)).map(Grid::shape);
        let full = |&index: &usize| {
            let fits = |grid: &Grid| grid.is_full() && shape.is_none_or(|it| it == grid.shape());
            free(index) && self.grid(index).is_some_and(fits)
        };
        // `solutions` may be a count, which is shorter than any damaged grid.
        let no_count = |index| free(index) && !is_count(self.row.get(index));
        (self.named(SOLUTION_NAMES, |index| free(index) && self.grid(index).is_some()))
            .or_else(|| self.named(&SOLUTION_NAMES[..SURE_SOLUTION_NAMES - 1], no_count))
            .or_else(|| (0..self.names.len()).find(full))
    }
}

fn is_count(field: Option<&Parsed>) -> bool {
    field.is_some_and(|field| field.as_ref().is_err_and(crate::Problem::is_short_number))
}
