//! The files of the finished site.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

const SERVICE_WORKER: &str = "service-worker.js";

/// The line of the service worker that the build completes.
const BLANK_RELEASE: &str = r#"const RELEASE = { version: "", files: [""] };"#;

/// A directory with this file is an earlier build, which may be replaced.
const ENGINE: &str = "engine/ninefold_web_bg.wasm";

/// Each file by its path, with `/` as the separator.
#[derive(Default)]
pub struct Site(BTreeMap<String, Vec<u8>>);

/// The media type of a file that belongs in the site. Others, such as type declarations, have none.
pub fn media_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        "webmanifest" => "application/manifest+json",
        _ => return None,
    })
}

impl Site {
    pub fn assemble(source: &Path, bindings: &Path) -> Result<Site> {
        let mut site = Site::default();
        for directory in [source, bindings] {
            site.add(directory, "")
                .with_context(|| format!("cannot read {}", directory.display()))?;
        }
        site.stamp()?;
        Ok(site)
    }

    pub fn get(&self, name: &str) -> Option<&[u8]> {
        self.0.get(name).map(Vec::as_slice)
    }

    pub fn write(&self, directory: &Path) -> Result<()> {
        let taken = self.0.keys().map(|name| directory.join(name)).find(|path| path.exists());
        if let Some(path) = taken.filter(|_| !directory.join(ENGINE).exists()) {
            bail!("{} exists and is no earlier build of the game", path.display());
        }
        for (name, content) in &self.0 {
            let path = directory.join(name);
            fs::create_dir_all(path.parent().unwrap_or(directory))
                .and_then(|()| fs::write(&path, content))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    fn add(&mut self, directory: &Path, prefix: &str) -> Result<()> {
        for entry in fs::read_dir(directory)? {
            let entry = entry?;
            let name = format!("{prefix}{}", entry.file_name().display());
            if entry.path().is_dir() {
                self.add(&entry.path(), &format!("{name}/"))?;
            } else if media_type(&name).is_some() {
                self.0.insert(name, fs::read(entry.path())?);
            }
        }
        Ok(())
    }

    /// Tells the service worker what to keep. Any change to the site thus changes the worker,
    /// which is how a browser learns of an update.
    fn stamp(&mut self) -> Result<()> {
        let mut hasher = DefaultHasher::new();
        self.0.hash(&mut hasher);
        let worker = self.0.remove(SERVICE_WORKER).context("there is no service worker")?;
        let worker = String::from_utf8(worker)?;
        ensure!(worker.contains(BLANK_RELEASE), "{SERVICE_WORKER} lacks `{BLANK_RELEASE}`");
        let (version, files) = (hasher.finish(), self.0.keys().collect::<Vec<_>>());
        let release = format!(r#"const RELEASE = {{ version: "{version:x}", files: {files:?} }};"#);
        self.0.insert(SERVICE_WORKER.into(), worker.replace(BLANK_RELEASE, &release).into());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stamped(page: &str) -> Site {
        let files = [("index.html", page), (ENGINE, ""), (SERVICE_WORKER, BLANK_RELEASE)];
        let mut site = Site(files.map(|(name, text)| (name.into(), text.into())).into());
        site.stamp().unwrap();
        site
    }

    #[test]
    fn the_service_worker_changes_when_any_file_does() {
        let worker = |page| stamped(page).0.remove(SERVICE_WORKER).unwrap();
        assert_eq!(worker("one"), worker("one"));
        assert_ne!(worker("one"), worker("two"));
    }

    #[test]
    fn only_an_earlier_build_is_overwritten() {
        let directory = tempfile::tempdir().unwrap();
        let page = directory.path().join("index.html");
        fs::write(&page, "mine").unwrap();
        assert!(stamped("one").write(directory.path()).is_err());
        assert_eq!(fs::read(&page).unwrap(), b"mine");

        fs::remove_file(&page).unwrap();
        stamped("one").write(directory.path()).unwrap();
        stamped("two").write(directory.path()).unwrap();
        assert_eq!(fs::read(&page).unwrap(), b"two");
    }
}
