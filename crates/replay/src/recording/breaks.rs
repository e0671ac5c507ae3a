//! The places where a recording is not what was sent, in the order in which it was sent.

use serde::{Deserialize, Serialize};

/// A stretch of a recording's clock, in seconds. A log writes it as `[since, until]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Span {
    /// Its start.
    pub since: f64,
    /// Its end.
    pub until: f64,
}

impl From<[f64; 2]> for Span {
    fn from([a, b]: [f64; 2]) -> Self {
        Self {
            since: a.min(b),
            until: a.max(b),
        }
    }
}

impl From<Span> for [f64; 2] {
    fn from(span: Span) -> Self {
        [span.since, span.until]
    }
}

/// What broke a recording's flow, as found out since the message before.
///
/// A span may start before that message: only a later packet shows that one is missing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Breaks {
    /// Messages sent in this span are missing or unreadable.
    pub lost: Option<Span>,
    /// Messages came late and were put back in order, so they belong anywhere in this span.
    pub late: Option<Span>,
    /// Another session starts here, to which nothing earlier applies.
    pub new_session: bool,
}

impl Breaks {
    pub(super) fn lost(span: Span) -> Self {
        Self {
            lost: Some(span),
            ..Self::default()
        }
    }

    /// Widens these to cover `other` too.
    pub(super) fn add(&mut self, other: Self) {
        let cover = |a: Option<Span>, b| {
            a.into_iter().chain(b).reduce(|a, b| Span {
                since: a.since.min(b.since),
                until: a.until.max(b.until),
            })
        };
        self.lost = cover(self.lost, other.lost);
        self.late = cover(self.late, other.late);
        self.new_session |= other.new_session;
    }

    /// The earliest time that they put in doubt.
    pub(super) fn since(&self) -> Option<f64> {
        let spans = self.lost.into_iter().chain(self.late);
        spans.map(|span| span.since).reduce(f64::min)
    }
}
