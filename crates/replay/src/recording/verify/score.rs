//! The result of a verification.

use std::collections::BTreeMap;

use serde::Serialize;

use super::change::{Change, Measure, Residual};
use super::classify::Skip;

/// How well a recording's intervals were reproduced. Every interval is in one of the five counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Score {
    /// Scored intervals that meet the tolerance at five durations or more.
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
}

impl Score {
    /// The number of intervals that were scored.
    pub fn scored(&self) -> u64 {
        self.exact + self.near + self.missed
    }

    pub(super) fn skip(&mut self, reason: Skip) {
        self.skipped += 1;
        *self.skipped_by_reason.entry(reason).or_default() += 1;
    }

    pub(super) fn list(&mut self, interval: Inexact) {
        *match interval.verdict {
            Verdict::Near => &mut self.near,
            Verdict::Missed => &mut self.missed,
            Verdict::IdleMismatched => &mut self.idle_mismatched,
        } += 1;
        self.inexact.push(interval);
    }
}

/// What became of an interval that is not exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Some duration comes within 0.07 m and 0.04 rad.
    Near,
    /// None does.
    Missed,
    /// The client stood still and the library did not.
    IdleMismatched,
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
