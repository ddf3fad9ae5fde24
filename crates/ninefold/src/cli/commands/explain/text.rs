//! An account for the terminal.

use crate::explain::{Account, Ending, heading};

/// A form of pencil marks.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Marks {
    /// A drawn grid of candidates
    Grid,
    /// 729 characters
    Line,
}

pub(super) fn write(account: &Account, hint: bool, marks: Option<Marks>) -> String {
    let mut lines = Vec::new();
    match account.ending {
        Ending::Improper(..) => lines.push(account.status().to_owned()),
        _ if !hint => lines.push(account.start.grid().to_string()),
        _ => {}
    }
    for ((step, words), number) in account.steps.iter().zip(1..) {
        if hint {
            lines.extend([heading(step), words.look.clone()]);
            lines.extend(words.why.lines().map(str::to_owned));
        } else {
            lines.push(format!("{number:2}. {}", heading(step)));
            lines.extend(words.why.lines().map(|line| format!("    {line}")));
        }
    }
    lines.extend(account.closing());
    let eliminated = account.steps.iter().any(|(step, _)| step.placements.is_empty());
    let marks = match marks {
        Some(Marks::Grid) => account.end.to_string(),
        Some(Marks::Line) => account.end.to_marks(),
        None if hint && eliminated => {
            return lines.join("\n") + "\nTo go on from there, add --marks and explain its output.";
        }
        None => return lines.join("\n"),
    };
    lines.iter().map(|line| format!("# {line}\n")).chain([marks]).collect()
}
