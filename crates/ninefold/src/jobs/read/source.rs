//! Where rows come from.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use ninefold_corpus::{Error, Options, Reader, Snapshot, expand};

/// A shard that has a header and no rows is smaller than this.
const SMALL: u64 = 1 << 15;

/// One place that puzzles come from.
#[derive(Clone)]
#[non_exhaustive]
pub enum Source {
    /// Standard input.
    Stdin,
    /// A file. To [`Rows`](super::Rows) it may also be a folder, or a pattern such as `train-*.csv`.
    File(PathBuf),
    /// What a file might hold, such as a puzzle typed as an argument.
    Text(String),
    /// An input that can be read again.
    Snapshot(Snapshot),
}

impl Source {
    /// The [data files](expand) of a folder or a pattern, less the shards that have no rows. Any
    /// other source stays as it is, and so does one that has no files: opening it gives the cause.
    pub fn expand(&self) -> Vec<Source> {
        let is_empty = |shard: &Source| {
            let first = || shard.open(&Options::default())?.next_batch(1);
            shard.size().is_some_and(|it| it < SMALL) && first().is_err_and(|it| it.is_empty_file())
        };
        let files = match self {
            Source::File(path) if !path.is_file() => {
                expand(path).ok().filter(|it| *it != [path.clone()])
            }
            _ => None,
        };
        let files: Vec<Source> = files.into_iter().flatten().map(Source::File).collect();
        let filled: Vec<Source> = files.iter().filter(|it| !is_empty(it)).cloned().collect();
        [filled, files].into_iter().find(|it| !it.is_empty()).unwrap_or_else(|| vec![self.clone()])
    }

    /// A reader of its rows.
    pub fn open(&self, options: &Options) -> Result<Reader, Error> {
        match self {
            Source::Stdin => Reader::new("<stdin>", io::stdin(), options),
            Source::File(path) => expand(path).and_then(|_| Reader::open(path, options)),
            Source::Text(text) => Reader::new("<argument>", Cursor::new(text.clone()), options),
            Source::Snapshot(snapshot) => snapshot.reader(options),
        }
    }

    /// The same input, in a form that can be read more than once.
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        match self {
            Source::Stdin => Snapshot::new("<stdin>", io::stdin()),
            Source::File(path) => expand(path).and_then(|_| Snapshot::open(path)),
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
