//! `acmotion lint`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use tools::lint::{self, Finding, Report, Severity};

use crate::options::{DatOption, JsonOption, NumberingOption};
use crate::output::{self, count};
use crate::{progress, values};

/// Find faults in motion tables, animations, setups and scripts
///
/// Exits 0 if there are at most warnings, 1 if there are errors and 2 on bad input.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  acmotion lint --dat client_portal.dat --severity error
  acmotion lint 0x09000001 --dat client_portal.dat")]
pub(crate) struct Args {
    /// A motion table, animation, setup or script, with the records that it plays with [default: all]
    #[arg(value_parser = values::record_id)]
    id: Option<u32>,
    #[command(flatten)]
    dat: DatOption,
    /// List only findings that are at least this grave; the rest are still counted
    #[arg(long, value_enum, default_value = "note", ignore_case = true)]
    severity: Level,
    #[command(flatten)]
    numbering: NumberingOption,
    #[command(flatten)]
    format: JsonOption,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Level {
    Note,
    Warning,
    Error,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (dat, numbering) = (args.dat.open_required()?, args.numbering.numbering.into());
    let mut report = progress::during("checking", |progress| {
        lint::check(&dat, args.id, numbering, progress)
    })?;
    let least = match args.severity {
        Level::Note => Severity::Note,
        Level::Warning => Severity::Warning,
        Level::Error => Severity::Error,
    };
    report.findings.retain(|finding| finding.severity >= least);
    let printed = if args.format.json {
        output::print_json(&report)
    } else {
        output::print(|out| write(&report, out))
    };
    output::verdict(printed, report.errors > 0)
}

fn write(report: &Report, out: &mut dyn Write) -> Result<()> {
    for Finding {
        severity,
        lint,
        record,
        place,
        message,
        remedy,
    } in &report.findings
    {
        writeln!(
            out,
            "{}[{}] {record}, {place}",
            severity.name(),
            lint.name()
        )?;
        writeln!(out, "  {message}\n  remedy: {remedy}\n")?;
    }
    let (errors, warnings) = (
        count(report.errors, "error"),
        count(report.warnings, "warning"),
    );
    Ok(writeln!(
        out,
        "{errors}, {warnings}, {}.",
        count(report.notes, "note")
    )?)
}
