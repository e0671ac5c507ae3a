//! `acmotion verify`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use acmotion::{Library, Numbering};
use anyhow::{Context, Result};
use replay::recording::{Change, Match, MessageScore, Score, Tally};

use crate::file_kind::Wanted;
use crate::options::{DatOption, JsonOption, NumberingOption, RulesOptions};
use crate::recording::{self, PortsOption, TableOption};
use crate::{input, output};

/// Score the library against the positions that a recorded client reported
///
/// Plays the server's messages and the client's keys, and lists each interval that is not exact and
/// each message that only the client or only the library sends.
/// A miss does not change the exit code, since a collision looks like one.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  acmotion verify session.pcap --dat \"C:/Turbine/Asheron's Call\"")]
pub(crate) struct Args {
    /// A capture or a message log with the client's messages, or - for standard input
    input: PathBuf,
    #[command(flatten)]
    dat: DatOption,
    #[command(flatten)]
    table: TableOption,
    #[command(flatten)]
    ports: PortsOption,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    numbering: NumberingOption,
    #[command(flatten)]
    format: JsonOption,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let numbering = args.numbering.numbering.into();
    let mut library = Library::with_settings(args.rules.settings()?.with_numbering(numbering));
    let dat = args.dat.open_required()?;
    let body = library.load(&dat, Some(args.table.id()), None);
    let body = body.context("cannot load the player's motion table")?;

    let name = || input::name(&args.input);
    let source = input::open_with_progress(&args.input, Wanted::Recording)?;
    let mut recording = args.ports.open(source, numbering).with_context(name)?;
    let score = replay::recording::verify(&mut recording, &dat, &body).with_context(name)?;
    recording::close(recording);
    if score.intervals.is_empty() {
        output::warn("there is nothing to score: that takes two reports from the client");
    }
    if score.run_rate_assumed {
        output::warn("the server never echoes a run, so the run rate is taken as 1");
    }
    if score.table_assumed {
        output::warn(format_args!(
            "the DAT lacks records that the player's create message names, so it takes table {}",
            args.table.id()
        ));
    }
    if args.format.json {
        output::print_json(&score)?;
    } else {
        output::print(|out| print_score(out, &score, numbering))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn print_score(out: &mut dyn Write, score: &Score, numbering: Numbering) -> Result<()> {
    writeln!(
        out,
        "{} of {} scored intervals are exact\n",
        score.exact,
        score.scored()
    )?;
    let counts = [
        ("exact", score.exact),
        ("near", score.near),
        ("missed", score.missed),
        ("idle", score.idle),
        ("skipped", score.skipped),
    ];
    for (name, count) in counts {
        writeln!(out, "{name:<8} {count:>6}")?;
    }
    for (skip, count) in &score.skipped_by_reason {
        writeln!(out, "{count:>15}  {}", skip.reason())?;
    }
    print_message_counts(out, &score.messages)?;
    for interval in &score.inexact {
        let verdict = interval.verdict.words();
        let (t, duration, error) = (interval.t, interval.duration, interval.error);
        writeln!(
            out,
            "\nt = {t:.3} for {duration:.3} s: {verdict}, off by {:.4} m and {:.4} rad",
            error.distance, error.yaw
        )?;
        for (who, change) in [("client", interval.reported), ("library", interval.played)] {
            let Change {
                right,
                forward,
                up,
                yaw,
            } = change;
            writeln!(
                out,
                "  {who:<8} right {right:>8.4}  forward {forward:>8.4}  up {up:>8.4}  yaw {yaw:>7.4}"
            )?;
        }
    }
    let mut gap = "\n";
    for message in score
        .messages
        .each
        .iter()
        .filter(|message| message.excuse.is_none())
    {
        let verdict = match message.verdict {
            Match::Matched(_) => continue,
            Match::Missing => "missing",
            Match::Extra => "extra",
        };
        let label = replay::label::report(&message.report, numbering);
        writeln!(
            out,
            "{}t = {:.3}: {verdict}: {label}",
            std::mem::take(&mut gap),
            message.time
        )?;
    }
    Ok(())
}

fn print_message_counts(out: &mut dyn Write, score: &MessageScore) -> Result<()> {
    writeln!(out, "\n           matched  missing    extra    apart")?;
    for (name, tally) in [("messages", score.all), ("positions", score.positions)] {
        let Tally {
            matched,
            missing,
            extra,
            apart,
        } = tally;
        writeln!(
            out,
            "{name:<9} {matched:>8} {missing:>8} {extra:>8} {apart:>8}"
        )?;
    }
    for (excuse, count) in &score.apart_by_reason {
        writeln!(out, "{count:>15}  apart: {}", excuse.reason())?;
    }
    Ok(())
}
