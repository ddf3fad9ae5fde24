//! An input that can be read more than once.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use crate::error::Fault;
use crate::source::{Source, spool};
use crate::{Error, Options, Reader};

/// An input that can be read again, as [`filter`](crate::filter()) needs: a regular file where it
/// stands, or a copy of a stream in a temporary file that has no name.
#[derive(Debug)]
pub struct Snapshot {
    name: String,
    file: Arc<Mutex<File>>,
    stamp: Stamp,
}

/// A file's size and time of change.
type Stamp = (u64, Option<SystemTime>);

fn stamp(file: &File) -> io::Result<Stamp> {
    file.metadata().map(|about| (about.len(), about.modified().ok()))
}

/// One of several readers of a file, each at its own place.
struct Cursor(Arc<Mutex<File>>, u64);

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.1))?;
        file.read(buffer).inspect(|&count| self.1 += count as u64)
    }
}

impl Snapshot {
    /// Opens the file at `path`, and copies it if it is a pipe or a device.
    pub fn open(path: &Path) -> Result<Snapshot, Error> {
        let file = File::open(path).and_then(|it| if path.is_file() { Ok(it) } else { spool(it) });
        Snapshot::of(&path.display().to_string(), file)
    }

    /// Copies a stream to its end. Messages will call it `name`.
    pub fn new(name: &str, input: impl Read) -> Result<Snapshot, Error> {
        Snapshot::of(name, spool(input))
    }

    fn of(name: &str, file: io::Result<File>) -> Result<Snapshot, Error> {
        let found = file.and_then(|file| Ok((stamp(&file)?, file)));
        let (stamp, file) = found.map_err(|error| Fault::Io(error).in_file(name))?;
        Ok(Snapshot { name: name.to_owned(), file: Arc::new(Mutex::new(file)), stamp })
    }

    /// A reader from the start. It is an error if the file has changed since it was opened.
    pub fn reader(&self, options: &Options) -> Result<Reader, Error> {
        let file = self.file().map_err(|fault| fault.in_file(&self.name))?;
        let reader = Reader::new(&self.name, Cursor(self.file.clone(), 0), options)?;
        Ok(reader.of_regular_file(file, self.stamp.0))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn file(&self) -> Result<File, Fault> {
        let file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        if stamp(&file)? != self.stamp {
            return Err(Fault::Request("the file changed while it was being read".to_owned()));
        }
        Ok(file.try_clone()?)
    }

    pub(crate) fn source(&self) -> Result<Source, Fault> {
        self.file()?;
        Source::open(Box::new(Cursor(self.file.clone(), 0)))
    }
}
