//! Every series of a run, taken in turns.

use std::time::{Duration, Instant};

use crate::baseline::Suspect;
use crate::series::{REPEATS, Series};
use crate::{Measurement, Report};

/// A slowdown must last through this many further rounds.
const CONFIRMATIONS: usize = 3;

/// Every series of a run.
pub(crate) struct Table<'a>(pub(crate) Vec<Series<'a>>);

impl<'a> Table<'a> {
    /// Takes one step in each series. An error strikes out that solver on that corpus.
    pub(crate) fn each(
        &mut self,
        tick: &mut impl FnMut(),
        mut step: impl FnMut(&mut Series<'a>) -> Result<(), String>,
    ) {
        for at in 0..self.0.len() {
            if self.0[at].row.error.is_none()
                && let Err(error) = step(&mut self.0[at])
            {
                let Measurement { solver, corpus, .. } = self.0[at].row.clone();
                let rows = self.0.iter_mut().map(|series| &mut series.row);
                for row in rows.filter(|row| row.solver == solver && row.corpus == corpus) {
                    row.error = Some(error.clone());
                }
            }
            tick();
        }
    }

    /// Retimes whatever looks slower than `then`, for `time` or more, so that a busy spell is not
    /// blamed on the code. Returns what is slower still.
    pub(crate) fn suspects(&mut self, then: &Report, time: Duration) -> Vec<Suspect> {
        let suspect =
            |series: &Series<'_>| Suspect::find(then, &series.measurement(), &series.best);
        let (start, mut rounds) = (Instant::now(), 0);
        loop {
            let found: Vec<Suspect> = self.0.iter().filter_map(suspect).collect();
            if found.is_empty() || (rounds >= CONFIRMATIONS && start.elapsed() >= time) {
                return found;
            }
            for repeat in 0..REPEATS {
                self.each(&mut || {}, |series| match suspect(series) {
                    Some(_) => series.retime(repeat),
                    None => Ok(()),
                });
            }
            rounds += 1;
        }
    }
}
