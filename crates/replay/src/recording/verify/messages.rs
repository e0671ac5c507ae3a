//! Pairs the messages that the library would send with those that the client sent.

use std::collections::BTreeMap;
use std::io;

use acmotion::wire::{Message, Report};
use acmotion::{Action, MoveToState, Outgoing};
use serde::Serialize;

use crate::{Applied, Moment, Observer};

/// The most seconds between a recorded message and the one that matches it.
pub(super) const WINDOW: f64 = 0.1;

/// How many earlier messages are searched for a match. A client sends a few in a window.
const MAX_CANDIDATES: usize = 64;

/// The most that two jumps' velocities differ by rounding, in m/s.
const LAUNCH_TOLERANCE: f64 = 1e-4;

/// Why a message could not have been predicted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Excuse {
    /// It depends on what happened before the recording.
    Start,
    /// It depends on a slope, a floor or an indoor cell.
    Map,
    /// A packet was lost or late.
    Loss,
    /// The table lacks the stance.
    Stance,
}

impl Excuse {
    /// The reason, in a few words.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Start => "at the start of a recording",
            Self::Map => "due to a slope, a floor or an indoor cell",
            Self::Loss => "touched by a lost or late packet",
            Self::Stance => "in a stance that the table lacks",
        }
    }
}

/// What became of a message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Match {
    /// The client sent it, and the library would have at this time.
    Matched(f64),
    /// Only the client sent it.
    Missing,
    /// Only the library would have.
    Extra,
}

/// A message of the client's, or an extra one of the library's.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredMessage {
    /// When it was sent.
    pub time: f64,
    /// What it says.
    pub report: Report,
    /// Who sent it.
    pub verdict: Match,
    /// Why it is counted apart, if it is. A matched message never is.
    pub excuse: Option<Excuse>,
}

/// Counts of messages. Each is in one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Recorded messages that the library would have sent too.
    pub matched: u64,
    /// Recorded messages that it would not.
    pub missing: u64,
    /// Messages that only the library would have sent.
    pub extra: u64,
    /// Missing and extra messages that could not have been predicted.
    pub apart: u64,
}

impl Tally {
    fn count(&mut self, message: &ScoredMessage) {
        *match (message.verdict, message.excuse) {
            (Match::Matched(_), _) => &mut self.matched,
            (Match::Missing | Match::Extra, Some(_)) => &mut self.apart,
            (Match::Missing, None) => &mut self.missing,
            (Match::Extra, None) => &mut self.extra,
        } += 1;
    }
}

/// How well a recording's messages were reproduced.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MessageScore {
    /// Of states, jumps and positions together.
    #[serde(flatten)]
    pub all: Tally,
    /// Of position reports alone. Only they owe nothing to the inference of keys.
    pub positions: Tally,
    /// The messages that are counted apart, by reason.
    pub apart_by_reason: BTreeMap<Excuse, u64>,
    /// Every message, in order.
    #[serde(skip)]
    pub each: Vec<ScoredMessage>,
}

/// Watches the play, and lists each message that either side sends.
#[derive(Default)]
pub(super) struct Ledger {
    /// One of the library's that has been matched by a later message has left a hole.
    messages: Vec<Option<ScoredMessage>>,
    /// How many of them have been offered an excuse.
    excused: usize,
}

fn is_position(report: &Report) -> bool {
    matches!(report, Report::Position(_))
}

/// Whether two messages agree, apart from the position and the client's counters.
fn agree(a: &Report, b: &Report) -> bool {
    let contents = |keys: &MoveToState| {
        let unstamped = keys
            .actions
            .iter()
            .map(|&action| Action { stamp: 0, ..action });
        (keys.state, keys.long_jump, Vec::from_iter(unstamped))
    };
    (a.sequences(), a.contact()) == (b.sequences(), b.contact())
        && match (a, b) {
            (Report::MoveToState(a), Report::MoveToState(b)) => contents(a) == contents(b),
            (Report::Jump(a), Report::Jump(b)) => {
                a.extent == b.extent && (a.velocity - b.velocity).length() <= LAUNCH_TOLERANCE
            }
            (Report::Position(_), Report::Position(_)) => true,
            (Report::MoveToState(_) | Report::Jump(_) | Report::Position(_), _) => false,
        }
}

impl Ledger {
    /// The oldest message with this verdict that `report` matches.
    fn partner(
        &mut self,
        time: f64,
        report: &Report,
        verdict: Match,
    ) -> Option<&mut Option<ScoredMessage>> {
        let first = self.messages.len().saturating_sub(MAX_CANDIDATES);
        self.messages[first..].iter_mut().find(|other| {
            other.as_ref().is_some_and(|other| {
                // A log's times are rounded.
                other.verdict == verdict
                    && (other.time - time).abs() <= WINDOW + 1e-6
                    && agree(&other.report, report)
            })
        })
    }

    /// Takes one of the client's messages, and says whether the library has sent it already.
    pub(super) fn record(&mut self, time: f64, report: &Report, excuse: Option<Excuse>) -> bool {
        let own = self
            .partner(time, report, Match::Extra)
            .and_then(Option::take);
        let verdict = own.map_or(Match::Missing, |own| Match::Matched(own.time));
        let excuse = excuse.filter(|_| verdict == Match::Missing);
        self.messages.push(Some(ScoredMessage {
            time,
            report: report.clone(),
            verdict,
            excuse,
        }));
        verdict != Match::Missing
    }

    /// Takes one of the library's messages.
    pub(super) fn predict(&mut self, time: f64, report: Report) {
        if let Some(Some(recorded)) = self.partner(time, &report, Match::Missing) {
            (recorded.verdict, recorded.excuse) = (Match::Matched(time), None);
        } else {
            self.messages.push(Some(ScoredMessage {
                time,
                report,
                verdict: Match::Extra,
                excuse: None,
            }));
        }
    }

    /// Gives the extra messages since the last call an excuse: one for positions, one for the rest.
    pub(super) fn excuse_extras(&mut self, positions: Option<Excuse>, others: Option<Excuse>) {
        let new = self.messages[self.excused..].iter_mut().flatten();
        for message in new.filter(|message| message.verdict == Match::Extra) {
            message.excuse = if is_position(&message.report) {
                positions
            } else {
                others
            };
        }
        self.excused = self.messages.len();
    }

    pub(super) fn close(self) -> MessageScore {
        let mut score = MessageScore::default();
        for message in self.messages.into_iter().flatten() {
            score.all.count(&message);
            if is_position(&message.report) {
                score.positions.count(&message);
            }
            if let Some(excuse) = message.excuse {
                *score.apart_by_reason.entry(excuse).or_default() += 1;
            }
            score.each.push(message);
        }
        score
    }

    fn take(&mut self, now: &Moment, is_wanted: impl Fn(&Report) -> bool) {
        for (_, message) in now.sent {
            if let Outgoing::Report(report) = message
                && is_wanted(report)
            {
                self.predict(now.time, report.clone());
            }
        }
    }
}

impl Observer for Ledger {
    fn input(&mut self, input: &Applied, now: &Moment) -> io::Result<()> {
        // A position that is sent because the client has just given it is no prediction.
        let is_told = matches!(input.message, Some(Message::Client(_)));
        self.take(now, |report| !(is_told && is_position(report)));
        Ok(())
    }

    fn step(&mut self, now: &Moment) -> io::Result<()> {
        self.take(now, |_| true);
        Ok(())
    }

    fn note(&mut self, _: f64, _: &str) -> io::Result<()> {
        Ok(())
    }
}
