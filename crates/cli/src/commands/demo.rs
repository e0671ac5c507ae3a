//! `acmotion demo`

use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::output;

/// Write out the built-in mannequin and door, or their scenario
///
/// The mannequin has table 0x09000001 and setup 0x02000001, and the door 0x09000002 and
/// 0x02000002. Every command that takes --dat can be tried on the file.
#[derive(Debug, clap::Args)]
#[group(required = true, multiple = true)]
#[command(after_help = "Example:
  acmotion demo -o demo.dat --scenario demo.jsonl
  acmotion replay demo.jsonl --dat demo.dat")]
pub(crate) struct Args {
    /// Where to write the records, as a DAT, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Where to write the scenario, or - for standard output
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    if let (Some(dat), Some(scenario)) = (&args.output, &args.scenario) {
        ensure!(
            path::absolute(dat)? != path::absolute(scenario)?,
            "the DAT and the scenario each need a file of their own"
        );
    }
    if let Some(path) = &args.output {
        write(path, &demo::dat())?;
    }
    if let Some(path) = &args.scenario {
        write(path, demo::SCENARIO.as_bytes())?;
    }
    Ok(ExitCode::SUCCESS)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    output::write_file(path, &[], |out| Ok(out.write_all(bytes)?))
}
