//! Exit statuses and messages.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use super::progress;
use crate::read::{Error, Skipped};

/// How a command went. The worst of several is their maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// All is well.
    #[default]
    Fine = 0,
    /// The input has something wrong with it.
    Flawed = 1,
    /// The command could not run.
    Failed = 2,
    /// Ctrl-C ended the command.
    Interrupted = 130,
}

impl Status {
    /// `Fine` if `fine`, else `Flawed`.
    pub(super) fn of(fine: bool) -> Status {
        if fine { Status::Fine } else { Status::Flawed }
    }

    /// Reports a file that could not be read to its end.
    pub(super) fn of_error(error: &Error) -> Status {
        say(error);
        if error.is_bad_content() { Status::Flawed } else { Status::Failed }
    }

    /// Reports what a job passed over, and worsens the status to suit.
    pub(super) fn skip(&mut self, skipped: Skipped) {
        *self = (*self).max(match skipped {
            Skipped::File(error) => Status::of_error(&error),
            row => {
                say(row);
                Status::Flawed
            }
        });
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(status as u8)
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(super) fn say(message: impl Display) {
    let _ = progress::hide(|| io::stderr().write_all(format!("{message}\n").as_bytes()));
}
