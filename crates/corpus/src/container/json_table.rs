//! JSON that keeps its fields in columns.

use std::collections::{BTreeMap, HashMap};

use super::json_shape::{Holds, holds};
use super::sink::Sink;
use crate::error::Fault;
use crate::field::contents::{Contents, Place, Role};
use crate::field::lines::Rows;
use crate::field::value::Value;
use crate::layout::choose::Chooser;
use crate::names;
use crate::options::Settings;

/// A list or an object that was stepped into.
#[derive(Default)]
pub(super) struct Frame {
    pub closer: u8,
    pub key: String,
    /// Whether it is in an object, so that its plain members are a column.
    pub gathers: bool,
    /// Whether its records are no rows: it has no grid, or has solutions where puzzles are sought.
    pub idle: bool,
    pub cells: Vec<(String, Place, Value<'static>)>,
    pub columns: Vec<Frame>,
}

/// The columns of one object, as rows.
pub(super) struct Table {
    chooser: Chooser,
    columns: Vec<Frame>,
    /// The columns whose cells are the rows, last first. Several are groups, such as `easy` and
    /// `hard`, that are read one after another.
    leads: Vec<usize>,
    grouped: bool,
    /// The columns that line up with the lead and, if their keys are in another order, where each is.
    places: BTreeMap<usize, Option<HashMap<String, usize>>>,
    row: usize,
}

impl Table {
    pub fn new(mut columns: Vec<Frame>, settings: &Settings, sink: &mut Sink) -> Option<Table> {
        let read = |cell: &(String, Place, Value<'_>)| holds(&cell.2, "", true, settings);
        let kinds: Vec<Option<Holds>> = columns
            .iter()
            .map(|it| it.cells.iter().map(read).find(|&it| it != Holds::Nothing))
            .collect();
        let mut names: Vec<String> = columns.iter().map(|it| it.key.clone()).collect();
        let with_grids = || (0..columns.len()).filter(|&at| kinds[at].is_some());
        let is_named = |&at: &usize| match settings.wanted.role {
            _ if settings.options.puzzle_column.is_some() => settings
                .options
                .puzzle_column
                .as_ref()
                .is_some_and(|it| it.eq_ignore_ascii_case(&names[at])),
            Role::Puzzle => names::is_puzzle(&names[at]),
            Role::Solution => {
                names::is_solution(&names[at])
                    || settings.options.solution_column.as_ref() == Some(&names[at])
            }
        };
        let own: Vec<usize> =
            with_grids().filter(|&at| !columns[at].idle && !names::is_other(&names[at])).collect();
        let puzzles: Vec<usize> = own
            .iter()
            .copied()
            .filter(|&at| kinds[at] != Some(Holds::Grid { full: true }))
            .collect();
        let mut leads = match with_grids().find(is_named) {
            Some(at) => vec![at],
            None if puzzles.is_empty() => own,
            None => puzzles,
        };
        let grouped =
            leads.len() != 1 || kinds[leads[0]].is_some_and(|it| !matches!(it, Holds::Grid { .. }));
        let rows = leads.first().map_or(0, |&at| columns[at].cells.len());
        let keyed = |at: usize| columns[at].closer == b'}';
        let beside = |at: usize| {
            !grouped && (columns[at].cells.len() == rows || keyed(at) && keyed(leads[0]))
        };
        if settings.options.keep_solutions {
            with_grids()
                .filter(|&at| leads.binary_search(&at).is_err() && !beside(at))
                .for_each(|at| sink.layout.pass_over(&names[at]));
        }
        let lead = *leads.first()?;
        let aligned =
            |&at: &usize| beside(at) || columns[at].cells.len() == rows && names[at] == "index";
        let places = (0..columns.len()).filter(aligned).map(|at| {
            let keys = |at: usize| columns[at].cells.iter().map(|it| &it.0);
            let in_order = !keyed(at) || !keyed(lead) || keys(at).eq(keys(lead));
            (at, (!in_order).then(|| keys(at).cloned().zip(0..).collect()))
        });
        let places = places.collect();
        // Pandas' `split` keeps the names of the fields apart from the rows.
        if let Some(at) = names.iter().position(|it| it == "columns").filter(|_| grouped) {
            names = std::mem::take(&mut columns[at].cells)
                .into_iter()
                .map(|it| it.2.to_name())
                .collect();
        } else if grouped {
            names.clear();
        }
        leads.reverse();
        Some(Table {
            chooser: Chooser::new(settings, names),
            columns,
            leads,
            grouped,
            places,
            row: 0,
        })
    }

    /// Hands over a row, unless there are no more.
    pub fn next_row(&mut self, sink: &mut Sink) -> Result<bool, Fault> {
        let Some(&lead) = self.leads.last() else { return Ok(false) };
        let Some((key, place, value)) = self.columns[lead].cells.get(self.row) else {
            (self.row, _) = (0, self.leads.pop());
            return Ok(true);
        };
        let cell = |at: usize| {
            let row =
                self.places.get(&at)?.as_ref().map_or(Some(&self.row), |places| places.get(key));
            self.columns[at].cells.get(*row?)
        };
        self.places
            .keys()
            .copied()
            .filter(|&at| at != lead)
            .filter_map(cell)
            .for_each(|it| sink.scatter(it.1.span.clone()));
        let (names, wanted) = (self.chooser.names().len(), self.chooser.settings.wanted);
        let row: Contents = match value {
            _ if !self.grouped => self
                .chooser
                .read(|at| cell(at).map_or(&Value::Empty, |it| &it.2), &mut sink.layout)?,
            Value::List(items)
                if items.len() == names && names > 0 && !value.contents(wanted).is_readable() =>
            {
                self.chooser.read(|at| &items[at], &mut sink.layout)?
            }
            _ if holds(value, "", true, &self.chooser.settings) == Holds::Record => {
                self.chooser.read_record(value, &mut sink.layout)?
            }
            _ => value.contents(wanted),
        };
        sink.push(place.clone(), row);
        self.row += 1;
        Ok(true)
    }
}
