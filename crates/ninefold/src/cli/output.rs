//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;
use serde::Serialize;

use super::Status;
use super::input::Source;

/// The flags for a command's results.
#[derive(clap::Args, Clone)]
pub(super) struct OutputFlags {
    /// Write JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Write to this file, which appears only once it is complete
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
}

impl OutputFlags {
    pub(super) fn create(&self, inputs: &[Source]) -> anyhow::Result<Output> {
        Output::create(self.output.as_deref(), inputs)
    }
}

/// A buffered destination, whose errors name it. A file appears only on [`finish`](Output::finish).
pub(super) struct Output {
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
    pub(super) fn create(path: Option<&Path>, inputs: &[Source]) -> anyhow::Result<Output> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let written = path.map_or_else(|| regular(Handle::stdout()), regular_file);
        if written.is_some() && inputs.iter().any(|input| identify(input) == written) {
            bail!("{name} is also an input; write to another file");
        }
        let target = match path {
            None => Target::Stdout(io::stdout()),
            Some(path) => open(path).with_context(|| format!("cannot write {name}"))?,
        };
        Ok(Output { name, writer: BufWriter::new(target) })
    }

    /// Writes a report as one JSON document.
    pub(super) fn write_json(&mut self, report: &impl Serialize) -> anyhow::Result<()> {
        serde_json::to_writer_pretty(&mut *self, report)?;
        Ok(writeln!(self)?)
    }

    /// Puts the file in place, unless the command failed: a partial result replaces nothing.
    /// Returns `status`.
    pub(super) fn finish(mut self, status: Status) -> anyhow::Result<Status> {
        self.flush()?;
        if let (Target::Atomic(file), _) = self.writer.into_parts()
            && status != Status::Failed
        {
            file.commit().with_context(|| format!("cannot write {}", self.name))?;
        }
        Ok(status)
    }

    fn name_in(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name))
    }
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
        Source::Typed(_) => None,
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
        self.writer.write(bytes).map_err(|error| self.name_in(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.name_in(error))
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
