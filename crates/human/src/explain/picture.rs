//! A position and its highlights, as SVG.
//!
//! The picture has no style sheet and no ids, so any number of them can share a page.

use ninefold_core::{Cell, Shape};
use svg::node::element::path::Data;
use svg::node::element::{Circle, Group, Path, Rectangle, Text};
use svg::{Document, Node};

use super::highlights::{Arrow, Highlights};
use crate::{Candidate, Position};

const CELL: f32 = 60.0;
/// Room for the numbers of the rows and columns, and for a line of the legend.
const MARGIN: f32 = 22.0;
const LEGEND_COLUMNS: usize = 4;

const PAPER: &str = "#fff";
const INK: &str = "#1c2430";
const ENTRY: &str = "#1d4ed8";
const MARK: &str = "#4b5563";
const REMOVED: &str = "#dc2626";
const PLACED: &str = "#15803d";
const ARROW: &str = "#6d28d9";

impl Position {
    pub(crate) fn draw(&self, shown: &Highlights) -> String {
        let picture = Picture { position: self, shape: self.shape(), shown };
        let width = picture.extent() + MARGIN + 2.0;
        let height = width + MARGIN * shown.legend.len().div_ceil(LEGEND_COLUMNS) as f32;
        let mut document = Document::new()
            .set("viewBox", (-MARGIN, -MARGIN, width, height))
            .set("role", "img")
            .set("aria-label", shown.label.as_str())
            .set("font-family", "system-ui,sans-serif")
            .set("text-anchor", "middle")
            .add(rectangle((-MARGIN, -MARGIN), (width, height)).set("fill", PAPER));
        let layers = [
            picture.tints(),
            picture.rules(),
            picture.digits(),
            picture.arrows(),
            picture.discs(),
            picture.marks(),
            picture.outlines(),
            picture.legend(),
        ];
        layers.into_iter().for_each(|layer| document.append(layer));
        document.to_string()
    }
}

type Point = (f32, f32);

/// A tenth of a unit is finer than any screen shows, and keeps the file small.
fn round((x, y): Point) -> Point {
    ((x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0)
}

fn rectangle((x, y): Point, (width, height): Point) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height)
}

fn text((x, y): Point, content: impl ToString) -> Text {
    Text::new(content.to_string()).set("x", x.round()).set("y", y.round())
}

fn group<T: Into<Box<dyn Node>>>(children: impl IntoIterator<Item = T>) -> Group {
    children.into_iter().fold(Group::new(), Group::add)
}

struct Picture<'a> {
    position: &'a Position,
    shape: Shape,
    shown: &'a Highlights,
}

impl Picture<'_> {
    fn extent(&self) -> f32 {
        CELL * self.shape.side() as f32
    }

    fn corner(&self, cell: Cell) -> Point {
        (self.shape.column(cell) as f32 * CELL, self.shape.row(cell) as f32 * CELL)
    }

    /// The distance between the marks of a cell.
    fn pitch(&self) -> f32 {
        (CELL - 6.0) / self.shape.box_width().max(self.shape.box_height()).max(3) as f32
    }

    /// The centre of a mark. A cell's marks are laid out like a box.
    fn spot(&self, Candidate { cell, digit }: Candidate) -> Point {
        let (across, down) = (self.shape.box_width(), self.shape.box_height());
        let offset = |place, of| CELL / 2.0 + (place as f32 - (of - 1) as f32 / 2.0) * self.pitch();
        let (x, y) = self.corner(cell);
        (x + offset(digit.index() % across, across), y + offset(digit.index() / across, down))
    }

    fn area(&self, first: Cell, last: Cell) -> Rectangle {
        let ((x, y), (right, bottom)) = (self.corner(first), self.corner(last));
        rectangle((x, y), (right + CELL - x, bottom + CELL - y))
    }

    fn tints(&self) -> Group {
        let houses = self.shown.houses.iter().filter_map(|&(house, hue)| {
            let cells = self.shape.cells_of(house);
            Some((self.area(cells.clone().next()?, cells.last()?), hue))
        });
        let cells = self.shown.cells.iter().map(|&(cell, hue)| (self.area(cell, cell), hue));
        group(houses.chain(cells).map(|(area, hue)| area.set("fill", hue.pale)))
    }

    fn rules(&self) -> Group {
        let (shape, extent) = (self.shape, self.extent());
        let styles = [(1, 1, "#b6bdc9", 1), (shape.box_width(), shape.box_height(), INK, 3)];
        let lines = styles.map(|(across, down, colour, width)| {
            let every = |step| (0..=shape.side()).step_by(step).map(|line| line as f32 * CELL);
            let data = every(across)
                .fold(Data::new(), |data, x| data.move_to((x, 0)).vertical_line_by(extent));
            let data =
                every(down).fold(data, |data, y| data.move_to((0, y)).horizontal_line_by(extent));
            Path::new().set("stroke", colour).set("stroke-width", width).set("d", data)
        });
        let numbers = (1..=shape.side()).flat_map(|line| {
            let along = (line as f32 - 0.5) * CELL;
            [
                text((along, -7.0), format!("c{line}")),
                text((-12.0, along + 4.0), format!("r{line}")),
            ]
        });
        let numbers = group(numbers).set("font-size", 11).set("fill", MARK);
        group(lines).set("stroke-linecap", "square").add(numbers)
    }

    fn digits(&self) -> Group {
        let digits = self.position.grid().clues().map(|(cell, digit)| {
            let (x, y) = self.corner(cell);
            let digit = text((x + CELL / 2.0, y + CELL * 0.7), digit);
            match self.position.givens().get(cell) {
                Some(_) => digit.set("font-weight", 600),
                None => digit.set("fill", ENTRY),
            }
        });
        group(digits).set("font-size", 34).set("fill", INK)
    }

    fn arrows(&self) -> Group {
        group(self.shown.arrows.iter().flat_map(|&arrow| self.arrow(arrow)))
    }

    /// A bowed arrow, so that arrows along one line do not hide each other or the marks between.
    fn arrow(&self, Arrow { from, to, dashed }: Arrow) -> [Path; 2] {
        let ((x0, y0), (x1, y1)) = (self.spot(from), self.spot(to));
        let length = (x1 - x0).hypot(y1 - y0).max(1.0);
        let bow = (length * 0.12).clamp(14.0, 26.0) / length;
        let (cx, cy) =
            round(((x0 + x1) / 2.0 + (y1 - y0) * bow, (y0 + y1) / 2.0 - (x1 - x0) * bow));
        let toward_bow = |x: f32, y: f32, distance: f32| {
            let scale = distance / (cx - x).hypot(cy - y).max(1.0);
            round((x + (cx - x) * scale, y + (cy - y) * scale))
        };
        let rim = self.pitch() / 2.0;
        let ((tx, ty), (bx, by)) = (toward_bow(x1, y1, rim), toward_bow(x1, y1, rim + 7.0));
        let (wx, wy) = ((by - ty) * 0.5, (tx - bx) * 0.5);
        let curve =
            Data::new().move_to(toward_bow(x0, y0, rim)).quadratic_curve_to((cx, cy, bx, by));
        let shaft = Path::new().set("d", curve).set("fill", "none");
        let shaft = shaft.set("stroke", ARROW).set("stroke-width", 1.6);
        let wings = [(bx + wx, by + wy), (bx - wx, by - wy)].map(round);
        let head = wings.into_iter().fold(Data::new().move_to((tx, ty)), Data::line_to).close();
        [
            if dashed { shaft.set("stroke-dasharray", "5 3") } else { shaft },
            Path::new().set("d", head).set("fill", ARROW),
        ]
    }

    /// Later discs cover earlier ones, so the conclusion comes last.
    fn discs(&self) -> Group {
        let discs = (self.shown.candidates.iter().map(|&(candidate, hue)| (candidate, hue.strong)))
            .chain(self.shown.eliminations.iter().map(|&candidate| (candidate, REMOVED)))
            .chain(self.shown.placements.iter().map(|&candidate| (candidate, PLACED)));
        let radius = (self.pitch() * 4.8).round() / 10.0;
        group(discs.map(|(candidate, fill)| {
            let (x, y) = round(self.spot(candidate));
            Circle::new().set("cx", x).set("cy", y).set("r", radius).set("fill", fill)
        }))
    }

    fn marks(&self) -> Group {
        let size = self.pitch() * 0.75;
        let marks = self.shape.cells().flat_map(|cell| {
            self.position.candidates(cell).iter().map(move |digit| Candidate { cell, digit })
        });
        let marks = marks.map(|candidate| {
            let (x, y) = self.spot(candidate);
            let mark = text((x, y + size * 0.36), candidate.digit);
            // The conclusion differs in more than colour, for those who cannot tell red from green.
            if self.shown.eliminations.contains(&candidate) {
                mark.set("fill", PAPER).set("text-decoration", "line-through")
            } else if self.shown.placements.contains(&candidate) {
                mark.set("fill", PAPER).set("font-weight", 700)
            } else {
                mark
            }
        });
        group(marks).set("font-size", size).set("fill", MARK)
    }

    fn outlines(&self) -> Group {
        let outlines = self.shown.outlined.iter().map(|&cell| self.area(cell, cell));
        group(outlines.map(|area| area.set("stroke", REMOVED).set("stroke-width", 4)))
            .set("fill", "none")
    }

    fn legend(&self) -> Group {
        let entries = self.shown.legend.iter().enumerate().map(|(index, (name, hue))| {
            let x = (index % LEGEND_COLUMNS) as f32 * self.extent() / LEGEND_COLUMNS as f32;
            let y = self.extent() + 8.0 + (index / LEGEND_COLUMNS) as f32 * MARGIN;
            let swatch = rectangle((x + 2.0, y), (12.0, 12.0)).set("fill", hue.pale);
            let swatch = swatch.set("stroke", hue.strong).set("stroke-width", 4);
            Group::new().add(swatch).add(text((x + 21.0, y + 11.0), name))
        });
        group(entries).set("font-size", 13).set("fill", INK).set("text-anchor", "start")
    }
}
