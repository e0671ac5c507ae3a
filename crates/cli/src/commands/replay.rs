//! `acmotion replay`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use replay::scenario::Played;
use replay::trace::TraceWriter;
use replay::{Explainer, Observer, Timeline, label};

use crate::names::Aliased;
use crate::options::{JsonOption, SelectionOptions};
use crate::output;
use crate::playing::{PlayOptions, Playable};

/// Play a scenario, a message log or a capture, and print what happens
///
/// Prints a timeline to read, or with --json a trace to compare. With --explain it prints why
/// each request played or did not, and how each actor stands at the end; --id, --from and --to
/// narrow that.
///
/// Exits 1 if a flight recording does not reach the state that it expects, and 2 on bad input.
#[derive(Debug, clap::Args)]
#[command(mut_group("selection", |group| group.requires("explain")))]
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
    #[command(flatten)]
    selection: SelectionOptions,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let view::Selection { ids, from, to } = args.selection.selection()?;
    let range = from.unwrap_or(f64::NEG_INFINITY)..=to.unwrap_or(f64::INFINITY);
    ensure!(
        !args.play.names || args.explain || !args.format.json,
        "a trace holds no names; leave out --names or --json"
    );
    let play = |playable: Playable, inner: &mut dyn Observer| {
        if args.play.names {
            return playable.play(inner);
        }
        let aliases = view::Aliases::default();
        playable.play(&mut Aliased { inner, aliases })
    };
    let playable = args.play.open(args.input.as_deref())?;
    let mut played = Played::default();
    let printed = output::print(|out| {
        let out: &mut dyn Write = match playable.has_expectation() {
            true => &mut output::Heedless(out),
            false => out,
        };
        if args.explain {
            let mut explainer = Explainer::new(out, args.format.json, ids, range);
            played = play(playable, &mut explainer)?;
            for id in explainer.unseen() {
                output::warn(format_args!(
                    "nothing in the input is about object {}",
                    label::object(id)
                ));
            }
        } else if args.format.json {
            let warn = &mut |text: &str| output::warn(text);
            let timed = playable.is_recording();
            played = playable.play(&mut TraceWriter::new(out, warn).timed(timed))?;
        } else {
            played = play(playable, &mut Timeline::new(out))?;
        }
        Ok(())
    });
    output::verdict(printed, played.missed_expectation)
}
