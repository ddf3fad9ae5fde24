//! Compiles `ninefold-web` to WebAssembly, with its JavaScript bindings.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::toolchain;

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds the engine, and returns the directory that holds it as `engine/`.
pub fn build(root: &Path) -> Result<PathBuf> {
    // Not the shared target directory, because the compiler may be another.
    let target = root.join("target/web");
    let status = Command::new("cargo")
        .env("PATH", toolchain::path_for(TARGET)?)
        .current_dir(root)
        .args(["rustc", "--release", "--package=ninefold-web", "--crate-type=cdylib"])
        .args(["--target", TARGET, "--target-dir"])
        .arg(&target)
        .env("CARGO_ENCODED_RUSTFLAGS", rustflags().join("\x1f"))
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "s")
        // Generating spends its time in the solvers, so they alone are built for speed.
        .arg("--config=profile.release.package.ninefold-bitmask.opt-level=3")
        .arg("--config=profile.release.package.ninefold-sliced.opt-level=3")
        .env("CARGO_PROFILE_RELEASE_LTO", "fat")
        .env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1")
        .env("CARGO_PROFILE_RELEASE_PANIC", "abort")
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the engine did not compile for {TARGET}");

    let bindings = target.join("bindings");
    Bindgen::new()
        .input_path(target.join(TARGET).join("release/ninefold_web.wasm"))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(bindings.join("engine"))?;
    Ok(bindings)
}

fn rustflags() -> Vec<String> {
    // Panic messages would otherwise publish the builder's home directory.
    let home = env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
    ["-Ctarget-feature=+simd128".to_owned()].into_iter().chain(home).collect()
}
