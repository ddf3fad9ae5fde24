//! What `verify` and `dedupe` share: reading their input twice, copying rows and saying findings.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use crate::audit::{Counts, Findings, Kind};
use crate::cli::input::prompt;
use crate::read::{Error, Options, Rows, Snapshot, Source};
use crate::write::{Compressor, Output, check_joinable, filter};

/// How many findings of each kind a terminal is shown. A file or a pipe gets them all.
const SHOWN: u64 = 10;

/// The rows to audit and, if some are to be copied, the inputs to copy them from.
pub(super) fn open(
    sources: &[Source],
    options: &Options,
    to_copy: bool,
) -> Result<(Rows<'static>, Vec<Snapshot>), Error> {
    prompt(sources);
    if !to_copy {
        return Ok((Rows::files(sources.iter().cloned(), options), Vec::new()));
    }
    let snapshots = sources.iter().map(Source::snapshot).collect::<Result<Vec<_>, _>>()?;
    check_joinable(&snapshots, options)?;
    let again = |(source, snapshot): (&Source, &Snapshot)| match source.size() {
        Some(_) => source.clone(),
        None => Source::Snapshot(snapshot.clone()),
    };
    Ok((Rows::files(sources.iter().zip(&snapshots).map(again), options), snapshots))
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
