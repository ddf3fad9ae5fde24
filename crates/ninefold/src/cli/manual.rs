//! The commands that describe the command line itself.

use std::io::Write;

use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;

use super::output::Output;
use super::{Cli, Status};

#[derive(clap::Subcommand)]
pub(super) enum Command {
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
    pub(super) fn run(self) -> anyhow::Result<Status> {
        // The completion generator panics if a write fails, so both write to memory.
        let (mut cli, mut text) = (Cli::command(), Vec::new());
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
