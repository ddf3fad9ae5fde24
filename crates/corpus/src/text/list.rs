//! One puzzle a line, among any other words.

use ninefold_core::{Grid, Shape};

use crate::Problem;
use crate::cells::{self, PENCIL_MARKS, classic, is_cell, is_scientific, is_separator, words};
use crate::input::Line;
use crate::parser::{Parsed, Role, Settings, Sink};

/// A list's habits so far, which settle what one line cannot.
#[derive(Clone)]
pub(super) struct List {
    asked: Option<Shape>,
    role: Role,
    keep_solutions: bool,
    /// Where the last puzzle began in its line.
    offset: usize,
    last_side: usize,
    /// Whether the last line that could be read had a solution too.
    paired: bool,
    /// Whether the last solution came right after its puzzle.
    solution_is_next: bool,
}

impl List {
    pub fn new(settings: &Settings) -> List {
        List {
            asked: settings.shape(),
            role: settings.role,
            keep_solutions: settings.options.keep_solutions,
            offset: 0,
            last_side: 0,
            paired: false,
            solution_is_next: false,
        }
    }

    /// Takes a 9×9 puzzle that stands where the last one did, if the rest of the line is plain.
    #[inline]
    pub fn read_quickly(&mut self, line: &Line<'_>, sink: &mut Sink) -> bool {
        let Some((before, rest)) = line.text.split_at_checked(self.offset) else { return false };
        let Some((word, after)) = rest.split_at_checked(81) else { return false };
        let separates = |byte: Option<&u8>| byte.is_none_or(|&byte| is_separator(byte.into()));
        let commented = || before.iter().any(|byte| b"#%/".contains(byte));
        if self.last_side != 9
            || !separates(before.last())
            || !separates(after.first())
            || commented()
        {
            return false;
        }
        let Some(puzzle) = classic(word) else { return false };
        if (line.text.len() > 81 || self.paired) && puzzle.is_full() {
            return false;
        }
        let mut solution = None;
        if self.keep_solutions && (after.len() > 60 || self.paired) {
            match after.get(1..).and_then(classic) {
                Some(grid) if self.paired => solution = Some(Ok(grid)),
                _ => return false,
            }
        }
        sink.push(line.place.clone(), Ok(puzzle), solution);
        true
    }

    /// The line's puzzle, and the solution if it states one.
    pub fn read(&mut self, text: &str) -> (Parsed, Option<Parsed>) {
        let (puzzle, solution) = match self.among_words(text) {
            Some(found) => found,
            None => self.spread_out(text),
        };
        if let Ok(puzzle) = &puzzle {
            self.last_side = puzzle.shape().side();
            self.paired = solution.is_some();
        }
        (puzzle, solution)
    }

    /// Finds the largest grid that is a word of its own, and prefers one with blanks.
    fn among_words(&mut self, text: &str) -> Option<(Parsed, Option<Parsed>)> {
        let least = self.asked.map_or(12, |shape| shape.cell_count() * 3 / 4);
        let found: Vec<(&str, Parsed)> = words(text)
            .filter(|word| word.len() >= least && is_like_a_grid(word) || is_scientific(word))
            .map(|word| (word, cells::symbols(word, self.asked, self.role)))
            .collect();
        let grids = found.iter().enumerate().filter_map(|(at, it)| Some((at, it.1.as_ref().ok()?)));
        let (chosen, puzzle) = grids
            .clone()
            .min_by_key(|(_, grid)| (std::cmp::Reverse(grid.shape().side()), grid.is_full()))?;
        let (word, count) = (found[chosen].0, puzzle.shape().cell_count());
        let twin = |&(at, grid): &(usize, &Grid)| at != chosen && grid.shape() == puzzle.shape();
        let stated = grids.filter(twin).find(|(_, grid)| grid.is_full()).map(|(at, _)| at);
        let remnant = |it: &str| it.len() * 2 > count || is_scientific(it);
        let damage = found.iter().enumerate().find_map(|(at, (other, parsed))| {
            let overshadows = match (puzzle.is_full(), puzzle.shape().side() < 9) {
                (true, _) => stated.is_none() && remnant(other),
                (false, true) => other.len() > count + 4 && other.chars().all(is_cell),
                (false, false) => at < chosen && other.len().abs_diff(count) < 9,
            };
            parsed.as_ref().err().filter(|_| overshadows).cloned()
        });
        if let Some(problem) = damage.or_else(|| self.doubt(text, word, puzzle, stated.is_some())) {
            return Some((Err(problem), None));
        }
        self.offset =
            Some(word.as_ptr().addr() - text.as_ptr().addr()).filter(|&it| it < 81).unwrap_or(0);
        // A solution that is damaged still shows by its place, in a list that has solutions.
        let spoilt = (chosen + 1..found.len()).find(|&at| {
            let (other, parsed) = &found[at];
            remnant(other) && (self.paired || parsed.is_err() && other.matches('.').count() < 2)
        });
        let solution =
            stated.or(spoilt).map(|at| cells::symbols(found[at].0, self.asked, Role::Solution));
        // Where the solution is the next field, whatever stands there is meant as one.
        let next = words(text).skip_while(|it| it.as_ptr() != word.as_ptr()).nth(1);
        let stand_in = next.filter(|_| self.solution_is_next && text.contains([',', ';', '\t']));
        if let Some(at) = stated {
            self.solution_is_next = next == Some(found[at].0);
        }
        let solution =
            solution.or(stand_in.map(|it| cells::symbols(it, self.asked, Role::Solution)));
        Some((Ok(puzzle.clone()), solution))
    }

    /// Why a word that reads as a grid is not the line's puzzle.
    fn doubt(&self, text: &str, word: &str, grid: &Grid, has_solution: bool) -> Option<Problem> {
        let side = grid.shape().side();
        if grid.is_full() && !has_solution && self.role == Role::Puzzle {
            let others = text.chars().filter(|&symbol| is_cell(symbol)).count();
            if cells::are_pencil_marks(&words(text).collect::<Vec<_>>()) {
                return Some(Problem::new(PENCIL_MARKS));
            }
            let before = text.split(word).next().unwrap_or_default();
            let lost = matches!(before, "," | ";") || before.contains("..");
            if lost || self.paired && text.trim() != word || others >= 2 * word.len() && side == 9 {
                let remnant = words(before).find(|it| it.contains(".."));
                let cause =
                    remnant.and_then(|it| cells::symbols(it, Some(grid.shape()), self.role).err());
                return cause.or(Some(Problem::new("the line has a solution, but no puzzle")));
            }
        }
        let cut_short =
            side < self.last_side && (grid.clue_count() < side || grid.clash().is_some());
        let (count, last) = (word.len(), self.last_side);
        cut_short.then(|| {
            Problem::new(format!(
                "{count} cells do not make a grid ({last}x{last} has {})",
                last * last
            ))
        })
    }

    /// Reads a line that has a word for each cell or row, or says why it has no puzzle.
    fn spread_out(&self, text: &str) -> (Parsed, Option<Parsed>) {
        let text = text.split_once(" #").map_or(text, |(before, _)| before).trim();
        let parts: Vec<&str> = words(text).collect();
        let whole = cells::spelled(text, self.asked, self.role);
        if whole.is_ok() && parts.iter().all(|word| parts.len() > 1 || is_like_a_grid(word)) {
            return (whole, None);
        }
        let (first, second) = parts.split_at(parts.len() / 2);
        let half = |words: &[&str], role| cells::spelled(&words.join(" "), self.asked, role);
        if let Ok(puzzle) = half(first, self.role)
            && first.len() > 1
            && first.len() == second.len()
        {
            return (Ok(puzzle), Some(half(second, Role::Solution)));
        }
        let expected = self.asked.or(Shape::of_side(self.last_side));
        let longest =
            parts.iter().rev().max_by_key(|word| (is_scientific(word), word.len().min(60)));
        // A stray separator splits a puzzle in two, and is the cause to name.
        let unsplit =
            text.split([' ', '\t', ',']).chain([text]).find(|it| it.chars().count() == 81);
        let culprit = match (longest, unsplit) {
            _ if parts.len() > 40 => return (whole.and(Err(Problem::new(PENCIL_MARKS))), None),
            (Some(word), _) if is_scientific(word) && !is_scientific(text) => word,
            (Some(word), Some(unsplit)) if unsplit.contains(word) => unsplit,
            (Some(word), _) if word.len() > 8 && is_like_a_grid(word) => word,
            _ => text,
        };
        let problem = cells::symbols(culprit, expected, self.role).err();
        (Err(problem.unwrap_or_else(|| Problem::new("the line holds no puzzle"))), None)
    }
}

/// Whether a word is a grid or the remains of one, as opposed to a name, a hash or a row of stars.
fn is_like_a_grid(word: &str) -> bool {
    let cells = word.chars().filter(|&symbol| is_cell(symbol)).count();
    let marked = word.contains(|symbol: char| symbol.is_ascii_alphanumeric() || symbol == '.');
    marked && (cells * 4 >= word.len() * 3 || word.len() > 100 || word.contains('+') && cells > 60)
}
