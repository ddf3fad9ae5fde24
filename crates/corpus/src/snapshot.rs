//! An input that can be read more than once.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::container::source::{Source, Stream};
use crate::error::{Error, Fault};
use crate::options::Options;
use crate::reader::Reader;

/// An input that can be read again, as [`filter`](crate::filter()) needs: a regular file where it
/// stands, or a copy of a stream in a temporary file that has no name.
///
/// A stream is copied only as far as it is read, so one that is refused never fills the disk.
#[derive(Clone)]
pub struct Snapshot {
    name: String,
    store: Arc<Mutex<Store>>,
}

struct Store {
    file: File,
    origin: Origin,
}

enum Origin {
    /// The file is the input itself, and this is how it was found.
    File(Stamp),
    /// The file is a copy, and this is the rest of the input.
    Stream(Stream),
    /// The file is a whole copy.
    Copied,
}

/// A file's size and time of change.
type Stamp = (u64, Option<SystemTime>);

fn stamp(file: &File) -> io::Result<Stamp> {
    file.metadata().map(|about| (about.len(), about.modified().ok()))
}

/// One of several readers of a snapshot, each at its own place.
struct Cursor(Snapshot, u64);

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Store { file, origin } = &mut *self.0.store();
        file.seek(SeekFrom::Start(self.1))?;
        let mut count = file.read(buffer)?;
        if let (0, [_, ..], Origin::Stream(rest)) = (count, &*buffer, &mut *origin) {
            count = rest.read(buffer)?;
            file.write_all(&buffer[..count])?;
            if count == 0 {
                *origin = Origin::Copied;
            }
        }
        self.1 += count as u64;
        Ok(count)
    }
}

impl Snapshot {
    /// Opens the file at `path`. A pipe or a device counts as a stream.
    pub fn open(path: &Path) -> Result<Snapshot, Error> {
        let name = path.display().to_string();
        match File::open(path) {
            Ok(stream) if !path.is_file() => Snapshot::new(&name, stream),
            opened => {
                let store = |file| Ok(Store { origin: Origin::File(stamp(&file)?), file });
                Snapshot::of(name, opened.and_then(store))
            }
        }
    }

    /// Takes a stream, which messages will call `name`.
    pub fn new(name: &str, input: impl Read + Send + 'static) -> Result<Snapshot, Error> {
        let origin = Origin::Stream(Box::new(input));
        Snapshot::of(name.to_owned(), tempfile::tempfile().map(|file| Store { file, origin }))
    }

    fn of(name: String, store: io::Result<Store>) -> Result<Snapshot, Error> {
        let store = store.map_err(|error| Fault::Io(error).in_file(&name))?;
        Ok(Snapshot { name, store: Arc::new(Mutex::new(store)) })
    }

    /// A reader from the start. It is an error if the file has changed since it was opened.
    pub fn reader(&self, options: &Options) -> Result<Reader, Error> {
        let whole = self.whole_file().map_err(|fault| fault.in_file(&self.name))?;
        // Every reading must find the same rows, however a stream's bytes arrive.
        Ok(Reader::new(&self.name, Cursor(self.clone(), 0), options)?.eager(whole))
    }

    /// What messages call the input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file, unless some of a stream has yet to be copied to it.
    pub(crate) fn whole_file(&self) -> Result<Option<File>, Fault> {
        let Store { file, origin } = &*self.store();
        match origin {
            Origin::File(then) if stamp(file)? != *then => {
                Err(Fault::Request("the file changed while it was being read".to_owned()))
            }
            Origin::Stream(_) => Ok(None),
            _ => Ok(Some(file.try_clone()?)),
        }
    }

    pub(crate) fn source(&self) -> Result<Source, Fault> {
        self.whole_file()?;
        Source::open(Box::new(Cursor(self.clone(), 0)))
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
