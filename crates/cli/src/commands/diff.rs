//! `acmotion diff`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use replay::trace::{CompareError, compare};

use crate::file_kind::Wanted;
use crate::options::JsonOption;
use crate::{input, output};

/// Show where two traces first diverge
///
/// Exits 0 if they agree within the tolerances, 1 if they differ and 2 on bad input.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  acmotion replay walk.scenario.jsonl --json | acmotion diff walk.trace.jsonl -")]
pub(crate) struct Args {
    /// The trace that is taken to be right, or - for standard input
    expected: PathBuf,
    /// The trace under test, or - for standard input
    actual: PathBuf,
    #[command(flatten)]
    format: JsonOption,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        args.expected != *"-" || args.actual != *"-",
        "only one of the traces can come from standard input"
    );
    let expected = input::open_with_progress(&args.expected, Wanted::Trace)?;
    let actual = input::open(&args.actual, Wanted::Trace)?;
    let verdict = compare(expected, actual).map_err(|error| match error {
        CompareError::Expected(error) => anyhow!("{}: {error}", input::name(&args.expected)),
        CompareError::Actual(error) => anyhow!("{}: {error}", input::name(&args.actual)),
    })?;
    let printed = if args.format.json {
        output::print_json(&verdict)
    } else {
        let text = match (&verdict.divergence, verdict.agreeing_lines) {
            (Some(divergence), _) => format!("The traces diverge at {divergence}"),
            (None, 1) => "The traces agree (1 line).".to_owned(),
            (None, lines) => format!("The traces agree ({lines} lines)."),
        };
        output::print(|out| Ok(writeln!(out, "{}", output::printable(&text))?))
    };
    output::verdict(printed, verdict.divergence.is_some())
}
