//! `acmotion replay`

use std::path::PathBuf;
use std::process::ExitCode;

use acmotion::ObjectId;
use anyhow::{Context, Result, ensure};
use replay::trace::TraceWriter;
use replay::{Explainer, Timeline, label};

use crate::options::JsonOption;
use crate::output;
use crate::playing::PlayOptions;

/// Play a scenario, a message log or a capture, and print what happens
///
/// Prints a timeline to read, or with --json a trace to compare. With --explain it prints why
/// each request played or did not, and how each actor stands at the end.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  acmotion replay
  acmotion replay walk.scenario.jsonl --json > walk.trace.jsonl
  acmotion replay --explain --id 1 --from 15 --to 20
  acmotion replay session.pcap --dat \"C:/Turbine/Asheron's Call\"")]
pub(crate) struct Args {
    /// The file to play, or - for standard input [default: the built-in demonstration]
    input: Option<PathBuf>,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    format: JsonOption,
    /// Print each request's rule, lookups and verdict, and what each actor is waiting on
    #[arg(long)]
    explain: bool,
    /// Explain only this object, in decimal or in hex after 0x; may be repeated
    #[arg(long, requires = "explain", value_parser = object_id)]
    id: Vec<ObjectId>,
    /// Explain only from this time on
    #[arg(long, requires = "explain", value_name = "SECONDS", value_parser = seconds)]
    from: Option<f64>,
    /// Explain only up to this time
    #[arg(long, requires = "explain", value_name = "SECONDS", value_parser = seconds)]
    to: Option<f64>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let range = args.from.unwrap_or(f64::NEG_INFINITY)..=args.to.unwrap_or(f64::INFINITY);
    ensure!(!range.is_empty(), "--from is later than --to");
    let playable = args.play.open(args.input.as_deref())?;
    output::print(|out| {
        if args.explain {
            let mut explainer = Explainer::new(out, args.format.json, args.id, range);
            playable.play(&mut explainer)?;
            for id in explainer.unseen() {
                output::warn(format_args!(
                    "nothing in the input is about object {}",
                    label::object(id)
                ));
            }
            Ok(())
        } else if args.format.json {
            let warn = &mut |text: &str| output::warn(text);
            let timed = playable.is_recording();
            playable.play(&mut TraceWriter::new(out, warn).timed(timed))
        } else {
            playable.play(&mut Timeline::new(out))
        }
    })?;
    Ok(ExitCode::SUCCESS)
}

fn object_id(text: &str) -> Result<ObjectId> {
    let text = text.trim().to_lowercase();
    let id = match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => text.parse(),
    };
    id.ok()
        .map(ObjectId)
        .context("an object's id is like 7 or 0x50000001")
}

fn seconds(text: &str) -> Result<f64> {
    let seconds = text
        .trim()
        .parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite());
    seconds.context("give a time in seconds, such as 12.5")
}
