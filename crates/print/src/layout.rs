//! Where everything goes.

use ninefold_core::Grid;

use crate::page::{Page, Pages, Rule, Text};

const MARGIN: f32 = 48.0;
const GAP: f32 = 24.0;
const HEADER: f32 = 30.0;
const CAPTION: f32 = 18.0;

/// The height of Helvetica's digits, for a font size of 1.
const DIGIT_HEIGHT: f32 = 0.71;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8.5 × 11 in.
    Letter,
}

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerPage {
    /// One.
    One,
    /// Two, one above the other.
    Two,
    /// Two rows of two.
    #[default]
    Four,
    /// Three rows of two.
    Six,
}

/// A puzzle in a book.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The number above it.
    pub number: String,
    /// What follows the number, such as the level.
    pub note: String,
    /// The puzzle.
    pub puzzle: Grid,
    /// The solution to print at the back.
    pub solution: Option<Grid>,
}

impl Entry {
    /// A puzzle with no note and no solution.
    pub fn new(number: impl Into<String>, puzzle: Grid) -> Entry {
        Entry { number: number.into(), note: String::new(), puzzle, solution: None }
    }
}

/// The design of a book.
#[derive(Clone, Debug, Default)]
pub struct Book {
    title: String,
    paper: Paper,
    per_page: PerPage,
}

impl Book {
    /// Four to an A4 page, with no title.
    pub fn new() -> Book {
        Book::default()
    }

    /// The title at the top of each page.
    pub fn title(self, title: &str) -> Book {
        Book {
            title: title
                .replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " "),
            ..self
        }
    }

    /// The paper.
    pub fn paper(self, paper: Paper) -> Book {
        Book { paper, ..self }
    }

    /// The puzzles on a page.
    pub fn per_page(self, per_page: PerPage) -> Book {
        Book { per_page, ..self }
    }

    /// The pages of the puzzles, and then of their solutions.
    pub fn lay_out(&self, entries: &[Entry]) -> Pages {
        let size = match self.paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        let mut pages = Pages { title: self.title.clone(), size, pages: Vec::new() };
        let slots = match self.per_page {
            PerPage::One => (1, 1),
            PerPage::Two => (1, 2),
            PerPage::Four => (2, 2),
            PerPage::Six => (2, 3),
        };
        let puzzles: Vec<_> = entries.iter().map(|entry| (entry, &entry.puzzle)).collect();
        add_section(&mut pages, &self.title, slots, &puzzles);

        let solutions: Vec<_> =
            entries.iter().filter_map(|e| Some((e, e.solution.as_ref()?))).collect();
        // Solutions are only looked up, so they go as small as stays legible.
        let slots = match entries.iter().map(|entry| entry.puzzle.shape().side()).max() {
            Some(17..) => (1, 2),
            Some(10..) => (2, 3),
            _ => (3, 4),
        };
        let heading = match self.title.as_str() {
            "" => "Solutions".to_owned(),
            title => format!("{title}: solutions"),
        };
        add_section(&mut pages, &heading, slots, &solutions);
        pages
    }
}

fn add_section(
    pages: &mut Pages,
    heading: &str,
    (columns, rows): (usize, usize),
    grids: &[(&Entry, &Grid)],
) {
    let (width, height) = pages.size;
    let top = MARGIN + if heading.is_empty() { 0.0 } else { HEADER };
    let slot_width = (width - 2.0 * MARGIN + GAP) / columns as f32;
    let slot_height = (height - top - MARGIN) / rows as f32;
    let side = (slot_width - GAP).min(slot_height - CAPTION - GAP / 2.0);
    // Spare height goes evenly around the grids; spare width to the page's sides.
    let left = (width - columns as f32 * (side + GAP) + GAP) / 2.0;
    let drop = (slot_height - CAPTION - side) / 2.0;

    for own in grids.chunks(columns * rows) {
        let mut page = Page::default();
        // A wide letter takes about 0.75 of the font size, so even a long title stays on the page.
        let size = 16f32.min((width - left - MARGIN) / (0.75 * heading.chars().count() as f32));
        page.texts.push(Text { bold: true, ..text(heading, (left, MARGIN + 12.0), size) });
        for (at, (entry, grid)) in own.iter().enumerate() {
            let x = left + (at % columns) as f32 * (side + GAP);
            let y = top + (at / columns) as f32 * slot_height + drop + CAPTION;
            let after = x + 6.2 * entry.number.chars().count() as f32 + 7.0;
            page.texts.push(Text { bold: true, ..text(&entry.number, (x, y - 6.0), 11.0) });
            page.texts.push(Text { grey: 0.35, ..text(&entry.note, (after, y - 6.0), 9.5) });
            draw_grid(&mut page, grid, &entry.puzzle, (x, y), side);
        }
        let number =
            text(&(pages.count() + 1).to_string(), (width / 2.0, height - MARGIN / 1.6), 9.0);
        page.texts.push(Text { centred: true, grey: 0.35, ..number });
        page.texts.retain(|text| !text.text.is_empty());
        pages.pages.push(page);
    }
}

fn text(text: &str, at: (f32, f32), size: f32) -> Text {
    Text { text: text.to_owned(), at, size, bold: false, centred: false, grey: 0.0 }
}

/// Draws `grid` with the clues of `puzzle` in bold.
fn draw_grid(page: &mut Page, grid: &Grid, puzzle: &Grid, (x, y): (f32, f32), side: f32) {
    let shape = grid.shape();
    let step = side / shape.side() as f32;
    // Thin lines first, so that the black ones cross over them.
    for (width, grey, thick) in [(0.5, 0.45, false), ((side / 150.0).max(1.1), 0.0, true)] {
        for line in 0..=shape.side() {
            let along = line as f32 * step;
            if (line % shape.box_height() == 0) == thick {
                page.rules.push(Rule {
                    from: (x, y + along),
                    to: (x + side, y + along),
                    width,
                    grey,
                });
            }
            if (line % shape.box_width() == 0) == thick {
                page.rules.push(Rule {
                    from: (x + along, y),
                    to: (x + along, y + side),
                    width,
                    grey,
                });
            }
        }
    }
    let size = 0.62 * step;
    for (cell, digit) in grid.clues() {
        let centre = |index: usize| (index as f32 + 0.5) * step;
        let at = (
            x + centre(shape.column(cell)),
            y + centre(shape.row(cell)) + size * DIGIT_HEIGHT / 2.0,
        );
        let bold = puzzle.get(cell).is_some();
        let grey = if bold { 0.0 } else { 0.25 };
        page.texts.push(Text { bold, centred: true, grey, ..text(&digit.to_string(), at, size) });
    }
}
