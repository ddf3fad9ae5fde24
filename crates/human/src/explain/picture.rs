//! A position, and a step in it, as SVG.
//!
//! The picture has no style sheet and no ids, so any number of them can share a page.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use ninefold_core::{Cell, House, Shape};

use crate::{Candidate, ChainKind, Mistake, Position, Reason, Step};

const CELL: f32 = 60.0;
/// Room for the numbers of the rows and columns.
const MARGIN: f32 = 22.0;

const INK: &str = "#1c2430";
const ENTRY: &str = "#1d4ed8";
const MARK: &str = "#4b5563";
const HOUSE: &str = "#e8f0fe";
const COVER: &str = "#f3e8ff";
const PATTERN: &str = "#fef3c7";
const PARTNER: &str = "#ccfbf1";
const TRUE: &str = "#86efac";
const FALSE: &str = "#fdba74";
const KEY: &str = "#93c5fd";
const REMOVED: &str = "#dc2626";
const PLACED: &str = "#15803d";
const ARROW: &str = "#6d28d9";

impl Position {
    /// The grid with its marks, as an SVG document.
    pub fn picture(&self) -> String {
        Picture { position: self, step: None, mistakes: &[] }.to_string()
    }

    /// The grid with a step that was found in it: the pattern tinted, the placement on dark green,
    /// the eliminations on red. A chain's true nodes are light green and its false ones orange;
    /// a dashed arrow rules a candidate out, and a solid one forces it.
    pub fn picture_of(&self, step: &Step) -> String {
        Picture { position: self, step: Some(step), mistakes: &[] }.to_string()
    }

    /// The grid with the cells of some mistakes outlined in red.
    pub fn picture_of_mistakes(&self, mistakes: &[Mistake]) -> String {
        Picture { position: self, step: None, mistakes }.to_string()
    }
}

struct Picture<'a> {
    position: &'a Position,
    step: Option<&'a Step>,
    mistakes: &'a [Mistake],
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = self.extent() + MARGIN + 2.0;
        let label =
            self.step.map_or_else(|| format!("A {} Sudoku grid", self.shape()), Step::to_string);
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{MARGIN} -{MARGIN} {size} {size}" role="img" aria-label="{label}" font-family="system-ui,sans-serif" text-anchor="middle">"#
        )?;
        write!(
            f,
            r##"<rect x="-{MARGIN}" y="-{MARGIN}" width="{size}" height="{size}" fill="#fff"/>"##
        )?;
        if let Some(step) = self.step {
            self.tints(f, step)?;
        }
        self.rules(f)?;
        self.digits(f)?;
        if let Some(step) = self.step {
            self.arrows(f, step)?;
            self.discs(f, step)?;
        }
        self.marks(f)?;
        for mistake in self.mistakes {
            let paint = format!(r#"fill="none" stroke="{REMOVED}" stroke-width="4""#);
            self.area(f, [mistake.candidate().cell; 2], &paint)?;
        }
        write!(f, "</svg>")
    }
}

impl Picture<'_> {
    fn shape(&self) -> Shape {
        self.position.shape()
    }

    fn extent(&self) -> f32 {
        CELL * self.shape().side() as f32
    }

    fn corner(&self, cell: Cell) -> (f32, f32) {
        (self.shape().column(cell) as f32 * CELL, self.shape().row(cell) as f32 * CELL)
    }

    /// The distance between the marks of a cell.
    fn pitch(&self) -> f32 {
        (CELL - 6.0) / self.shape().box_width().max(self.shape().box_height()).max(3) as f32
    }

    /// The centre of a mark. A cell's marks are laid out like a box.
    fn spot(&self, Candidate { cell, digit }: Candidate) -> (f32, f32) {
        let (across, down) = (self.shape().box_width(), self.shape().box_height());
        let offset = |place, of| CELL / 2.0 + (place as f32 - (of - 1) as f32 / 2.0) * self.pitch();
        let (x, y) = self.corner(cell);
        (x + offset(digit.index() % across, across), y + offset(digit.index() / across, down))
    }

    fn area(&self, f: &mut Formatter<'_>, corners: [Cell; 2], paint: &str) -> fmt::Result {
        let [(x, y), (right, bottom)] = corners.map(|cell| self.corner(cell));
        let (width, height) = (right + CELL - x, bottom + CELL - y);
        write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}/>"#)
    }

    fn tints(&self, f: &mut Formatter<'_>, step: &Step) -> fmt::Result {
        let span = |&house: &House| {
            let cells = self.shape().cells_of(house);
            Some([cells.clone().next()?, cells.last()?])
        };
        let (houses, cells) = match step.chain.as_ref().map(|chain| chain.kind) {
            Some(ChainKind::Region(house, _)) => (vec![house], Vec::new()),
            Some(ChainKind::Cell(cell)) => (Vec::new(), vec![cell]),
            Some(ChainKind::Cycle) | None => (step.houses.clone(), step.cells.clone()),
            Some(_) => (Vec::new(), nodes(step).take(1).map(|node| node.candidate.cell).collect()),
        };
        let areas = (step.covers.iter().filter_map(span).map(|area| (area, COVER)))
            .chain(houses.iter().filter_map(span).map(|area| (area, HOUSE)))
            .chain(step.partners.iter().map(|&cell| ([cell; 2], PARTNER)))
            .chain(cells.iter().map(|&cell| ([cell; 2], PATTERN)));
        { areas }.try_for_each(|(area, fill)| self.area(f, area, &format!(r#"fill="{fill}""#)))
    }

    fn rules(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (shape, extent) = (self.shape(), self.extent());
        let styles = [(1, 1, "#b6bdc9", 1), (shape.box_width(), shape.box_height(), INK, 3)];
        for (across, down, colour, width) in styles {
            write!(
                f,
                r#"<path stroke="{colour}" stroke-width="{width}" stroke-linecap="square" d=""#
            )?;
            for line in (0..=shape.side()).step_by(across) {
                write!(f, "M{} 0v{extent}", line as f32 * CELL)?;
            }
            for line in (0..=shape.side()).step_by(down) {
                write!(f, "M0 {}h{extent}", line as f32 * CELL)?;
            }
            write!(f, r#""/>"#)?;
        }
        write!(f, r#"<g font-size="11" fill="{MARK}">"#)?;
        for line in 1..=shape.side() {
            let along = (line as f32 - 0.5) * CELL;
            write!(f, r#"<text x="{along}" y="-7">c{line}</text>"#)?;
            write!(f, r#"<text x="-12" y="{}">r{line}</text>"#, along + 4.0)?;
        }
        write!(f, "</g>")
    }

    fn digits(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#"<g font-size="34" fill="{INK}">"#)?;
        for (cell, digit) in self.position.grid().clues() {
            let (x, y) = self.corner(cell);
            write!(f, r#"<text x="{}" y="{}""#, x + CELL / 2.0, y + CELL * 0.7)?;
            match self.position.givens().get(cell) {
                Some(_) => write!(f, r#" font-weight="600">{digit}</text>"#)?,
                None => write!(f, r#" fill="{ENTRY}">{digit}</text>"#)?,
            }
        }
        write!(f, "</g>")
    }

    fn arrows(&self, f: &mut Formatter<'_>, step: &Step) -> fmt::Result {
        let mut drawn = HashSet::new();
        for branch in step.chain.iter().flat_map(|chain| &chain.branches) {
            for node in &branch.nodes {
                for from in node.parents.iter().map(|&parent| branch.nodes[parent].candidate) {
                    if drawn.insert((from, node.candidate)) {
                        self.arrow(f, from, node.candidate, node.reason == Reason::Excluded)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// A bowed arrow, so that arrows along one line do not hide each other or the marks between.
    fn arrow(
        &self,
        f: &mut Formatter<'_>,
        from: Candidate,
        to: Candidate,
        dashed: bool,
    ) -> fmt::Result {
        let ((x0, y0), (x1, y1)) = (self.spot(from), self.spot(to));
        let length = (x1 - x0).hypot(y1 - y0).max(1.0);
        let bow = (length * 0.12).clamp(14.0, 26.0) / length;
        let (cx, cy) = ((x0 + x1) / 2.0 + (y1 - y0) * bow, (y0 + y1) / 2.0 - (x1 - x0) * bow);
        let toward_bow = |x: f32, y: f32, distance: f32| {
            let scale = distance / (cx - x).hypot(cy - y).max(1.0);
            (x + (cx - x) * scale, y + (cy - y) * scale)
        };
        let rim = self.pitch() / 2.0;
        let ((sx, sy), (tx, ty)) = (toward_bow(x0, y0, rim), toward_bow(x1, y1, rim));
        let (bx, by) = toward_bow(x1, y1, rim + 7.0);
        let (wx, wy) = ((by - ty) * 0.5, (tx - bx) * 0.5);
        let dashes = if dashed { r#" stroke-dasharray="5 3""# } else { "" };
        write!(
            f,
            r#"<path d="M{sx:.1} {sy:.1}Q{cx:.1} {cy:.1} {bx:.1} {by:.1}" fill="none" stroke="{ARROW}" stroke-width="1.6"{dashes}/>"#
        )?;
        let head =
            [bx + wx, by + wy, bx - wx, by - wy].map(|value| format!("{value:.1}")).join(" ");
        write!(f, r#"<path d="M{tx:.1} {ty:.1} {head}z" fill="{ARROW}"/>"#)
    }

    /// Later discs cover earlier ones, so the conclusion comes last.
    fn discs(&self, f: &mut Formatter<'_>, step: &Step) -> fmt::Result {
        let pattern = step.cells.iter().chain(&step.partners).filter(|_| step.chain.is_none());
        let keys = pattern.flat_map(|&cell| {
            let digits = self.position.candidates(cell) & step.digits;
            digits.iter().map(move |digit| (Candidate { cell, digit }, KEY))
        });
        let discs = keys
            .chain(nodes(step).map(|node| (node.candidate, if node.on { TRUE } else { FALSE })))
            .chain(step.eliminations.iter().map(|&candidate| (candidate, REMOVED)))
            .chain(step.placements.iter().map(|&candidate| (candidate, PLACED)));
        for (candidate, fill) in discs {
            let ((x, y), radius) = (self.spot(candidate), self.pitch() * 0.48);
            write!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"/>"#)?;
        }
        Ok(())
    }

    fn marks(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = self.pitch() * 0.75;
        write!(f, r#"<g font-size="{size:.1}" fill="{MARK}">"#)?;
        for cell in self.shape().cells() {
            for digit in self.position.candidates(cell).iter() {
                let candidate = Candidate { cell, digit };
                let (x, y) = self.spot(candidate);
                // The conclusion differs in more than colour, for readers who cannot tell red from green.
                let paint = match self.step {
                    Some(step) if step.eliminations.contains(&candidate) => {
                        r##" fill="#fff" text-decoration="line-through""##
                    }
                    Some(step) if step.placements.contains(&candidate) => {
                        r##" fill="#fff" font-weight="700""##
                    }
                    _ => "",
                };
                write!(f, r#"<text x="{x:.0}" y="{:.0}"{paint}>{digit}</text>"#, y + size * 0.36)?;
            }
        }
        write!(f, "</g>")
    }
}

fn nodes(step: &Step) -> impl Iterator<Item = &crate::Node> {
    step.chain.iter().flat_map(|chain| &chain.branches).flat_map(|branch| &branch.nodes)
}
