//! The ops, as they are stored. `docs/scenarios.md` says what each does.

use acmotion::{
    Action, MotionCommand, MotionState, Numbering, ObjectId, Position, Quat, ServerState, SetupId,
    TableId, Vec3,
};
use serde::Deserialize;
use serde_json::Value;
use wire::{Message, ServerMessage};

use super::values::{heading, one, scale, seconds, spelt, stamp, yes};
use super::{input_ops, recorded};
use crate::fields::Fields;
use crate::kind::LineKind;
use crate::suggest::advice;

macro_rules! ops {
    ($($name:literal => $variant:ident($fields:ty),)*) => {
        /// One line of a scenario.
        #[derive(Clone, Debug)]
        pub(super) enum Op {
            $($variant($fields),)*
            Input(input_ops::InputOp),
            Recorded(acmotion::recorder_ops::Op),
        }

        impl Op {
            pub(super) fn read(mut fields: Fields) -> Result<Self, String> {
                let Some(Value::String(name)) = fields.0.remove("op") else {
                    return Err(match LineKind::of(&fields) {
                        Some(LineKind::Trace) => "this is a trace, not a scenario; `acmotion diff` compares traces",
                        Some(LineKind::Log) => "this is a line of a message log, and the file does not start as one",
                        _ => "each line of a scenario needs an `op`, as text",
                    }.into());
                };
                match name.trim().to_ascii_lowercase().as_str() {
                    $($name => fields.read().map(Self::$variant),)*
                    other if input_ops::NAMES.contains(&other) => input_ops::read(other, fields).map(Self::Input),
                    other => recorded::read(other, fields).map(|op| op.map(Self::Recorded)).unwrap_or_else(|| {
                        let known = [&[$($name),*], input_ops::NAMES, recorded::NAMES].concat();
                        Err(format!("unknown op `{name}`; {}", advice(&name, &known)))
                    }),
                }
            }
        }
    };
}

ops! {
    "spawn" => Spawn(Spawn),
    "state" => State(State),
    "tick" => Tick(Tick),
    "place" => Place(Place),
    "packet" => Packet(Packet),
    "teleport" => Teleport(Place),
    "set_table" => SetTable(SetTable),
    "full_rules" => FullRules(FullRules),
}

impl Op {
    /// Moves its commands from the final numbering, in which scenarios are written, to another.
    pub(super) fn renumbered(mut self, numbering: Numbering) -> Result<Self, String> {
        let commands: Vec<_> = match &mut self {
            Self::Input(op) => Vec::from_iter(op.input.command_mut()),
            Self::State(state) => (state.style.iter_mut().chain(&mut state.forward))
                .chain([&mut state.sidestep, &mut state.turn])
                .chain(state.actions.iter_mut().map(|action| &mut action.motion))
                .collect(),
            _ => Vec::new(),
        };
        for command in commands {
            let translated = Numbering::Final.translate(*command, numbering);
            *command = translated.ok_or_else(|| format!("that numbering has no {command}"))?;
        }
        Ok(self)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spawn {
    #[serde(deserialize_with = "spelt")]
    pub(super) id: ObjectId,
    #[serde(deserialize_with = "spelt")]
    pub(super) table: TableId,
    #[serde(default, deserialize_with = "spelt")]
    pub(super) setup: Option<SetupId>,
    #[serde(default = "yes")]
    pub(super) creature: bool,
    #[serde(default)]
    pub(super) local: bool,
    #[serde(default, deserialize_with = "spelt")]
    pub(super) run_rate: Option<f32>,
    #[serde(default = "one", deserialize_with = "scale")]
    pub(super) scale: f32,
    #[serde(default)]
    pub(super) jump_skill: u16,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct State {
    #[serde(deserialize_with = "spelt")]
    pub(super) id: ObjectId,
    #[serde(default, deserialize_with = "spelt")]
    style: Option<MotionCommand>,
    #[serde(default, deserialize_with = "spelt")]
    forward: Option<MotionCommand>,
    #[serde(default = "one", deserialize_with = "spelt")]
    forward_speed: f32,
    #[serde(default, deserialize_with = "spelt")]
    sidestep: MotionCommand,
    #[serde(default = "one", deserialize_with = "spelt")]
    sidestep_speed: f32,
    #[serde(default, deserialize_with = "spelt")]
    turn: MotionCommand,
    #[serde(default = "one", deserialize_with = "spelt")]
    turn_speed: f32,
    #[serde(default)]
    actions: Vec<StateAction>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct StateAction {
    #[serde(deserialize_with = "spelt")]
    motion: MotionCommand,
    #[serde(default = "one", deserialize_with = "spelt")]
    speed: f32,
    #[serde(deserialize_with = "stamp")]
    stamp: u16,
}

impl State {
    pub(super) fn to_server_state(&self) -> ServerState {
        let action = |action: &StateAction| Action {
            command: action.motion,
            speed: action.speed,
            stamp: action.stamp,
            autonomous: false,
        };
        let idle = MotionState::default();
        ServerState {
            motion: MotionState {
                style: self.style.unwrap_or(idle.style),
                forward: self.forward.unwrap_or(idle.forward),
                forward_speed: self.forward_speed,
                sidestep: self.sidestep,
                sidestep_speed: self.sidestep_speed,
                turn: self.turn,
                turn_speed: self.turn_speed,
            },
            actions: self.actions.iter().map(action).collect(),
            ..ServerState::default()
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tick {
    #[serde(deserialize_with = "seconds")]
    pub(super) dt: f64,
    #[serde(default = "one")]
    pub(super) count: u64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Place {
    #[serde(deserialize_with = "spelt")]
    pub(super) id: ObjectId,
    #[serde(deserialize_with = "spelt")]
    cell: u32,
    #[serde(deserialize_with = "spelt")]
    position: Vec3,
    #[serde(deserialize_with = "heading")]
    heading: f32,
}

impl Place {
    pub(super) fn to_position(&self) -> Position {
        Position {
            cell: self.cell,
            origin: self.position,
            rotation: Quat::from_heading(self.heading),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Packet {
    #[serde(deserialize_with = "spelt")]
    hex: Vec<u8>,
}

impl Packet {
    pub(super) fn decode(&self, numbering: Numbering) -> Result<ServerMessage, String> {
        match Message::decode(&self.hex, numbering).map_err(|error| error.to_string())? {
            Some(Message::Server(message)) => Ok(message),
            Some(other) => Err(format!(
                "{} is a client's message, not a server's",
                other.name()
            )),
            None => Err("the message is none of those that bear on motion".to_owned()),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SetTable {
    #[serde(deserialize_with = "spelt")]
    pub(super) id: ObjectId,
    #[serde(deserialize_with = "spelt")]
    pub(super) table: TableId,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FullRules {}
