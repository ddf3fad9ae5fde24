//! What can be wrong with a row, and with a whole file.

use std::{fmt, io};

use crate::cells::PENCIL_MARKS;

/// Why one row, or its stated solution, cannot be read. It displays as the cause alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    cause: Box<str>,
    short_number: bool,
}

impl Problem {
    /// A problem with this cause.
    #[doc(hidden)]
    pub fn new(cause: impl fmt::Display) -> Problem {
        Problem { cause: cause.to_string().into(), short_number: false }
    }

    /// The field holds a number of a few digits, such as a count, which was never a grid.
    pub(crate) fn short_number(number: impl fmt::Display) -> Problem {
        Problem {
            short_number: true,
            ..Problem::new(format_args!("the number {number} is not a grid"))
        }
    }

    /// Whether the row holds pencil marks where a puzzle should be.
    pub fn is_pencil_marks(&self) -> bool {
        self.cause.ends_with(PENCIL_MARKS)
    }

    pub(crate) fn is_short_number(&self) -> bool {
        self.short_number
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Problem {}

/// Why a file cannot be read any further. It displays as `file: cause` or `file:line: cause`.
#[derive(Debug)]
pub struct Error {
    file: String,
    fault: Fault,
}

/// An [`Error`] that does not know its file yet.
#[derive(Debug)]
pub(crate) enum Fault {
    Io(io::Error),
    Content {
        line: Option<u64>,
        cause: String,
    },
    /// The options do not fit the file, or do not settle a doubt.
    Request(String),
}

impl Fault {
    pub(crate) fn content(cause: impl fmt::Display) -> Fault {
        Fault::Content { line: None, cause: cause.to_string() }
    }

    pub(crate) fn at(line: u64, cause: impl fmt::Display) -> Fault {
        Fault::Content { line: Some(line), cause: cause.to_string() }
    }

    pub(crate) fn in_file(self, file: &str) -> Error {
        Error { file: file.to_owned(), fault: self }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        // Decoders report damage this way; the system's own errors carry a code.
        use io::ErrorKind::{InvalidData, UnexpectedEof};
        match (error.kind(), error.raw_os_error()) {
            (InvalidData | UnexpectedEof, None) => {
                Fault::content(format_args!("the file is damaged or cut short: {error}"))
            }
            _ => Fault::Io(error),
        }
    }
}

impl Error {
    /// True if the file was read and holds something wrong; false if it could not be read as asked.
    pub fn is_bad_content(&self) -> bool {
        matches!(self.fault, Fault::Content { .. })
    }

    /// The system's error, if the file could not be read or written.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.fault {
            Fault::Io(error) => Some(error),
            _ => None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fault {
            Fault::Io(error) => write!(f, "{}: {error}", self.file),
            Fault::Content { line: Some(line), cause } => {
                write!(f, "{}:{line}: {cause}", self.file)
            }
            Fault::Content { line: None, cause } | Fault::Request(cause) => {
                write!(f, "{}: {cause}", self.file)
            }
        }
    }
}

impl std::error::Error for Error {}
