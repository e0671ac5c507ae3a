//! `acmotion demo`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::ArgGroup;

use crate::destination::{Destination, ForceOption, Product};

/// Write out the built-in mannequin, door, arrow and hill, or their scenario
///
/// The mannequin has table 0x09000001 and setup 0x02000001, and the door 0x09000002 and
/// 0x02000002. Every command that takes --dat can be tried on the file.
#[derive(Debug, clap::Args)]
#[command(group(ArgGroup::new("outputs").args(["output", "scenario"]).required(true).multiple(true)))]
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
    #[command(flatten)]
    force: ForceOption,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (dat, scenario) = (args.output.as_deref(), args.scenario.as_deref());
    args.force.needs_a_file(dat.into_iter().chain(scenario))?;
    let (records, mut outputs) = (demo::dat(), Vec::new());
    for (path, product, bytes) in [
        (dat, Product::Dat, &records[..]),
        (scenario, Product::Scenario, demo::SCENARIO.as_bytes()),
    ] {
        if let Some(path) = path {
            outputs.push((Destination::new(path, product, &[], args.force)?, bytes));
        }
    }
    ensure!(
        !matches!(&outputs[..], [(dat, _), (scenario, _)] if dat.is(scenario)),
        "the DAT and the scenario each need a file of their own"
    );
    Destination::write_together(&outputs)?;
    Ok(ExitCode::SUCCESS)
}
