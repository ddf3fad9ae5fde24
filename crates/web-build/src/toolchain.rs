//! Finds or installs a Rust that can compile for another target.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};

/// The version of the fallback toolchain: the oldest that the workspace supports.
const VERSION: &str = "1.94.0";

/// A `PATH` on which `cargo` can build for `target`: the user's own if possible.
pub fn path_for(target: &str) -> Result<OsString> {
    let own = || has_target(Path::new("rustc"), target);
    let path = env::var_os("PATH").unwrap_or_default();
    // The fallback is there only if rustup has failed before, which takes a while to repeat.
    let bin = match prefix()
        .map(|it| it.join("bin"))
        .filter(|it| has_target(&it.join("rustc"), target))
    {
        _ if own() => return Ok(path),
        Some(bin) => bin,
        None => match install(Command::new("rustup").args(["target", "add", target])) {
            Ok(()) if own() => return Ok(path),
            Ok(()) => fallback(target, "it serves another Rust than the one on PATH")?,
            Err(error) => fallback(target, &error.to_string())?,
        },
    };
    Ok(env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?)
}

/// Installs a toolchain from conda-forge, and gives the folder of its programs.
fn fallback(target: &str, rustup_failure: &str) -> Result<PathBuf> {
    let missing = format!(
        "Rust's standard library for {target} is missing. Install it with \
         `rustup target add {target}` or your package manager.\n  rustup: {rustup_failure}"
    );
    let Some(prefix) = prefix() else { bail!(missing) };
    eprintln!("Trying micromamba, to put a Rust for {target} in {}", prefix.display());
    let mut micromamba = Command::new("micromamba");
    let action = if prefix.exists() { "install" } else { "create" };
    micromamba.args([action, "-y", "-c", "conda-forge", "-p"]).arg(&prefix);
    micromamba.args([format!("rust={VERSION}"), format!("rust-std-{target}={VERSION}")]);
    if let Err(error) = install(&mut micromamba) {
        bail!("{missing}\n  micromamba: {error}");
    }
    Ok(prefix.join("bin"))
}

fn prefix() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").filter(|path| !path.is_empty());
    let cache = chosen.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(cache.join("ninefold/cross-rust"))
}

fn has_target(rustc: &Path, target: &str) -> bool {
    let output = Command::new(rustc).args(["--print=target-libdir", "--target", target]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

/// Runs an installer quietly, since there may be another to try. The error is its last words.
fn install(command: &mut Command) -> Result<()> {
    let Ok(output) = command.output() else { bail!("not found") };
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        bail!("{}", complaint.trim().lines().last().unwrap_or("failed").trim());
    }
    Ok(())
}
