//! Finds or installs a Rust that can compile to WebAssembly.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// The fallback toolchain, whose version and place `.ci/cross-rust` shares.
const CONDA_PACKAGES: [&str; 2] = ["rust=1.94.0", "rust-std-wasm32-unknown-unknown=1.94.0"];

/// A `cargo` that can build for [`TARGET`]: the user's own if possible.
pub fn cargo() -> Result<Command> {
    let own = || has_target(Path::new("rustc"));
    if own() {
        return Ok(Command::new("cargo"));
    }
    match install(Command::new("rustup").args(["target", "add", TARGET])) {
        Ok(()) if own() => Ok(Command::new("cargo")),
        Ok(()) => fallback("it serves another Rust than the one on PATH"),
        Err(error) => fallback(&error.to_string()),
    }
}

fn fallback(rustup_failure: &str) -> Result<Command> {
    let missing = format!(
        "Rust's standard library for {TARGET} is missing. Install it with \
         `rustup target add {TARGET}` or your package manager.\n  rustup: {rustup_failure}"
    );
    let Some(prefix) = cache().map(|cache| cache.join("ninefold/cross-rust")) else {
        bail!(missing)
    };
    let bin = prefix.join("bin");
    if !has_target(&bin.join("rustc")) {
        eprintln!("Trying micromamba, to put a Rust for {TARGET} in {}", prefix.display());
        let mut micromamba = Command::new("micromamba");
        let action = if prefix.exists() { "install" } else { "create" };
        micromamba.args([action, "-y", "-c", "conda-forge", "-p"]).arg(&prefix);
        if let Err(error) = install(micromamba.args(CONDA_PACKAGES)) {
            bail!("{missing}\n  micromamba: {error}");
        }
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let mut cargo = Command::new(bin.join("cargo"));
    cargo.env("RUSTC", bin.join("rustc"));
    cargo.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?);
    Ok(cargo)
}

fn cache() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").filter(|path| !path.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")))
}

fn has_target(rustc: &Path) -> bool {
    let output = Command::new(rustc).args(["--print=target-libdir", "--target", TARGET]).output();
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
