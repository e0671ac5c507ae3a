//! A message of a recording, with its time and its place.

use std::fmt;

use acmotion::wire::{Message, Report};
use acmotion::{Description, MotionUpdate, MoveToState, Movement, MovementKind, ObjectId, Update};
use serde::Serialize;

use super::breaks::Breaks;

/// The largest time of a message, in seconds, either side of 0. Captures and logs share it, so that
/// every extract can be read.
///
/// Unix time is a five-hundredth of it. Up to here an `f64` still tells milliseconds apart.
pub(super) const MAX_TIME: f64 = 1e12;

/// Which way a message went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Direction {
    /// From the client to the server.
    #[serde(rename = "c2s")]
    ToServer,
    /// From the server to the client.
    #[serde(rename = "s2c")]
    ToClient,
}

impl Direction {
    /// The way that `message` goes, by its opcode.
    pub fn of(message: &Message) -> Self {
        match message {
            Message::Server(_) => Self::ToClient,
            Message::Client(_) | Message::Request(_) => Self::ToServer,
        }
    }
}

/// Where in its file a message is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A log's line, from 1.
    Line(u64),
    /// The capture's packet that completed the message, from 1.
    Packet(u64),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Packet(number) => write!(f, "packet {number}"),
        }
    }
}

/// A whole message of any kind, not yet decoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Recorded {
    /// Seconds: as a log gives them, or from a capture's first packet.
    pub time: f64,
    /// Which way it went.
    pub direction: Direction,
    /// Where it is in the file.
    pub place: Place,
    /// What went wrong since the message before.
    pub breaks: Breaks,
    /// The message, opcode first.
    pub bytes: Vec<u8>,
}

/// A decoded motion message.
#[derive(Clone, Debug, PartialEq)]
pub struct TimedMessage {
    /// Seconds: as a log gives them, or from a capture's first packet.
    pub time: f64,
    /// Where it is in the file.
    pub place: Place,
    /// What went wrong since the motion message before.
    pub breaks: Breaks,
    /// What it says.
    pub message: Message,
}

impl TimedMessage {
    pub(super) fn report(&self) -> Option<&Report> {
        match &self.message {
            Message::Client(message) => Some(&message.report),
            Message::Server(_) | Message::Request(_) => None,
        }
    }

    pub(super) fn keys(&self) -> Option<&MoveToState> {
        match self.report()? {
            Report::MoveToState(keys) => Some(keys),
            Report::Jump(_) | Report::Position(_) => None,
        }
    }

    pub(super) fn update(&self) -> Option<(ObjectId, &Update)> {
        match &self.message {
            Message::Server(message) => Some((message.object, &message.update)),
            Message::Client(_) | Message::Request(_) => None,
        }
    }

    pub(super) fn created_player(&self) -> Option<ObjectId> {
        let (id, update) = self.update()?;
        matches!(update, Update::Player).then_some(id)
    }

    pub(super) fn description(&self) -> Option<(ObjectId, &Description)> {
        let (id, Update::Create(description) | Update::Recreate(description)) = self.update()?
        else {
            return None;
        };
        Some((id, description))
    }

    pub(super) fn motion(&self) -> Option<(ObjectId, &MotionUpdate)> {
        let (id, Update::Motion(motion) | Update::PositionAndMotion(_, motion)) = self.update()?
        else {
            return None;
        };
        Some((id, motion))
    }

    /// The movement, if this is the server taking control of `player`.
    pub(super) fn order_to(&self, player: Option<ObjectId>) -> Option<&Movement> {
        let (id, motion) = self.motion()?;
        (Some(id) == player && !motion.autonomous).then_some(&motion.movement)
    }
}

/// The object that a movement approaches, faces or sticks to.
pub(super) fn goal_of(movement: &Movement) -> Option<ObjectId> {
    match movement.kind {
        MovementKind::State(ref state) => state.sticky,
        MovementKind::MoveToObject { target, .. } | MovementKind::TurnToObject { target, .. } => {
            Some(target)
        }
        MovementKind::MoveToPosition { .. } | MovementKind::TurnToHeading { .. } => None,
    }
}
