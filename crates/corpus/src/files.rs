//! The files that a path, a folder or a pattern stands for.

use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Error, Fault};

/// A dataset's folder is seldom deeper than its partitions, so this stops a circle of links.
const MAX_FOLDERS: usize = 16;

// The files that describe a dataset, and hold none of it.
const ABOUT_STEMS: &str = "readme license licence copying notice changelog citation authors thumbs \
    sha256sums md5sums";
const ABOUT_NAMES: &str = "dataset_info.json dataset_infos.json dataset_dict.json state.json \
    dataset-metadata.json metadata.json croissant.json";
const ABOUT_EXTENSIONS: &str = "md rst pdf png jpg jpeg gif svg html py ipynb sh yaml yml toml ini \
    cff crc md5 sha256 lock log";

/// The files to read for `path`: itself, if it is a file; the data files in and below it, if it is a
/// folder; or the data files that match it, if it is a pattern such as `train-*.csv`.
///
/// They come in natural order, `part-2` before `part-10`. A folder's empty files are left out, and
/// so are those that describe a dataset, such as `README.md`, `_metadata` and hidden ones.
pub fn expand(path: &Path) -> Result<Vec<PathBuf>, Error> {
    let located = |fault: Fault| fault.in_file(&path.display().to_string());
    let pattern = path.to_str().filter(|it| it.contains(['*', '?', '[']) && !path.exists());
    let found = match pattern.and_then(|it| glob::glob(it).ok()) {
        Some(matches) => matches.map(|it| it.map_err(io::Error::from)).collect(),
        None if path.is_dir() => entries(path),
        None => return Ok(vec![path.to_owned()]),
    };
    let mut files = Vec::new();
    found
        .and_then(|found| gather(found, 0, &mut files))
        .map_err(|error| located(Fault::Io(error)))?;
    if files.is_empty() {
        let cause =
            if pattern.is_some() { "no data file matches" } else { "the folder has no data files" };
        return Err(located(Fault::Io(io::Error::new(io::ErrorKind::NotFound, cause))));
    }
    Ok(files)
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    folder.read_dir()?.map(|entry| Ok(entry?.path())).collect()
}

fn gather(mut paths: Vec<PathBuf>, depth: usize, files: &mut Vec<PathBuf>) -> io::Result<()> {
    paths.retain(|path| is_data(&path.file_name().unwrap_or_default().to_string_lossy()));
    paths.sort_by_cached_key(|path| natural(&path.to_string_lossy()));
    for path in paths {
        let named =
            |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
        let about = path.metadata().map_err(named)?;
        if about.is_dir() && depth == MAX_FOLDERS {
            return Err(io::Error::other(format!(
                "folders are nested more than {MAX_FOLDERS} deep"
            )));
        } else if about.is_dir() {
            gather(entries(&path).map_err(named)?, depth + 1, files)?;
        } else if about.len() > 0 {
            files.push(path);
        }
    }
    Ok(())
}

/// Whether a file in a folder or an archive may hold rows, to judge by its name.
pub fn is_data(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let among = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let describes =
        among(ABOUT_STEMS, stem) || among(ABOUT_NAMES, &name) || among(ABOUT_EXTENSIONS, extension);
    !(describes || name.starts_with(['.', '_']) || name.starts_with("~$"))
}

/// A key that orders runs of digits by their value.
pub(crate) fn natural(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec()))
        .collect()
}
