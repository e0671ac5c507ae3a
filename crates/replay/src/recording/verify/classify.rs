//! Which intervals a model without collisions or gravity can be judged on, and by what.

use acmotion::{MotionCommand, MotionState};
use serde::Serialize;

use super::change::{Change, Measure};

/// The longest interval that is scored, in seconds. A moving client reports every second.
const LONGEST: f64 = 2.0;

/// The rise or drift, in metres, above which the ground was not flat or something was in the way.
const UNEVEN: f64 = 0.005;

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
    /// The table lacks the stance.
    Stance,
    /// It lasts over two seconds.
    Long,
    /// Only a turn could be compared, and no turn key is held.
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
            Self::Stance => "in a stance that the table lacks",
            Self::Long => "over 2 s long",
            Self::NoTurn => "in the air or sliding, with no turn",
            Self::Deflected => "deflected by a collision",
        }
    }
}

pub(super) enum Class {
    Skipped(Skip),
    Idle,
    Scored(Measure),
}

/// What is known of the time between two reports.
pub(super) struct Interval {
    pub(super) duration: f64,
    pub(super) reported: Change,
    /// The movement keys held throughout.
    pub(super) keys: MotionState,
    pub(super) touched_by_loss: bool,
    pub(super) moved_by_server: bool,
    pub(super) state_unknown: bool,
    pub(super) stance_missing: bool,
    /// In the air, or still sliding from a landing.
    pub(super) unsettled: bool,
}

impl Interval {
    pub(super) fn classify(&self) -> Class {
        let (change, still) = (self.reported, Measure::Level.tolerance());
        let forward = self.keys.forward != MotionCommand::READY;
        let sidestep = self.keys.sidestep != MotionCommand::NONE;
        let turn = self.keys.turn != MotionCommand::NONE;
        let (long, uphill) = (self.duration > LONGEST, change.up > UNEVEN);
        let turned = change.yaw.abs() > still.yaw;
        let moved = turned || libm::hypot(change.right, change.forward) > still.distance;

        Class::Skipped(if self.touched_by_loss {
            Skip::Loss
        } else if self.moved_by_server {
            Skip::Server
        } else if self.state_unknown {
            Skip::StateUnknown
        } else if self.stance_missing {
            Skip::Stance
        } else if !moved
            && change.up.abs() <= still.distance
            && (long || !(forward || sidestep || turn))
        {
            return Class::Idle;
        } else if long {
            Skip::Long
        } else if self.unsettled || (uphill && turned) {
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
