//! Pages as SVG.

use ::svg::node::element::{Group, Line, Rectangle, Text as Label, Title};
use ::svg::{Document, Node};

use crate::page::{Page, Pages};

impl Pages {
    /// The pages as one SVG picture, each below the one before.
    pub fn to_svg(&self) -> String {
        let (width, height) = (self.size.0, self.size.1 * self.count() as f32);
        let mut document = Document::new()
            .set("width", format!("{width}pt"))
            .set("height", format!("{height}pt"))
            .set("viewBox", (0, 0, width, height))
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("stroke-linecap", "square")
            .add(Title::new(&self.title))
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
        for (page, at) in self.pages.iter().zip(0u32..) {
            let top = f64::from(self.size.1) * f64::from(at);
            document.append(draw(page).set("transform", format!("translate(0 {top:.2})")));
        }
        format!("{document}\n")
    }
}

fn draw(page: &Page) -> Group {
    let short = |length: f32| (length * 100.0).round() / 100.0;
    let colour = |grey: f32| format!("#{}", format!("{:02x}", (grey * 255.0) as u8).repeat(3));
    let mut group = Group::new();
    for rule in &page.rules {
        let ends = [("x1", rule.from.0), ("y1", rule.from.1), ("x2", rule.to.0), ("y2", rule.to.1)];
        let line = ends.into_iter().fold(Line::new(), |line, (name, at)| line.set(name, short(at)));
        group.append(line.set("stroke", colour(rule.grey)).set("stroke-width", short(rule.width)));
    }
    for text in &page.texts {
        let label = Label::new(&text.text)
            .set("x", short(text.at.0))
            .set("y", short(text.at.1))
            .set("font-size", short(text.size))
            .set("font-weight", if text.bold { "bold" } else { "normal" })
            .set("text-anchor", if text.centred { "middle" } else { "start" });
        group.append(label.set("fill", colour(text.grey)));
    }
    group
}
