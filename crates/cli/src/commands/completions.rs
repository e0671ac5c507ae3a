//! `acmotion completions`

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use crate::{Cli, output};

/// Print a completion script for a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  acmotion completions bash > ~/.local/share/bash-completion/completions/acmotion")]
pub(crate) struct Args {
    /// The shell to complete for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    // `generate` panics if it cannot write, so it never sees the pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "acmotion", &mut script);
    output::print(|out| Ok(out.write_all(&script)?))?;
    Ok(ExitCode::SUCCESS)
}
