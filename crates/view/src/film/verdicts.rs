//! What `verify` made of a recording, handed out as the same recording is played.

use std::collections::VecDeque;

use acmotion::wire::Report;
use acmotion::{Numbering, Position, Vec3};
use replay::label;
use replay::recording::{Change, Interval, Match, Measure, Score, ScoredMessage, Verdict};

use super::marks::{Caption, MarkKind};

#[derive(Debug)]
pub(super) struct Verdicts {
    intervals: VecDeque<Interval>,
    messages: VecDeque<ScoredMessage>,
}

impl From<Score> for Verdicts {
    fn from(score: Score) -> Self {
        Self {
            intervals: score.intervals.into(),
            messages: score.messages.each.into(),
        }
    }
}

impl Verdicts {
    /// The interval that the client's `report` ends.
    pub(super) fn interval(&mut self, time: f64, report: &Report) -> Option<Interval> {
        (self.intervals).pop_front_if(|next| next.end == time && Some(next.to) == report.position())
    }

    /// The client's message at `time`, after the extra ones of ours that came before it.
    pub(super) fn messages_to(&mut self, time: f64) -> Vec<ScoredMessage> {
        let is_recorded = |message: &ScoredMessage| message.verdict != Match::Extra;
        let next = self.messages.iter().position(is_recorded);
        let next = next.filter(|&next| self.messages[next].time == time);
        self.messages
            .drain(..next.map_or(0, |next| next + 1))
            .collect()
    }

    /// Our extra messages that are due at `time`.
    pub(super) fn extras_to(&mut self, time: f64) -> Vec<ScoredMessage> {
        let is_due = |next: &mut ScoredMessage| next.verdict == Match::Extra && next.time <= time;
        std::iter::from_fn(|| self.messages.pop_front_if(is_due)).collect()
    }
}

/// What `verify` had to assume.
pub(super) fn assumptions(score: &Score) -> Vec<&'static str> {
    let rate = "The server never echoes a run, so the run rate is taken as 1.";
    let table = "The records lack the player's own table, so verify takes the one of --table.";
    let assumed = [
        score.run_rate_assumed.then_some(rate),
        score.table_assumed.then_some(table),
    ];
    assumed.into_iter().flatten().collect()
}

fn is_miss(verdict: Verdict) -> bool {
    match verdict {
        Verdict::Near | Verdict::Missed | Verdict::IdleMismatched => true,
        Verdict::Exact | Verdict::Idle | Verdict::Skipped(_) => false,
    }
}

/// Where the library had the player at the end of an interval that it missed, in what was compared.
pub(super) fn stray(interval: &Interval) -> Option<Position> {
    let found = interval.comparison.filter(|_| is_miss(interval.verdict))?;
    let (ours, theirs) = (found.played, found.reported);
    let up = match found.measure {
        Measure::Flight => ours.up - theirs.up,
        Measure::Level | Measure::Slide => 0.0,
        Measure::Uphill | Measure::Yaw => return None,
    };
    let gap = [ours.right - theirs.right, ours.forward - theirs.forward, up];
    let gap = interval.from.rotation * Vec3::from(gap.map(|metres| metres as f32));
    Some(Position {
        origin: interval.to.origin + gap,
        ..interval.to
    })
}

pub(super) fn interval_mark(interval: &Interval) -> Caption {
    let words = interval.verdict.words();
    let mut caption = match interval.comparison {
        None => Caption::new(MarkKind::Unscored, format!("not scored: {words}")),
        Some(found) => {
            let kind = if is_miss(interval.verdict) {
                MarkKind::Miss
            } else {
                MarkKind::Exact
            };
            let (metres, degrees) = (found.error.distance, found.error.yaw.to_degrees());
            let compared = match found.measure {
                Measure::Level | Measure::Slide => "right, forward and heading",
                Measure::Uphill => "the way along the slope, and heading",
                Measure::Yaw => "heading alone",
                Measure::Flight => "right, forward, up and heading",
            };
            Caption {
                facts: vec![
                    ("Client", change(found.reported)),
                    ("Ours", change(found.played)),
                    ("Compared", compared.into()),
                ],
                ..Caption::new(
                    kind,
                    format!("{words}, off by {metres:.4} m and {degrees:.2}°"),
                )
            }
        }
    };
    caption.seconds = interval.end - interval.start;
    let span = format!("{:.3} s, for {:.3} s", interval.start, caption.seconds);
    caption.facts.push(("From", span));
    caption
}

fn change(change: Change) -> String {
    let [forward, right, up] =
        [change.forward, change.right, change.up].map(|metres| label::rounded(metres, 4));
    let degrees = label::rounded(-change.yaw.to_degrees(), 2);
    format!("{forward} m forward, {right} right, {up} up; turns {degrees}°")
}

pub(super) fn message_mark(message: &ScoredMessage, numbering: Numbering) -> Caption {
    let (who, client, ours) = match message.verdict {
        Match::Matched(ours) => ("both send", Some(message.time), Some(ours)),
        Match::Missing => ("only the client sends", Some(message.time), None),
        Match::Extra => ("only we send", None, Some(message.time)),
    };
    let kind = match (message.verdict, message.excuse) {
        (Match::Matched(_), _) => MarkKind::Sent,
        (Match::Missing | Match::Extra, Some(_)) => MarkKind::Excused,
        (Match::Missing | Match::Extra, None) => MarkKind::Mismatch,
    };
    let when = |time: Option<f64>| time.map_or("not sent".into(), |time| format!("at {time:.3} s"));
    let mut facts = vec![("Client", when(client)), ("Ours", when(ours))];
    facts.extend(
        message
            .excuse
            .map(|excuse| ("Apart", excuse.reason().into())),
    );
    let what = label::report(&message.report, numbering);
    Caption {
        facts,
        ..Caption::new(kind, format!("{who}: {what}"))
    }
}
