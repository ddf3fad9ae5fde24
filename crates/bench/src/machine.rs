//! What a run was measured on.

use ninefold_core::{InstructionSet, x86};
use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// The machine and the build.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Machine {
    /// The CPU's name for itself.
    pub cpu: String,
    /// The cores that the process may use.
    pub cores: usize,
    /// The instruction set of the sliced solver.
    pub instruction_set: String,
    /// The operating system and the architecture.
    pub system: String,
    /// The Rust compiler's version.
    pub compiler: String,
    /// Ninefold's version.
    pub ninefold: String,
    /// Ninefold's commit, for a release build from a checkout.
    pub commit: Option<String>,
}

impl Machine {
    pub(crate) fn this() -> Machine {
        Machine {
            cpu: cpu_name().unwrap_or_else(|| "unknown".to_owned()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            instruction_set: InstructionSet::preferred().to_string(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            compiler: env!("NINEFOLD_COMPILER").to_owned(),
            ninefold: env!("CARGO_PKG_VERSION").to_owned(),
            commit: option_env!("NINEFOLD_COMMIT").map(str::to_owned),
        }
    }
}

fn cpu_name() -> Option<String> {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first()?.brand();
    // Virtual machines often hide the model's name, but not its numbers.
    let numbers = x86::model().map(|(family, model)| format!(" (family {family}, model {model})"));
    Some(brand.to_owned() + &numbers.unwrap_or_default())
}
