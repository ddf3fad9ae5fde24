//! Every row's file and line, in little more than a byte each.

use std::sync::Arc;

use crate::Location;

/// A row's line is found by adding up at most this many steps.
const STRIDE: usize = 128;

/// A row whose place is written out in full.
struct Mark {
    row: usize,
    line: u64,
    file: Arc<str>,
}

#[derive(Default)]
pub(crate) struct Places {
    marks: Vec<Mark>,
    /// For each row, how many lines it is below the one before.
    steps: Vec<u8>,
    last_line: u64,
}

impl Places {
    pub fn push(&mut self, file: &Arc<str>, line: u64) {
        let row = self.steps.len();
        let near = |mark: &Mark| row - mark.row < STRIDE && mark.file == *file;
        let step = line.checked_sub(self.last_line).and_then(|step| u8::try_from(step).ok());
        let step = step.filter(|_| self.marks.last().is_some_and(near));
        if step.is_none() {
            self.marks.push(Mark { row, line, file: file.clone() });
        }
        self.steps.push(step.unwrap_or(0));
        self.last_line = line;
    }

    pub fn get(&self, row: u32) -> Location {
        let row = row as usize;
        let mark = &self.marks[self.marks.partition_point(|mark| mark.row <= row) - 1];
        let below: u64 = self.steps[mark.row..=row].iter().map(|&step| u64::from(step)).sum();
        Location { file: mark.file.to_string(), line: mark.line + below }
    }
}
