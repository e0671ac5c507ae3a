//! The stored form of a trace line.

use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::suggest::advice;

/// A command, result, hook type or record id as text. Letter case and spaces do not count.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub struct Name(pub String);

impl Name {
    /// The name under which `value` is displayed.
    pub fn of(value: impl fmt::Display) -> Self {
        Self(value.to_string())
    }

    fn letters(&self) -> impl Iterator<Item = u8> {
        let letters = self.0.bytes().filter(|&byte| byte != b' ');
        letters.map(|byte| byte.to_ascii_lowercase())
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.letters().eq(other.letters())
    }
}

/// One actor's state after one input. A field that an expected line lacks is not compared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TraceLine {
    /// The input's number, from 1.
    pub step: u64,
    /// The actor.
    pub id: u64,
    /// For a recording, the input's time in seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub t: Option<f64>,
    /// `false` if there is no such actor; absent means `true`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exists: Option<bool>,
    /// What a request returned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Name>,
    /// The motion table's style.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<Name>,
    /// The motion table's substate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub substate: Option<Name>,
    /// The substate's speed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    /// Command and speed, newest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modifiers: Option<Vec<(Name, f64)>>,
    /// Animation, low frame, high frame and rate of each node.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<Vec<(Name, i64, i64, f64)>>,
    /// The index of the node that is playing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<i64>,
    /// The index of the node that playback loops back to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_cyclic: Option<i64>,
    /// The position in the playing node's animation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<f64>,
    /// The sequence's own velocity, in the actor's axes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity: Option<[f64; 3]>,
    /// The sequence's own spin, in the actor's axes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub omega: Option<[f64; 3]>,
    /// The actor's origin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 3]>,
    /// The actor's rotation, `[w, x, y, z]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<[f64; 4]>,
    /// The object that holds the actor; null if none does.
    #[serde(
        default,
        deserialize_with = "present",
        skip_serializing_if = "Option::is_none"
    )]
    pub holder: Option<Option<u64>>,
    /// The cell that it is in; the inner `None` if it is in none.
    #[serde(
        default,
        deserialize_with = "present",
        skip_serializing_if = "Option::is_none"
    )]
    pub cell: Option<Option<Name>>,
    /// Everything since this actor's previous line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub events: Option<Vec<TraceEvent>>,
}

/// Tells a field that is null from one that is absent.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    source: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(source).map(Some)
}

/// Something that happened to an actor, stored as an array that starts with its kind.
#[derive(Clone, Debug, PartialEq)]
pub enum TraceEvent {
    /// A hook fired: its animation, frame and type.
    Hook(Name, i64, Name),
    /// A pending motion completed: its command, and whether it played out.
    Done(Name, bool),
    /// A message was `dropped`, `deferred` or an `echo`.
    Packet(Name),
    /// A move-to or turn-to ended, for this reason.
    MoveTo(Name),
    /// A jump's velocity, in the actor's axes.
    Launch([f64; 3]),
    /// A whole message for the server, in hex.
    Send(Name),
}

impl TraceEvent {
    pub(super) const KINDS: [&str; 6] = ["hook", "done", "packet", "moveto", "launch", "send"];
}

impl Serialize for TraceEvent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Hook(animation, frame, kind) => {
                ("hook", animation, frame, kind).serialize(serializer)
            }
            Self::Done(command, success) => ("done", command, success).serialize(serializer),
            Self::Packet(outcome) => ("packet", outcome).serialize(serializer),
            Self::MoveTo(reason) => ("moveto", reason).serialize(serializer),
            Self::Send(bytes) => ("send", bytes).serialize(serializer),
            Self::Launch([x, y, z]) => ("launch", x, y, z).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for TraceEvent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut parts = Vec::<Value>::deserialize(deserializer)?.into_iter();
        let Some(Value::String(kind)) = parts.next() else {
            return Err(D::Error::custom("an event starts with its kind, as text"));
        };
        let rest: Value = parts.collect();
        match kind.to_ascii_lowercase().as_str() {
            "hook" => Deserialize::deserialize(rest).map(|(a, f, k)| Self::Hook(a, f, k)),
            "done" => Deserialize::deserialize(rest).map(|(c, s)| Self::Done(c, s)),
            "packet" => Deserialize::deserialize(rest).map(|(outcome,)| Self::Packet(outcome)),
            "moveto" => Deserialize::deserialize(rest).map(|(reason,)| Self::MoveTo(reason)),
            "send" => Deserialize::deserialize(rest).map(|(bytes,)| Self::Send(bytes)),
            "launch" => Deserialize::deserialize(rest).map(Self::Launch),
            _ => {
                let advice = advice(&kind, &Self::KINDS);
                return Err(D::Error::custom(format!(
                    "unknown event `{kind}`; {advice}"
                )));
            }
        }
        .map_err(|error| D::Error::custom(format!("in a `{kind}` event: {error}")))
    }
}
