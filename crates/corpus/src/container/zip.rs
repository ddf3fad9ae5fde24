//! ZIP archives: of files, of NumPy's arrays, or of the parts of a workbook.

use std::fs::File;

use zip::ZipArchive;
use zip::result::ZipError;

use super::npy::Arrays;
use super::sink::Members;
use super::source::{Stream, Unpacking, spool};
use crate::error::Fault;
use crate::field::contents::Role;
use crate::files::{is_data, natural};
use crate::names;
use crate::options::Settings;

/// An archive may unpack to this much, or to [`MAX_RATIO`] times its size if that is more.
const ALWAYS_UNPACKED: u64 = 256 << 20;
const MAX_RATIO: u64 = 500;
/// Each array of an `.npz` is an open file.
const MAX_ARRAYS: usize = 64;

pub(super) enum Archive {
    Arrays(Box<Arrays>),
    /// The members to read, and the names of those that hold solutions alone.
    Members(Members, Vec<String>),
}

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Fault {
        match error {
            ZipError::Io(error) => error.into(),
            other => Fault::content(format_args!(
                "the ZIP archive is damaged or cannot be read: {other}"
            )),
        }
    }
}

pub(super) fn open(file: File, settings: &Settings) -> Result<Archive, Fault> {
    let limit = file.metadata()?.len().saturating_mul(MAX_RATIO).max(ALWAYS_UNPACKED);
    let mut archive = ZipArchive::new(file)?;
    let (mut members, mut total) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let member = archive.by_index_raw(index)?;
        total = total.saturating_add(member.size());
        if member.is_file() && member.size() > 0 {
            members.push((member.name()?.into_owned(), index));
        }
    }
    if total > limit {
        return Err(Fault::content(format!(
            "the archive unpacks to more than its limit of {limit} bytes"
        )));
    }
    if members.iter().any(|it| it.0 == "xl/workbook.xml") {
        #[cfg(feature = "xlsx")]
        return Ok(Archive::Members(super::xlsx::sheets(archive.into_inner(), limit)?, Vec::new()));
        #[cfg(not(feature = "xlsx"))]
        return Err(Fault::lacks("xlsx"));
    }
    if members.iter().any(|it| it.0 == "mimetype" || it.0.ends_with("/data.pkl")) {
        return Err(Fault::content(
            "this is an OpenDocument or PyTorch file; save it as CSV, .xlsx or .npy",
        ));
    }
    members.retain(|it| it.0.split('/').all(|part| part == "." || is_data(part)));
    let mut unpack = move |(name, index): (String, usize)| {
        let member = archive.by_index(index)?;
        let size = member.size();
        Ok((name, spool(Unpacking(member), size)?))
    };
    if (1..=MAX_ARRAYS).contains(&members.len())
        && members.iter().all(|it| it.0.ends_with(".npy") && !it.0.contains('/'))
    {
        let stream =
            |(name, file): (String, File)| (name.replace(".npy", ""), Box::new(file) as Stream);
        let streams =
            members.into_iter().map(|it| unpack(it).map(stream)).collect::<Result<_, Fault>>()?;
        return Ok(Archive::Arrays(Box::new(Arrays::new(streams, settings)?)));
    }
    members.sort_by_cached_key(|it| natural(&it.0));
    let is_solution = |name: &str| {
        let stem = name.rsplit('/').next().and_then(|it| it.split('.').next()).unwrap_or(name);
        names::is_solution(stem) && !names::mentions(stem, names::PUZZLES)
    };
    let (mut own, mut others): (Vec<_>, Vec<_>) = members
        .into_iter()
        .partition(|it| is_solution(&it.0) == (settings.wanted.role == Role::Solution));
    if own.is_empty() {
        std::mem::swap(&mut own, &mut others);
    }
    let members = Members { files: Box::new(own.into_iter().map(unpack)), sheets: false };
    Ok(Archive::Members(members, others.into_iter().map(|it| it.0).collect()))
}
