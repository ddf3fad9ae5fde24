//! What a run was measured on.

use std::process::Command;

use ninefold_solve::InstructionSet;
use serde::{Deserialize, Serialize};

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
    match std::env::consts::OS {
        "windows" => std::env::var("PROCESSOR_IDENTIFIER").ok(),
        "macos" => {
            let output =
                Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
            Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
        }
        _ => {
            let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
            let fields = info.lines().filter_map(|line| line.split_once(':'));
            let field =
                |name| fields.clone().find(|(key, _)| key.trim() == name).map(|f| f.1.trim());
            // Virtual machines often hide the model's name, but not its numbers.
            let numbers = field("cpu family").zip(field("model"));
            let numbers =
                numbers.map(|(family, model)| format!(" (family {family}, model {model})"));
            Some(field("model name")?.to_owned() + &numbers.unwrap_or_default())
        }
    }
}
