//! One module for each command. Each has an `Args` and a `run`; an error means bad input.

mod completions;

use std::process::ExitCode;

use anyhow::Result;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<ExitCode> {
        match self {
            Self::Completions(args) => completions::run(args),
        }
    }
}
