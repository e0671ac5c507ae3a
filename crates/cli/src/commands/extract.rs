//! `acmotion extract`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use motion_table::Numbering;

use crate::recording::{self, PortsOption};
use crate::{input, output};

/// Write a capture's motion as a message log that is safe to share
///
/// Only motion messages are kept: no login, no chat, and no names.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  acmotion extract session.pcap -o motion.jsonl")]
pub(crate) struct Args {
    /// A pcap or pcapng file, or a message log; - for standard input
    capture: PathBuf,
    /// Write the log here instead of on standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    ports: PortsOption,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let name = || args.capture.display().to_string();
    let source = input::open_with_progress(&args.capture)?;
    // A command's index is copied as it is, so the numbering makes no difference.
    let mut recording = args
        .ports
        .open(source, Numbering::default())
        .with_context(name)?;
    let mut write =
        |out: &mut dyn Write| replay::recording::extract(&mut recording, out).with_context(name);
    match &args.output {
        Some(path) => output::write_file(path, &[&args.capture], &mut write)?,
        None => output::print(&mut write)?,
    }
    let (kept, all) = (
        recording.summary().motion_messages,
        recording.summary().messages,
    );
    recording::close(recording);
    writeln!(std::io::stderr(), "kept {kept} of {all} messages")?;
    Ok(ExitCode::SUCCESS)
}
