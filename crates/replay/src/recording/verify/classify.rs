//! Which intervals a model that lacks the walls and floors can be judged on, and by what.

use serde::Serialize;

use super::change::{Change, Measure, UNEVEN};
use super::flight::Passage;
use crate::recording::ahead::INSTANT;

/// The longest interval that is scored, in seconds. A moving client reports every second.
const LONGEST: f64 = 2.0;

/// The seconds in which a player that keeps moving must have played a frame, with P31's jitter.
const STALL: f64 = 0.1;

/// Why an interval is not scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Skip {
    /// A packet was lost or late.
    Loss,
    /// The server moved or teleported the player.
    Server,
    /// The recording has not yet shown what the player is doing.
    StateUnknown,
    /// The recording does not describe the object that the player faces or is about to reach.
    GoalUnknown,
    /// The table lacks the stance.
    Stance,
    /// Its two reports were sent together.
    NoLength,
    /// The client took no step in it, or makes up for that in it.
    Stall,
    /// It lasts over two seconds.
    Long,
    /// The ground is unknown, so only a turn could be compared, and no turn key is held.
    NoTurn,
    /// A collision pushed the player aside.
    Deflected,
}

impl Skip {
    /// The reason, in a few words.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Loss => "touched by a lost or late packet",
            Self::Server => "moved by the server",
            Self::StateUnknown => "state unknown",
            Self::GoalUnknown => "making for an object that is not described",
            Self::NoLength => "of no length",
            Self::Stall => "in or after a stall of the client",
            Self::Stance => "in a stance that the table lacks",
            Self::Long => "over 2 s long",
            Self::NoTurn => "flying, sliding or veering over unknown ground, with no turn key",
            Self::Deflected => "deflected by a collision",
        }
    }
}

pub(super) enum Class {
    Skipped(Skip),
    Idle,
    Scored(Measure),
}

/// The axes on which the player is meant to move, by its keys or by the server's order.
#[derive(Clone, Copy, Default)]
pub(super) struct Axes {
    pub(super) forward: bool,
    pub(super) sidestep: bool,
    pub(super) turn: bool,
}

impl Axes {
    pub(super) fn any(self) -> bool {
        self.forward || self.sidestep || self.turn
    }
}

/// What is known of the time between two reports.
pub(super) struct Circumstances {
    pub(super) duration: f64,
    pub(super) reported: Change,
    pub(super) axes: Axes,
    /// The first reason why nothing can be said of it, whatever was reported.
    pub(super) blind: Option<Skip>,
    /// Whether the player was moving as it began, and nothing has stopped it.
    pub(super) under_way: bool,
    pub(super) follows_stall: bool,
    pub(super) passage: Passage,
}

impl Circumstances {
    fn has_turned(&self) -> bool {
        self.reported.yaw.abs() > Measure::Level.tolerance().yaw
    }

    pub(super) fn has_moved(&self) -> bool {
        let Change {
            right, forward, up, ..
        } = self.reported;
        self.has_turned()
            || libm::hypot(right, forward).max(up.abs()) > Measure::Level.tolerance().distance
    }

    /// Whether the client repeats a pose that must be out of date.
    pub(super) fn is_stall(&self) -> bool {
        self.under_way && !self.has_moved() && (STALL..=LONGEST).contains(&self.duration)
    }

    /// What to fit a skipped interval by, since the next one needs the right frame to start from.
    pub(super) fn guide(&self) -> Option<Measure> {
        let is_steady =
            (INSTANT..=LONGEST).contains(&self.duration) && self.passage == Passage::Walked;
        let measure = match (self.reported.up > UNEVEN, self.has_turned()) {
            (true, true) => Measure::Yaw,
            (true, false) => Measure::Uphill,
            (false, _) => Measure::Level,
        };
        (is_steady && self.has_moved()).then_some(measure)
    }

    pub(super) fn classify(&self) -> Class {
        let (
            Axes {
                forward,
                sidestep,
                turn,
            },
            change,
        ) = (self.axes, self.reported);
        let (long, uphill) = (self.duration > LONGEST, change.up > UNEVEN);
        Class::Skipped(if let Some(reason) = self.blind {
            reason
        } else if self.duration < INSTANT {
            Skip::NoLength
        } else if self.is_stall() || self.follows_stall {
            Skip::Stall
        } else if !self.has_moved() && (long || !self.axes.any()) {
            return Class::Idle;
        } else if long {
            Skip::Long
        } else if let Passage::Over(measure) = self.passage {
            return Class::Scored(measure);
        } else if self.passage == Passage::Uncharted || (uphill && self.has_turned()) {
            if turn {
                return Class::Scored(Measure::Yaw);
            }
            Skip::NoTurn
        } else if uphill {
            return Class::Scored(Measure::Uphill);
        } else if forward && !sidestep && !turn && change.right.abs() > UNEVEN {
            Skip::Deflected
        } else {
            return Class::Scored(Measure::Level);
        })
    }
}
