//! One module for each command. Each has an `Args` and a `run`; an error means bad input.

mod completions;
mod diff;

use std::process::ExitCode;

use anyhow::Result;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Diff(diff::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<ExitCode> {
        match self {
            Self::Diff(args) => diff::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
