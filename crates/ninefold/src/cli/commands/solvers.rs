//! `solvers`.

use std::io::Write;

use serde::Serialize;

use crate::cli::output::{Finish, OutputFlags};
use crate::cli::status::Status;
use crate::read::USUAL_SIDES;
use crate::solve::{Entry, registry};
use crate::{InstructionSet, Shape};

/// List the solvers, and the instruction set in use
#[derive(clap::Args)]
#[command(after_help = "Example:\n  NINEFOLD_SIMD=portable ninefold solvers")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Serialize)]
struct Listing {
    solvers: Vec<Listed>,
    instruction_set: &'static str,
    available: Vec<&'static str>,
}

#[derive(Serialize)]
struct Listed {
    name: &'static str,
    sizes: Vec<usize>,
    about: &'static str,
}

impl Listed {
    fn of(entry: &'static Entry) -> Listed {
        let supported =
            |&side: &usize| Shape::of_side(side).is_some_and(|s| entry.solver.supports(s));
        let sizes = USUAL_SIDES.into_iter().filter(supported).collect();
        Listed { name: entry.solver.name(), sizes, about: entry.about }
    }
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let listing = Listing {
            solvers: registry().iter().map(Listed::of).collect(),
            instruction_set: InstructionSet::preferred().name(),
            available: InstructionSet::available().map(InstructionSet::name).collect(),
        };
        let mut output = self.output.create(&[])?;
        if self.output.json {
            output.write_json(&listing)?;
        } else {
            for Listed { name, sizes, about } in &listing.solvers {
                let each = sizes.iter().map(|side| format!("{side}x{side}")).collect::<Vec<_>>();
                let sizes =
                    if *sizes == USUAL_SIDES { "every size".to_owned() } else { each.join(" ") };
                writeln!(output, "{name:9}{sizes:12}{about}")?;
            }
            writeln!(output, "\ninstruction set: {}", listing.instruction_set)?;
        }
        output.finish(Status::Fine)
    }
}
