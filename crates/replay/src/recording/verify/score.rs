//! The result of a verification.

use std::collections::BTreeMap;

use acmotion::Position;
use serde::Serialize;

use super::change::{Change, Measure, Residual};
use super::classify::Skip;
use super::messages::MessageScore;

/// How well a recording's intervals were reproduced. Every interval is in one of the five counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Score {
    /// Scored intervals that meet the tolerance.
    pub exact: u64,
    /// Scored intervals that only come close.
    pub near: u64,
    /// Scored intervals that do not.
    pub missed: u64,
    /// Intervals in which the client stood still. They must match, but earn nothing.
    pub idle: u64,
    /// Intervals that say nothing about the library.
    pub skipped: u64,
    /// The skipped intervals, by reason.
    pub skipped_by_reason: BTreeMap<Skip, u64>,
    /// The idle intervals in which the library moved.
    pub idle_mismatched: u64,
    /// Whether the player ran at a rate of 1 only because no echo gave the real one.
    pub run_rate_assumed: bool,
    /// Whether the player's create message names a table that could not be had.
    pub table_assumed: bool,
    /// Every near, missed or mismatched interval, in order.
    pub inexact: Vec<Inexact>,
    /// How the messages that the library would send compare with the client's.
    pub messages: MessageScore,
    /// Every interval, in order.
    #[serde(skip)]
    pub intervals: Vec<Interval>,
}

impl Score {
    /// The number of intervals that were scored.
    pub fn scored(&self) -> u64 {
        self.exact + self.near + self.missed
    }

    pub(super) fn add(&mut self, interval: Interval) {
        let Interval {
            start,
            end,
            verdict,
            ..
        } = interval;
        *match verdict {
            Verdict::Exact => &mut self.exact,
            Verdict::Near => &mut self.near,
            Verdict::Missed => &mut self.missed,
            Verdict::Idle | Verdict::IdleMismatched => &mut self.idle,
            Verdict::Skipped(reason) => {
                *self.skipped_by_reason.entry(reason).or_default() += 1;
                &mut self.skipped
            }
        } += 1;
        self.idle_mismatched += u64::from(verdict == Verdict::IdleMismatched);
        if let Some(Comparison {
            measure,
            error,
            reported,
            played,
        }) = interval.comparison
            && !matches!(verdict, Verdict::Exact | Verdict::Idle)
        {
            let (t, duration) = (start, end - start);
            self.inexact.push(Inexact {
                t,
                duration,
                verdict,
                measure,
                error,
                reported,
                played,
            });
        }
        self.intervals.push(interval);
    }
}

/// What became of an interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It meets the tolerance.
    Exact,
    /// Some duration comes within 0.07 m and 0.04 rad.
    Near,
    /// None does.
    Missed,
    /// The client stood still, and so did the library.
    Idle,
    /// The client stood still and the library did not.
    IdleMismatched,
    /// It says nothing about the library.
    Skipped(Skip),
}

impl Verdict {
    /// What it means, in a few words.
    pub fn words(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Near => "near",
            Self::Missed => "missed",
            Self::Idle => "idle",
            Self::IdleMismatched => "idle, but the library moved",
            Self::Skipped(reason) => reason.reason(),
        }
    }
}

/// The time between two of the client's reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The time of the first report.
    pub start: f64,
    /// The time of the second.
    pub end: f64,
    /// Where the first puts the player.
    pub from: Position,
    /// Where the second does.
    pub to: Position,
    /// What became of it.
    pub verdict: Verdict,
    /// `None` if it is skipped.
    pub comparison: Option<Comparison>,
}

/// What the library did in an interval, beside what the client did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// What was compared.
    pub measure: Measure,
    /// The error in distance and in heading, at the best duration.
    pub error: Residual,
    /// What the client reported.
    pub reported: Change,
    /// What the library did at the best duration.
    pub played: Change,
}

/// An interval that is not exact.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Inexact {
    /// The time of its first report.
    pub t: f64,
    /// Its recorded length, in seconds.
    pub duration: f64,
    /// How far off it is.
    pub verdict: Verdict,
    /// What was compared.
    pub measure: Measure,
    /// The error at the best duration.
    pub error: Residual,
    /// What the client reported.
    pub reported: Change,
    /// What the library did at the best duration.
    pub played: Change,
}
