//! The terminal table and Markdown.

use std::fmt;

use super::table::{HEADINGS, LEGEND};
use crate::Report;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sections, headings) = (self.sections(), HEADINGS.map(String::from));
        let rows = sections.iter().flat_map(|section| &section.rows).chain([&headings]);
        let width = |column: usize| rows.clone().map(|row| row[column].chars().count()).max();
        let widths: Vec<usize> = (0..HEADINGS.len()).filter_map(width).collect();
        writeln!(f, "{}", self.setting())?;
        for section in &sections {
            writeln!(f, "\n{} ({} puzzles)", section.corpus.name, section.corpus.puzzles)?;
            for row in [&headings].into_iter().chain(&section.rows) {
                for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                    if column < 2 {
                        write!(f, "  {cell:width$}")
                    } else {
                        write!(f, "  {cell:>width$}")
                    }?;
                }
                writeln!(f)?;
            }
            section.notes.iter().try_for_each(|note| writeln!(f, "  {note}"))?;
        }
        writeln!(f, "\n{LEGEND}")?;
        let paragraphs = [self.externals(), self.changes(), self.verdicts()];
        let mut paragraphs = paragraphs.iter().filter(|lines| !lines.is_empty());
        paragraphs.try_for_each(|lines| writeln!(f, "\n{}", lines.join("\n")))
    }
}

impl Report {
    /// The report as Markdown.
    pub fn to_markdown(&self) -> String {
        let mut blocks =
            vec!["# Solver benchmark".to_owned(), escape(&self.setting()), LEGEND.to_owned()];
        blocks.extend(self.verdicts().iter().chain(&self.warnings).map(|line| escape(line)));
        blocks.extend([self.externals(), self.changes()].iter().filter_map(|it| list(it)));
        for section in self.sections() {
            blocks.push(format!(
                "## {} ({} puzzles)",
                escape(&section.corpus.name),
                section.corpus.puzzles
            ));
            let mut table =
                vec![HEADINGS.join(" | "), format!("---|---{}", "|--:".repeat(HEADINGS.len() - 2))];
            table.extend(
                section.rows.iter().map(|row| row.each_ref().map(|cell| escape(cell)).join(" | ")),
            );
            blocks
                .push(table.iter().map(|row| format!("| {row} |")).collect::<Vec<_>>().join("\n"));
            blocks.extend(list(&section.notes));
        }
        blocks.join("\n\n") + "\n"
    }
}

fn list(items: &[String]) -> Option<String> {
    let items: Vec<String> = items.iter().map(|item| format!("- {}", escape(item))).collect();
    (!items.is_empty()).then(|| items.join("\n"))
}

/// Keeps a name from being read as markup.
fn escape(text: &str) -> String {
    let escaped = text.chars().map(|symbol| match symbol {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '#' | '~' => {
            format!("\\{symbol}")
        }
        _ if symbol.is_control() => " ".to_owned(),
        _ => symbol.to_string(),
    });
    escaped.collect()
}
