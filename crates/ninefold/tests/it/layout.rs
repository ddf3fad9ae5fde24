//! The source keeps the layout that `ARCHITECTURE.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::common::root;

/// Each file with this extension under `folder`, and its code: no comments, and no unit tests.
fn sources(folder: &Path, extension: &str) -> BTreeMap<PathBuf, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(sources(&path, extension));
        } else if path.extension().is_some_and(|own| own == extension) {
            let text = fs::read_to_string(&path).unwrap().replace('\r', "");
            let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code = lines.filter(|line| !line.trim_start().starts_with("//"));
            found.insert(path, code.flat_map(|line| [line, "\n"]).collect());
        }
    }
    found
}

fn captures<'a>(pattern: &str, text: &'a str) -> Vec<&'a str> {
    let pattern = Regex::new(pattern).unwrap();
    pattern.captures_iter(text).map(|found| found.get(1).unwrap().as_str()).collect()
}

#[test]
fn the_front_ends_import_the_library_alone() {
    let crates = root().join("crates");
    for package in ["c", "python", "web"] {
        let manifest = fs::read_to_string(crates.join(package).join("Cargo.toml")).unwrap();
        assert_eq!(captures(r"(?m)^(ninefold[\w-]*)", &manifest), ["ninefold"], "{package}");
    }
    // The command line shares the library's crate, where the compiler would let it reach further.
    let commands = sources(&crates.join("ninefold/src/cli"), "rs");
    assert!(commands.len() > 20);
    for (path, code) in commands {
        assert_eq!(captures(r"\b(ninefold_\w+|crate::jobs)", &code), [""; 0], "{path:?}");
    }
    for (path, code) in sources(&crates.join("ninefold/src/jobs"), "rs") {
        assert_eq!(captures(r"(pub\(crate\)|crate::cli)", &code), [""; 0], "{path:?}");
    }
}

type Imports<'a> = BTreeMap<&'a Path, BTreeSet<&'a Path>>;

/// The files that lie on a circle, or between two.
fn circled(mut imports: Imports<'_>) -> Imports<'_> {
    loop {
        let before = imports.clone();
        imports.values_mut().for_each(|used| used.retain(|it| before.contains_key(it)));
        let is_used = |file: &Path| before.values().any(|used| used.contains(file));
        imports.retain(|file, used| !used.is_empty() && is_used(file));
        if imports == before {
            return imports;
        }
    }
}

/// A Rust file imports the file that defines an item which it names by a path within its crate.
/// Of several such files, those that the path names come first, and then the nearest.
fn rust_imports(files: &BTreeMap<PathBuf, String>) -> Imports<'_> {
    let kinds = r"(?:const fn|fn|const|static|struct|enum|trait|type) (\w+)";
    let mut homes = BTreeMap::<&str, Vec<&Path>>::new();
    for (path, code) in files {
        // Only a parent's private items are in another file's reach.
        let private = if captures(r"(?m)^(mod) ", code).is_empty() { "" } else { "?" };
        let items = captures(&format!(r"(?m)^(?:pub\S* |pub\(in \S+ ){private}{kinds}"), code);
        items.into_iter().for_each(|item| homes.entry(item).or_default().push(path));
    }
    let imports = |path: &Path, code: &str| {
        let paths = r"(?m)(^\s*use (?:crate|super|self)::[^;]+|(?:crate|super|self)(?:::\w+)+)";
        let code =
            Regex::new(r"(?m)^pub\S* use [^;]+;|pub\(in [^)]+\)").unwrap().replace_all(code, "");
        let mut used = BTreeSet::new();
        for words in captures(paths, &code).into_iter().map(|it| captures(r"(\w+)", it)) {
            let rank = |home: &&&Path| {
                let parts = home.with_extension("");
                let named = parts.iter().filter(|part| words.iter().any(|word| part == word));
                (named.count(), home.iter().zip(path).take_while(|(a, b)| a == b).count())
            };
            let is_module = |word: &str| {
                words.last() != Some(&word)
                    && files.keys().any(|it| {
                        it.iter().any(|part| Path::new(part).with_extension("") == Path::new(word))
                    })
            };
            let items = words.iter().filter(|word| !is_module(word)).filter_map(|it| homes.get(it));
            used.extend(items.filter_map(|homes| homes.iter().max_by_key(rank)));
        }
        used.retain(|home: &&Path| *home != path);
        used
    };
    files.iter().map(|(path, code)| (path.as_path(), imports(path, code))).collect()
}

#[test]
fn no_rust_files_import_each_other_in_a_circle() {
    let packages = fs::read_dir(root().join("crates")).unwrap().map(|it| it.unwrap().path());
    let files: Vec<_> = packages.map(|package| sources(&package.join("src"), "rs")).collect();
    let imports: Imports<'_> = files.iter().flat_map(rust_imports).collect();
    assert!(imports.values().map(BTreeSet::len).sum::<usize>() > 300);
    let circled = circled(imports);
    assert!(circled.is_empty(), "{circled:#?}");
}

#[test]
fn no_scripts_import_each_other_in_a_circle() {
    let mut files = sources(&root().join("crates/python/python").canonicalize().unwrap(), "py");
    files.extend(sources(&root().join("crates/web/site").canonicalize().unwrap(), "js"));
    let imports = |path: &Path, code: &str| {
        let python =
            captures(r"(?m)^\s*from (\.+\w[\w.]*) import", code).into_iter().flat_map(|it| {
                let name = it.trim_start_matches('.');
                let module = "../".repeat(it.len() - name.len() - 1) + &name.replace('.', "/");
                [format!("{module}.py"), format!("{module}/__init__.py")]
            });
        let javascript = captures(r#"from "(\.[^"]+)""#, code).into_iter().map(str::to_owned);
        let found = python.chain(javascript).flat_map(|it| path.with_file_name(it).canonicalize());
        found.filter_map(|it| Some(files.get_key_value(&it)?.0.as_path())).collect()
    };
    let imports: Imports<'_> = files.iter().map(|(it, code)| (&**it, imports(it, code))).collect();
    assert!(imports.values().map(BTreeSet::len).sum::<usize>() > 60);
    let circled = circled(imports);
    assert!(circled.is_empty(), "{circled:#?}");
}

#[test]
fn a_circle_is_found() {
    let files = [
        ("a", "use crate::B;\npub struct A;"),
        ("b", "use crate::a::A;\npub enum B {}"),
        ("c", "use super::A;"),
    ];
    let files = files.map(|(name, code)| (PathBuf::from(name), code.to_owned())).into();
    assert_eq!(circled(rust_imports(&files)).into_keys().collect::<Vec<_>>(), ["a", "b"]);
}
