//! The commands that describe the command line itself.

use std::io::Write;

use anyhow::Context;
use clap_complete::Shell;

use crate::cli::output::Finish;
use crate::cli::status::Status;
use crate::write::Output;

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(ninefold completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print a man page
    #[command(after_help = "Example:\n  ninefold man solve | man -l -")]
    Man {
        /// The command to describe [default: ninefold itself]
        command: Option<String>,
    },
}

impl Command {
    pub(super) fn run(self, mut cli: clap::Command) -> anyhow::Result<Status> {
        // The completion generator panics if a write fails, so both write to memory.
        let mut text = Vec::new();
        match self {
            Command::Completions { shell } => {
                clap_complete::generate(shell, &mut cli, "ninefold", &mut text)
            }
            Command::Man { command } => {
                cli.build();
                let page = match command {
                    Some(name) => (cli.find_subcommand(&name).cloned()).with_context(|| {
                        format!("there is no command {name}; see ninefold --help")
                    })?,
                    None => cli,
                };
                clap_mangen::Man::new(page).render(&mut text)?;
            }
        }
        let mut output = Output::create(None, &[])?;
        output.write_all(&text)?;
        output.finish(Status::Fine)
    }
}
