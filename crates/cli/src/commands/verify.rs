//! `acmotion verify`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use replay::recording::{Change, Score, Verdict};

fn print_score(out: &mut dyn Write, score: &Score) -> Result<()> {
    writeln!(out, "{} of {} scored intervals are exact\n", score.exact, score.scored())?;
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
    for interval in &score.inexact {
        let verdict = match interval.verdict {
            Verdict::Near => "near",
            Verdict::Missed => "missed",
            Verdict::IdleMismatched => "idle, but the library moved",
        };
        let (t, duration, error) = (interval.t, interval.duration, interval.error);
        writeln!(
            out,
            "\nt = {t:.3} for {duration:.3} s: {verdict}, off by {:.4} m and {:.4} rad",
            error.distance, error.yaw
        )?;
        for (who, change) in [("client", interval.reported), ("library", interval.played)] {
            let Change { right, forward, up, yaw } = change;
            writeln!(
                out,
                "  {who:<8} right {right:>8.4}  forward {forward:>8.4}  up {up:>8.4}  yaw {yaw:>7.4}"
            )?;
        }
    }
    Ok(())
}
