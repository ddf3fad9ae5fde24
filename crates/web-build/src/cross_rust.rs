//! `cross-rust TARGET` prints a `PATH` on which `cargo` can build for that target.

mod toolchain;

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let target = std::env::args().nth(1).context("name a target")?;
    println!("{}", toolchain::path_for(&target)?.display());
    Ok(())
}
