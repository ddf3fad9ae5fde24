//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::jobs::read::Source;

/// A buffered destination, whose errors name it. A file appears only on [`commit`](Output::commit).
pub struct Output {
    name: String,
    writer: BufWriter<Target>,
}

enum Target {
    Stdout(io::Stdout),
    Atomic(AtomicWriteFile),
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
}

impl Output {
    /// Opens `path`, or standard output for none or `-`. Refuses to write over one of `inputs`.
    pub fn create(path: Option<&Path>, inputs: &[Source]) -> io::Result<Output> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let written = path.map_or_else(|| regular(Handle::stdout()), regular_file);
        if written.is_some() && inputs.iter().any(|input| identify(input) == written) {
            return Err(io::Error::other(format!(
                "{name} is also an input; write to another file"
            )));
        }
        let target = match path {
            None => Target::Stdout(io::stdout()),
            Some(path) => open(path).map_err(|error| named(&name, error))?,
        };
        Ok(Output { name, writer: BufWriter::new(target) })
    }

    /// Puts the file in place. An output that is dropped instead replaces nothing.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        match self.writer.into_parts() {
            (Target::Atomic(file), _) => file.commit().map_err(|error| named(&self.name, error)),
            _ => Ok(()),
        }
    }
}

fn named(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

fn open(path: &Path) -> io::Result<Target> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => {
            OpenOptions::new().write(true).open(path).map(Target::Direct)
        }
        // Through a link, replace the file and keep the link.
        Ok(_) => AtomicWriteFile::open(fs::canonicalize(path)?).map(Target::Atomic),
        Err(_) => AtomicWriteFile::open(path).map(Target::Atomic),
    }
}

fn identify(source: &Source) -> Option<Handle> {
    match source {
        Source::Stdin => regular(Handle::stdin()),
        Source::File(path) => regular_file(path),
        Source::Text(_) | Source::Snapshot(_) => None,
    }
}

/// It looks before it opens, since opening a named pipe would wait for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|found| found.is_file()))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| named(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| named(&self.name, error))
    }
}

impl Target {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Target::Stdout(stdout) => stdout,
            Target::Atomic(file) => file,
            Target::Direct(file) => file,
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
