//! Grids that are drawn over several lines, with or without rules, frames and titles.
//!
//! Programs often draw more than the puzzle: its solution, the player's position, pencil marks.
//! Those belong to the puzzle before them, and are not rows of their own.

use ninefold_core::{Grid, Shape};

use super::INVALID;
use super::list::List;
use super::picture::Picture;
use crate::cells::{self, PENCIL_MARKS, plain};
use crate::input::Place;
use crate::parser::{Parsed, Role, Settings, Sink};
use crate::{Problem, columns};

/// A grid that has some of its rows.
struct Draft {
    place: Place,
    side: usize,
    rows: usize,
    cells: Vec<String>,
    marks: bool,
    problem: Option<Problem>,
    /// After which row the first empty line came, which sets the pattern for the others.
    first_gap: Option<usize>,
}

/// What the text since the last grid says about the next.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    None,
    Title,
    Solution,
    /// A section of an `.sdk` file that holds the player's work.
    Skipped,
}

pub(super) struct Drawn {
    asked: Option<Shape>,
    role: Role,
    keep_solutions: bool,
    draft: Option<Draft>,
    heading: Heading,
    /// Where the title of the next grid began, since it goes wherever the grid goes.
    title_start: Option<u64>,
    /// Whether the file has the starred frames of Simple Sudoku.
    framed: bool,
    last: Option<Grid>,
    /// The last row, while what follows may still belong to it.
    held: Option<(Place, Parsed, Option<Parsed>)>,
    /// A grid that adds to the last puzzle: the player's position, if pencil marks follow it.
    position: Option<(Place, Grid)>,
}

impl Drawn {
    pub fn new(settings: &Settings) -> Drawn {
        Drawn {
            asked: settings.shape(),
            role: settings.role,
            keep_solutions: settings.options.keep_solutions,
            draft: None,
            heading: Heading::None,
            title_start: None,
            framed: false,
            last: None,
            held: None,
            position: None,
        }
    }

    pub fn has_read_a_grid(&self) -> bool {
        self.last.is_some()
    }

    fn picture(&self, text: &str) -> Picture {
        let last = self.asked.or(self.last.as_ref().map(Grid::shape)).map_or(9, Shape::side);
        let side = self.draft.as_ref().map_or(last, |draft| draft.side);
        Picture::of(text, side, self.draft.is_some(), self.asked)
    }

    /// Whether a line of a file whose layout is open belongs to a drawing.
    pub fn takes(&mut self, text: &str) -> bool {
        if self.draft.is_some() || section(text).is_some() || self.heading == Heading::Skipped {
            return true;
        }
        match self.picture(text) {
            Picture::Row(_) | Picture::Marks | Picture::Rule => true,
            Picture::Spoilt(_) => !text.trim().bytes().all(|byte| byte.is_ascii_digit()),
            Picture::Gap | Picture::Title => false,
        }
    }

    /// Whether a line that reads as a 4×4 puzzle is a row of a 16×16 one, to judge by the lines
    /// around it that have arrived.
    pub fn claims(&self, puzzle: &Grid, ahead: &[u8]) -> bool {
        let wide_row = |line: &[u8]| match Picture::of(&plain(line), 16, true, None) {
            Picture::Row(cells) => cells::spelled(&cells.join(" "), None, self.role).is_err(),
            _ => false,
        };
        let lines = ahead.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty());
        let in_wide_grid = self.draft.as_ref().is_some_and(|draft| draft.side == 16);
        puzzle.shape().side() == 4
            && self.asked.is_none()
            && !cells::repeats_a_digit(puzzle)
            && (in_wide_grid || lines.take(15).filter(|line| wide_row(line)).count() > 3)
    }

    pub fn read(&mut self, text: &str, place: Place, list: &mut List, sink: &mut Sink) {
        if let Some(heading) = section(text) {
            self.break_off(sink);
            self.heading = heading;
        }
        if self.heading == Heading::Skipped {
            return self.extend_held(&place);
        }
        // A number such as 2024 above a grid starts like a 4×4 one.
        if self.draft.as_ref().is_some_and(|it| it.rows == 1 && it.side < 9 && self.last.is_none())
            && matches!(Picture::of(text, 9, true, self.asked), Picture::Row(_))
        {
            self.draft = None;
        }
        match self.picture(text) {
            Picture::Gap => self.gap(&place, sink),
            Picture::Rule => {
                self.framed |= text.trim_start().starts_with("*-");
                self.extend_held(&place);
            }
            Picture::Row(cells) => {
                self.draft(&place, cells.len()).cells.extend(cells);
                self.count_row(sink);
            }
            Picture::Marks => {
                self.draft(&place, 9).marks = true;
                self.count_row(sink);
            }
            Picture::Spoilt(_) | Picture::Title
                if text.len() >= 36 && list.read(text).0.is_ok() =>
            {
                self.finish(sink);
                let (puzzle, solution) = list.read(text);
                sink.push(place, puzzle, solution);
            }
            Picture::Spoilt(cause) => {
                let side =
                    self.asked.or(self.last.as_ref().map(Grid::shape)).map_or(9, Shape::side);
                let draft = self.draft(&place, side);
                let cause =
                    format!("row {} of the grid, on line {}, {cause}", draft.rows + 1, place.line);
                draft.problem.get_or_insert(Problem::new(cause));
                self.count_row(sink);
            }
            Picture::Title => self.title(text, place, list, sink),
        }
    }

    fn title(&mut self, text: &str, place: Place, list: &mut List, sink: &mut Sink) {
        self.break_off(sink);
        if text.trim() == INVALID || text.len() > 25 && super::is_damaged_row(text) {
            self.finish(sink);
            return sink.push(place, list.read(text).0, None);
        }
        let solution = columns::names_a_solution(text) && cells::words(text).count() < 4;
        self.heading = if solution { Heading::Solution } else { Heading::Title };
        self.title_start = Some(place.span.start);
    }

    /// Empty lines may part all bands, or all rows. Anywhere else, one ends the grid.
    fn gap(&mut self, place: &Place, sink: &mut Sink) {
        self.title_start = None;
        let Some(draft) = &mut self.draft else { return self.extend_held(place) };
        let shape = self.asked.or(Shape::of_side(draft.side)).unwrap_or(Shape::CLASSIC);
        let first = *draft.first_gap.get_or_insert(draft.rows);
        if !(first == 1 || first == shape.box_height() && draft.rows % first == 0) {
            self.break_off(sink);
        }
    }

    fn draft(&mut self, place: &Place, side: usize) -> &mut Draft {
        let start = self.title_start.take().unwrap_or(place.span.start);
        let draft = self.draft.get_or_insert_with(|| Draft {
            place: Place { line: place.line, span: start..start },
            side,
            rows: 0,
            cells: Vec::new(),
            marks: false,
            problem: None,
            first_gap: None,
        });
        draft.place.span.end = place.span.end;
        draft
    }

    /// A frame's foot, and the lines after it, go with the grid above.
    fn extend_held(&mut self, place: &Place) {
        if let Some((held, ..)) = &mut self.held
            && held.span.end == place.span.start
        {
            held.span.end = place.span.end;
        }
    }

    fn count_row(&mut self, sink: &mut Sink) {
        self.draft.iter_mut().for_each(|draft| draft.rows += 1);
        let Some(draft) = self.draft.take_if(|draft| draft.rows == draft.side) else { return };
        let heading = std::mem::replace(&mut self.heading, Heading::None);
        let role = if heading == Heading::Solution { Role::Solution } else { self.role };
        let grid = match draft.problem {
            _ if draft.marks => Err(Problem::new(PENCIL_MARKS)),
            Some(problem) => Err(problem),
            None => cells::spelled(&draft.cells.join(" "), self.asked, role),
        };
        let last = self.last.as_ref().filter(|last| !last.is_full());
        let adds = |grid: &Grid| last.is_some_and(|last| grid.extends(last) && grid != last);
        let follows = heading == Heading::None && last.is_some();
        match grid {
            Err(_) if draft.marks && follows => {
                self.position = None;
                self.attach(&draft.place, None);
            }
            _ if heading == Heading::Solution && last.is_some() => {
                self.attach(&draft.place, Some(grid))
            }
            Ok(grid) if follows && adds(&grid) && grid.is_full() => {
                self.attach(&draft.place, Some(Ok(grid)));
            }
            Ok(grid) if follows && adds(&grid) && self.framed && self.position.is_none() => {
                self.position = Some((draft.place, grid));
            }
            _ => self.hold(draft.place, grid, sink),
        }
    }

    fn attach(&mut self, place: &Place, solution: Option<Parsed>) {
        if let Some(Ok(solution)) = &solution {
            self.last = Some(solution.clone());
        }
        if let Some((held, _, stated)) = &mut self.held {
            held.span.end = place.span.end;
            *stated = solution.or(stated.take());
        }
    }

    fn hold(&mut self, place: Place, grid: Parsed, sink: &mut Sink) {
        self.flush(sink);
        if let Ok(grid) = &grid {
            self.last = Some(grid.clone());
        }
        self.held = Some((place, grid, None));
    }

    fn flush(&mut self, sink: &mut Sink) {
        if let Some((place, puzzle, solution)) = self.held.take() {
            sink.push(place, puzzle, solution);
        }
        if let Some((place, grid)) = self.position.take() {
            sink.push(place, Ok(grid), None);
        }
    }

    /// Ends a grid that lacks rows.
    fn break_off(&mut self, sink: &mut Sink) {
        if let Some(Draft { place, side, rows, marks, .. }) = self.draft.take() {
            let cause = format!("the grid ends after {rows} of its {side} rows");
            self.hold(place, Err(Problem::new(if marks { PENCIL_MARKS } else { &cause })), sink);
        }
    }

    /// Hands over the last grid without waiting to see what follows, unless its solution is wanted.
    pub fn release(&mut self, sink: &mut Sink) {
        if let Some((place, puzzle, solution)) = self.held.take_if(|_| !self.keep_solutions) {
            sink.push(place, puzzle, solution);
        }
    }

    pub fn finish(&mut self, sink: &mut Sink) {
        self.break_off(sink);
        self.flush(sink);
    }
}

/// The heading of a section of an `.sdk` file.
fn section(text: &str) -> Option<Heading> {
    let name = text.trim().strip_prefix('[')?.strip_suffix(']')?.to_ascii_lowercase();
    match name.as_str() {
        "puzzle" => Some(Heading::Title),
        "solution" => Some(Heading::Solution),
        "state" | "pencilmarks" | "candidates" | "colours" | "colors" => Some(Heading::Skipped),
        _ => None,
    }
}
