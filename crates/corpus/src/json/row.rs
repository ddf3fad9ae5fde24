//! What one JSON value holds.

use serde_json::Value;

use crate::Problem;
use crate::cells::{self, is_cell};
use crate::columns::{self, Columns, Doubt};
use crate::error::Fault;
use crate::parser::{Parsed, Role, Settings};

pub(super) enum Reading {
    Row(Parsed, Option<Parsed>),
    /// The value's members are rows, or hold some.
    Collection,
}

pub(super) struct Rows {
    settings: Settings,
    /// The keys of the last object that had a puzzle, and the ones that were chosen.
    chosen: Option<(Vec<String>, Columns)>,
    /// An empty list is a file with no rows, but further in it is a row with no cells.
    is_first: bool,
}

impl Rows {
    pub fn new(settings: &Settings) -> Rows {
        Rows { settings: settings.clone(), chosen: None, is_first: true }
    }

    pub fn wants_solutions(&self) -> bool {
        let options = &self.settings.options;
        options.keep_solutions && options.solutions.is_none() && self.settings.role == Role::Puzzle
    }

    /// Whether a key holds solutions where puzzles are being read, or the other way round.
    pub fn is_foreign(&self, key: &str) -> bool {
        match self.settings.role {
            Role::Puzzle => columns::names_a_solution(key),
            Role::Solution => columns::names_a_puzzle(key),
        }
    }

    /// Whether text that cannot be parsed as a whole is a list, or has a list of objects in it.
    pub fn may_hold_rows(&self, text: &[u8]) -> bool {
        let mut marks = text.iter().filter(|byte| !byte.is_ascii_whitespace());
        match marks.next() {
            Some(b'[') => marks.next().is_some_and(|byte| b"{\"".contains(byte)),
            _ => marks.clone().zip(marks.skip(1)).any(|pair| pair == (&b'[', &b'{')),
        }
    }

    pub fn read(&mut self, value: &Value) -> Result<Reading, Fault> {
        let reading = match value {
            Value::Object(_) => self.object(value)?,
            Value::Array(items) if items.is_empty() && self.is_first => Reading::Collection,
            Value::Array(items) => self.pair(items).unwrap_or_else(|| self.alone(value)),
            _ => self.alone(value),
        };
        self.is_first = false;
        Ok(reading)
    }

    fn alone(&self, value: &Value) -> Reading {
        match self.grid(value, self.settings.role) {
            Err(_) if self.has_grids_inside(value) => Reading::Collection,
            grid => Reading::Row(grid, None),
        }
    }

    /// A list of a puzzle and its solution.
    fn pair(&self, items: &[Value]) -> Option<Reading> {
        let [puzzle, solution] = items else { return None };
        let solution = self.grid(solution, Role::Solution).ok().filter(|grid| grid.is_full())?;
        let puzzle = self.grid(puzzle, Role::Puzzle);
        let both_full = puzzle.as_ref().is_ok_and(|grid| grid.is_full());
        (!both_full).then_some(Reading::Row(puzzle, Some(Ok(solution))))
    }

    fn object(&mut self, value: &Value) -> Result<Reading, Fault> {
        let (mut names, mut fields) = (Vec::new(), Vec::new());
        flatten(value, "", &mut names, &mut fields);
        let columns = match &self.chosen {
            Some((known, columns)) if *known == names => *columns,
            _ => {
                let role = self.settings.role;
                let row: Vec<Parsed> = fields.iter().map(|field| self.grid(field, role)).collect();
                let lists = || fields.iter().any(|it| self.is_list_of_grids(it));
                match columns::choose(&names, &row, &self.settings) {
                    Ok(columns) if row[columns.puzzle].is_ok() => {
                        self.chosen = Some((names, columns));
                        columns
                    }
                    _ if lists() => return Ok(Reading::Collection),
                    Ok(columns) => columns,
                    // Keys with numbers in them are the ids of puzzles, not the names of columns.
                    Err(Doubt::Several(key, _)) if key.contains(char::is_numeric) => {
                        return Ok(Reading::Collection);
                    }
                    Err(doubt @ (Doubt::Several(..) | Doubt::Missing(_)))
                        if self.chosen.is_none() =>
                    {
                        return Err(doubt.into_fault(&names));
                    }
                    Err(doubt) => {
                        return Ok(Reading::Row(Err(Problem::new(doubt.describe(&names))), None));
                    }
                }
            }
        };
        let stated = columns.solution.filter(|_| self.settings.options.keep_solutions);
        let stated = stated.map(|index| fields[index]).filter(|it| !it.is_null() && *it != "");
        let solution = stated.map(|field| self.grid(field, Role::Solution));
        Ok(Reading::Row(self.grid(fields[columns.puzzle], self.settings.role), solution))
    }

    fn is_list_of_grids(&self, value: &Value) -> bool {
        self.grid(value, self.settings.role).is_err() && self.has_grids_inside(value)
    }

    fn has_grids_inside(&self, value: &Value) -> bool {
        let holds =
            |it: &Value| self.grid(it, self.settings.role).is_ok() || self.has_grids_inside(it);
        match value {
            Value::Array(items) => items.iter().any(holds),
            Value::Object(members) => members.values().any(holds),
            _ => false,
        }
    }

    fn grid(&self, value: &Value, role: Role) -> Parsed {
        let asked = self.settings.shape();
        let items = match value {
            Value::String(text) => return cells::field(text.as_bytes(), asked, role),
            Value::Array(items) => items,
            Value::Number(number) if number.as_f64().is_some_and(|it| it > 1e8) => {
                let cause = "the grid is a number, which has lost digits; write it as a string";
                return Err(Problem::new(cause));
            }
            Value::Number(number) => return Err(Problem::short_number(number)),
            _ => return Err(Problem::new("the value is neither a string nor an array")),
        };
        let width = |item: &Value| match item {
            Value::Array(row) => Some(row.len()),
            Value::String(row) if row.len() > 3 => Some(cells::words(row).map(str::len).sum()),
            _ => None,
        };
        // Rows are as long as they are many; one-hot cells are far more.
        if items.len() <= 25
            && let Some((row, width)) = (items.iter().filter_map(width).zip(1..))
                .find_map(|(width, row)| (width != items.len()).then_some((row, width)))
        {
            let rows = items.len();
            return Err(Problem::new(format!(
                "there are {rows} rows, but row {row} has {width} cells"
            )));
        }
        let mut values = Vec::with_capacity(81);
        let grid = match items.iter().map(Value::as_str).collect::<Option<Vec<&str>>>() {
            Some(words) => {
                let words =
                    words.iter().map(|word| if word.trim().is_empty() { "." } else { word });
                cells::spelled(&words.collect::<Vec<_>>().join(" "), asked, role)?
            }
            None if collect_numbers(value, &mut values) => cells::array(&values, asked, role)?,
            None => return Err(Problem::new("the array holds something other than cells")),
        };
        let small = grid.values().iter().all(|&value| value <= 4);
        if grid.shape().side() == 16 && asked.is_none() && small && grid.clash().is_some() {
            return Err(Problem::new("these are sixteen 4x4 puzzles, not one"));
        }
        Ok(grid)
    }
}

/// The members of an object and of the objects in it, with names such as `data.puzzle`.
fn flatten<'a>(value: &'a Value, path: &str, names: &mut Vec<String>, fields: &mut Vec<&'a Value>) {
    for (key, member) in value.as_object().into_iter().flatten() {
        if member.is_object() {
            flatten(member, &format!("{path}{key:.64}."), names, fields);
        } else {
            names.push(format!("{path}{key}"));
            fields.push(member);
        }
    }
}

fn collect_numbers(value: &Value, values: &mut Vec<i64>) -> bool {
    let number = match value {
        Value::Array(items) => return items.iter().all(|item| collect_numbers(item, values)),
        Value::Null => Some(0),
        Value::Bool(hot) => Some(i64::from(*hot)),
        Value::Number(number) => number.as_f64().map(cells::whole),
        Value::String(word) if word.trim().is_empty() => Some(0),
        Value::String(word) => cells::number(word),
        Value::Object(_) => None,
    };
    values.extend(number);
    number.is_some()
}

/// Whether a value is what is left of a grid, as opposed to a title or a count.
pub(super) fn is_remnant(value: &Value) -> bool {
    value
        .as_str()
        .is_some_and(|text| text.len() > 40 && text.chars().filter(|&it| !is_cell(it)).count() < 4)
}
