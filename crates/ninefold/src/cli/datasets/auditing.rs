//! What `verify` and `dedupe` share: feeding an audit, and copying the rows that it keeps.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use ninefold_audit::{Audit, Counts, Examiner, Findings, Kind, Split};
use ninefold_corpus::{Compressor, Error, Options, Snapshot, check_joinable, filter};
use ninefold_harness::Pipeline;

use crate::cli::Status;
use crate::cli::bulk::stream;
use crate::cli::input::Source;
use crate::cli::output::Output;

/// How many findings of each kind a terminal is shown. A file or a pipe gets them all.
const SHOWN: u64 = 10;

/// An audit that is reading files.
pub(super) struct Session {
    pipeline: Pipeline,
    examiner: Examiner,
    audit: Audit,
    /// How the reading has gone, apart from what the rows hold.
    status: Status,
}

impl Session {
    pub(super) fn new(options: &ninefold_audit::Options, has_against: bool) -> Session {
        Session {
            pipeline: options.pipeline(),
            examiner: Examiner::new(options, has_against),
            audit: Audit::new(options),
            status: Status::Fine,
        }
    }

    pub(super) fn read(
        &mut self,
        sources: &[Source],
        options: &Options,
        split: Split,
    ) -> anyhow::Result<()> {
        let work = |batch| self.examiner.examine(&batch, split);
        let take = |examined| Ok(self.audit.add(examined).map(|()| Status::Fine)?);
        self.status = self.status.max(stream(self.pipeline, sources, options, work, take)?);
        Ok(())
    }

    /// Reads the audited files so that they can be read again, to copy their rows.
    pub(super) fn read_to_copy(
        &mut self,
        sources: &[Source],
        options: &Options,
    ) -> anyhow::Result<Vec<Snapshot>> {
        let snapshots = sources.iter().map(snapshot).collect::<Result<Vec<_>, _>>();
        let snapshots = match snapshots.and_then(|all| check_joinable(&all, options).map(|()| all))
        {
            Ok(snapshots) => snapshots,
            Err(error) => {
                self.status = self.status.max(Status::of_error(&error));
                return Ok(Vec::new());
            }
        };
        if sources.iter().all(|source| matches!(source, Source::File(path) if path.is_file())) {
            self.read(sources, options, Split::Audited)?;
            return Ok(snapshots);
        }
        for snapshot in &snapshots {
            let mut reader = snapshot.reader(options)?;
            self.pipeline.run(
                |rows| reader.next_batch(rows).transpose(),
                |batch| batch.map(|batch| self.examiner.examine(&batch, Split::Audited)),
                |examined| match examined {
                    Ok(examined) => self.audit.add(examined),
                    Err(error) => {
                        self.status = self.status.max(Status::of_error(&error));
                        Ok(())
                    }
                },
            )?;
        }
        Ok(snapshots)
    }

    pub(super) fn has_failed(&self) -> bool {
        self.status == Status::Failed
    }

    /// The findings, and how the reading went.
    pub(super) fn finish(mut self) -> io::Result<(Findings, Status)> {
        if self.status != Status::Fine {
            self.audit.mark_incomplete();
        }
        Ok((self.audit.finish()?, self.status))
    }
}

pub(super) fn snapshot(source: &Source) -> Result<Snapshot, Error> {
    match source {
        Source::Stdin => Snapshot::new("<stdin>", io::stdin()),
        Source::File(path) => Snapshot::open(path),
        Source::Typed(text) => Snapshot::new("<argument>", io::Cursor::new(text.clone())),
    }
}

/// Writes the rows whose mark is `wanted`, compressed if `name` asks for it. The caller finishes
/// the output.
pub(super) fn copy_rows(
    (inputs, options): (&[Snapshot], &Options),
    (marks, wanted): (&[bool], bool),
    name: Option<&Path>,
    output: &mut Output,
) -> anyhow::Result<()> {
    let mut out = Compressor::for_name(name.unwrap_or(Path::new("")), output)?;
    filter(inputs, options, &|row| marks.get(row as usize) == Some(&wanted), &mut out)?;
    Ok(out.finish()?.flush()?)
}

/// Says each finding of the `wanted` kinds on standard error.
pub(super) fn say_findings(findings: &Findings, wanted: impl Fn(Kind) -> bool) {
    let most = if io::stderr().is_terminal() { SHOWN } else { u64::MAX };
    let (mut seen, mut err) = (Counts::default(), BufWriter::new(io::stderr()));
    let mut shown = findings.select(|kind| wanted(kind) && seen.add(kind) <= most);
    // Messages are a courtesy: a closed standard error must not lose the results.
    let _ = shown.try_for_each(|finding| writeln!(err, "{finding}"));
    drop(shown);
    let hidden: u64 = seen.iter().map(|(_, count)| count.saturating_sub(most)).sum();
    if hidden > 0 {
        let _ = writeln!(err, "... and {hidden} more; `2> FILE` keeps them all");
    }
}
