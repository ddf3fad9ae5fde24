//! An account for the terminal.

use crate::explain::{Account, Ending};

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
        let eureka = words.eureka.iter().flat_map(|text| text.lines());
        let told = words.why.lines().chain(eureka);
        if hint && !account.is_list {
            lines.extend([step.heading(), words.look.clone()]);
            lines.extend(told.map(str::to_owned));
        } else {
            lines.push(format!("{number:2}. {}", step.heading()));
            lines.extend(told.map(|line| format!("    {line}")));
        }
    }
    lines.extend(account.closing());
    let eliminated = account.steps.iter().any(|(step, _)| step.placements().is_empty());
    let marks = match marks {
        Some(Marks::Grid) => account.end.to_string(),
        Some(Marks::Line) => account.end.to_marks(),
        None if hint && eliminated && !account.is_list => {
            return lines.join("\n") + "\nTo go on from there, add --marks and explain its output.";
        }
        None => return lines.join("\n"),
    };
    lines.iter().map(|line| format!("# {line}\n")).chain([marks]).collect()
}
