//! `acmotion extract`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use motion_table::Numbering;

use crate::destination::{ForceOption, Product};
use crate::file_kind::Wanted;
use crate::input;
use crate::recording::{self, PortsOption};

/// Write a capture's motion as a message log that is safe to share
///
/// Only motion messages are kept: no login, no chat, and no names.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  acmotion extract session.pcap -o motion.jsonl")]
pub(crate) struct Args {
    /// A capture or a message log, or - for standard input
    input: PathBuf,
    /// Where to write the log, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    force: ForceOption,
    #[command(flatten)]
    ports: PortsOption,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let destination = args
        .force
        .destination(&args.output, Product::Log, &[&args.input])?;
    let name = || input::name(&args.input);
    let source = input::open_with_progress(&args.input, Wanted::Recording)?;
    // A command's index is copied as it is, so the numbering makes no difference.
    let mut recording = args
        .ports
        .open(source, Numbering::default())
        .with_context(name)?;
    let written = destination.write(|out| {
        replay::recording::extract(&mut recording, out).with_context(name)?;
        let has_motion = recording.summary().motion_messages > 0;
        ensure!(has_motion, "{}: there is no motion to keep", name());
        Ok(())
    });
    let (kept, all) = (
        recording.summary().motion_messages,
        recording.summary().messages,
    );
    recording::close(recording);
    written?;
    writeln!(std::io::stderr(), "kept {kept} of {all} messages")?;
    Ok(ExitCode::SUCCESS)
}
