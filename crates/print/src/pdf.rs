//! Pages as PDF. It uses Helvetica, which every reader has, so no font is embedded.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};

use crate::page::{Page, Pages, Text};

/// A character that a PDF's built-in fonts lack.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the PDF's font has Western European letters only, and no {0:?}; SVG takes any text")]
pub struct Unprintable(char);

const FONTS: [Name<'static>; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

impl Pages {
    /// The pages as a PDF file.
    pub fn to_pdf(&self) -> Result<Vec<u8>, Unprintable> {
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let [catalog, tree, info, regular, bold] = [(); 5].map(|()| next.bump());
        pdf.catalog(catalog).pages(tree);
        pdf.document_info(info).title(TextStr(&self.title)).creator(TextStr("Ninefold"));
        for (font, name) in [regular, bold].into_iter().zip(FONTS) {
            pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
        }
        let mut kids = Vec::new();
        for page in &self.pages {
            let (id, contents) = (next.bump(), next.bump());
            pdf.stream(contents, &draw(page, self.size.1)?);
            let mut writer = pdf.page(id);
            writer
                .parent(tree)
                .media_box(Rect::new(0.0, 0.0, self.size.0, self.size.1))
                .contents(contents);
            writer.resources().fonts().pair(FONTS[0], regular).pair(FONTS[1], bold);
            kids.push(id);
        }
        pdf.pages(tree).count(kids.len() as i32).kids(kids);
        Ok(pdf.finish())
    }
}

/// A page's content stream. PDF measures from the bottom.
fn draw(page: &Page, height: f32) -> Result<Vec<u8>, Unprintable> {
    let mut content = Content::new();
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    for rule in &page.rules {
        content.set_line_width(rule.width).set_stroke_gray(rule.grey);
        content
            .move_to(rule.from.0, height - rule.from.1)
            .line_to(rule.to.0, height - rule.to.1)
            .stroke();
    }
    for text in &page.texts {
        let x = text.at.0 - if text.centred { width(text) / 2.0 } else { 0.0 };
        content
            .begin_text()
            .set_font(FONTS[usize::from(text.bold)], text.size)
            .set_fill_gray(text.grey);
        content.next_line(x, height - text.at.1).show(Str(&encode(&text.text)?)).end_text();
    }
    Ok(content.finish().into_vec())
}

fn encode(text: &str) -> Result<Vec<u8>, Unprintable> {
    let byte =
        |symbol: char| match encoding_rs::WINDOWS_1252.encode(symbol.encode_utf8(&mut [0; 4])) {
            (bytes, _, false) => Ok(bytes[0]),
            _ => Err(Unprintable(symbol)),
        };
    text.chars().map(byte).collect()
}

/// The width of digits and of the letters `A` to `P`, by Helvetica's metrics.
fn width(text: &Text) -> f32 {
    const DIGIT: u16 = 556;
    const LETTERS: [[u16; 16]; 2] = [
        [667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667],
        [722, 722, 722, 722, 667, 611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667],
    ];
    let letters = &LETTERS[usize::from(text.bold)];
    let of = |symbol: u8| letters.get(usize::from(symbol.wrapping_sub(b'A'))).unwrap_or(&DIGIT);
    text.text.bytes().map(|symbol| f32::from(*of(symbol))).sum::<f32>() * text.size / 1000.0
}
