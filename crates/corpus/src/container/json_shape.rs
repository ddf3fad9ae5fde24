//! Whether a JSON value is one row, or has rows inside it.

use crate::field::contents::{Role, Wanted};
use crate::field::value::Value;
use crate::names::{self, MAYBE_PUZZLES, PUZZLES};
use crate::options::Settings;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    Nothing,
    /// The value is a grid, with blanks or not.
    Grid {
        full: bool,
    },
    /// The value's fields are one puzzle and what goes with it.
    Record,
    Rows,
}

/// `key` is the one that the value stands under, and `in_list` says that it is an item of a list.
pub(super) fn holds(value: &Value<'_>, key: &str, in_list: bool, settings: &Settings) -> Holds {
    let wanted = Wanted { role: Role::Puzzle, ..settings.wanted };
    let Value::Record(members) = value else {
        let found = value.contents(wanted);
        return match value {
            Value::List(items)
                if !found.is_readable()
                    || items.len() == 1 && !names::is_puzzle(key) && !names::is_solution(key) =>
            {
                list(items, in_list, settings)
            }
            _ if found.is_readable() => Holds::Grid { full: found.is_full() },
            _ => Holds::Nothing,
        };
    };
    let is_asked = |name: &str| {
        settings
            .columns()
            .any(|it| it.split('.').next().is_some_and(|it| it.eq_ignore_ascii_case(name)))
    };
    let names_puzzle =
        |name: &str| is_asked(name) || names::rank(name, &[PUZZLES, MAYBE_PUZZLES]).is_some();
    let inner: Vec<(&str, Holds)> =
        members.iter().map(|(key, it)| (&**key, holds(it, key, false, settings))).collect();
    let count =
        |test: &dyn Fn(&str, Holds) -> bool| inner.iter().filter(|it| test(it.0, it.1)).count();
    let is_grid = |it| matches!(it, Holds::Grid { .. });
    let puzzles = count(&|_, it| it == Holds::Grid { full: false });
    // Keys with numbers in them are the ids of puzzles, not the names of columns.
    let ids = count(&|name, it| {
        is_grid(it) && name.contains(char::is_numeric) && !names::is_solution(name)
    });
    let is_column = names::is_puzzle(key) || names::is_solution(key) || is_asked(key);
    let numbered = members.len() > 1 && members.iter().all(|it| it.0.parse::<u64>().is_ok());
    if count(&|name, it| names_puzzle(name) && (is_grid(it) || it == Holds::Record)) > 0
        && count(&|name, it| names::is_puzzle(name) && it == Holds::Rows) == 0
    {
        Holds::Record
    } else if count(&|_, it| it == Holds::Rows) > 0 && (puzzles != 1 || ids > 0)
        || count(&|name, it| it == Holds::Record && !names::is_solution(name)) > 1
        || ids > 1 && (puzzles != 1 || numbered)
        || ids > 0 && numbered
        || puzzles > 2 && puzzles == members.len()
        || is_column && count(&|_, it| is_grid(it)) > 1 && puzzles != 1
    {
        Holds::Rows
    } else if inner.iter().any(|it| it.1 != Holds::Nothing)
        || members
            .iter()
            .any(|it| names::is_puzzle(&it.0) && matches!(it.1, Value::Text(_) | Value::Empty))
    {
        Holds::Record
    } else {
        Holds::Nothing
    }
}

/// A list is a record if it is a puzzle and its solution, or a row of a table that has no names.
fn list(items: &[Value<'_>], in_list: bool, settings: &Settings) -> Holds {
    let inner: Vec<Holds> = items.iter().map(|it| holds(it, "", true, settings)).collect();
    let count = |sought: Holds| inner.iter().filter(|&&it| it == sought).count();
    let (puzzles, full) = (count(Holds::Grid { full: false }), count(Holds::Grid { full: true }));
    let numbered = items.iter().any(|it| matches!(it, Value::Number(_)));
    match inner[..] {
        _ if count(Holds::Nothing) == inner.len() => Holds::Nothing,
        _ if count(Holds::Rows) + count(Holds::Record) > 0 => Holds::Rows,
        [Holds::Nothing | Holds::Grid { full: false }, Holds::Grid { full: true }] => Holds::Record,
        [_, _, ..]
            if puzzles <= 1 && full <= 1 && in_list || puzzles == 1 && full == 1 && numbered =>
        {
            Holds::Record
        }
        _ => Holds::Rows,
    }
}
