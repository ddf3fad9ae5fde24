//! The progress bar on standard error. It shows only on a terminal, and only once the work is long.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::bulk::Progress;

/// The steps of a full bar.
const LENGTH: u64 = 10_000;

/// There is one terminal, so there is one bar.
fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn show(Progress { rows, share, elapsed, ended, .. }: Progress) {
    // Somebody typing puzzles is not waiting for us.
    let waiting = || share.is_some() || !io::stdin().is_terminal();
    if ended {
        clear();
    } else if elapsed > Duration::from_millis(500) && waiting() {
        let (bar, rate) = (draw(share), rows as f64 / elapsed.as_secs_f64());
        let rate =
            if rate < 100.0 { format!("{rate:.1}") } else { HumanCount(rate as u64).to_string() };
        if rows > 0 {
            bar.set_message(format!("{} puzzles, {rate}/s, ", HumanCount(rows)));
        }
    }
}

/// Shows the bar at this share of the work, or a spinner if that is not known.
pub(super) fn draw(share: Option<f64>) -> ProgressBar {
    let new = || {
        let template = match share {
            Some(_) => "{bar:30.cyan} {percent}% in {elapsed}, {msg}{eta} left",
            None => "{spinner:.cyan} {msg}{elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        ProgressBar::new(LENGTH).with_style(style)
    };
    let bar = bar().get_or_insert_with(new).clone();
    bar.set_position((share.unwrap_or(0.0) * LENGTH as f64) as u64);
    bar
}

/// Shows signs of life even while nothing is finished.
pub(super) fn tick() {
    if io::stderr().is_terminal() {
        draw(Some(0.0)).enable_steady_tick(Duration::from_millis(250));
    }
}

pub(super) fn clear() {
    bar().take().inspect(|bar| bar.finish_and_clear());
}

/// Takes the bar off the screen while `write` writes.
pub(super) fn hide<R>(write: impl FnOnce() -> R) -> R {
    let bar = bar().clone();
    match bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}
