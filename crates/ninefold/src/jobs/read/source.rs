//! Where rows come from.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use ninefold_corpus::{Error, Options, Reader, Snapshot};

/// One place that puzzles come from.
#[derive(Clone)]
#[non_exhaustive]
pub enum Source {
    /// Standard input.
    Stdin,
    /// A file.
    File(PathBuf),
    /// What a file might hold, such as a puzzle typed as an argument.
    Text(String),
    /// An input that can be read again.
    Snapshot(Snapshot),
}

impl Source {
    /// A reader of its rows.
    pub fn open(&self, options: &Options) -> Result<Reader, Error> {
        match self {
            Source::Stdin => Reader::new("<stdin>", io::stdin(), options),
            Source::File(path) => Reader::open(path, options),
            Source::Text(text) => Reader::new("<argument>", Cursor::new(text.clone()), options),
            Source::Snapshot(snapshot) => snapshot.reader(options),
        }
    }

    /// The same input, in a form that can be read more than once.
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        match self {
            Source::Stdin => Snapshot::new("<stdin>", io::stdin()),
            Source::File(path) => Snapshot::open(path),
            Source::Text(text) => Snapshot::new("<argument>", Cursor::new(text.clone())),
            Source::Snapshot(snapshot) => Ok(snapshot.clone()),
        }
    }

    /// Its bytes, if it is a regular file.
    pub fn size(&self) -> Option<u64> {
        let Source::File(path) = self else { return None };
        path.metadata().ok().filter(|about| about.is_file()).map(|about| about.len())
    }
}

impl<P: AsRef<Path>> From<P> for Source {
    fn from(path: P) -> Source {
        Source::File(path.as_ref().to_owned())
    }
}
