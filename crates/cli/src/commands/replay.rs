//! `acmotion replay`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use replay::Timeline;
use replay::trace::TraceWriter;

use crate::options::JsonOption;
use crate::output;
use crate::playing::PlayOptions;

/// Play a scenario, a message log or a capture, and print what happens
///
/// Prints a timeline to read, or with --json a trace to compare.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  acmotion replay
  acmotion replay walk.scenario.jsonl --json > walk.trace.jsonl
  acmotion replay session.pcap --dat \"C:/Turbine/Asheron's Call\"")]
pub(crate) struct Args {
    /// The file to play, or - for standard input [default: the built-in demonstration]
    input: Option<PathBuf>,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    format: JsonOption,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let playable = args.play.open(args.input.as_deref())?;
    output::print(|out| {
        if args.format.json {
            let warn = &mut |text: &str| output::warn(text);
            let timed = playable.is_recording();
            playable.play(&mut TraceWriter::new(out, warn).timed(timed))
        } else {
            playable.play(&mut Timeline::new(out))
        }
    })?;
    Ok(ExitCode::SUCCESS)
}
