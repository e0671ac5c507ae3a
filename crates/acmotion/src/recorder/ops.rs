//! The scenario ops that a recording is made of, for its writer here and its reader in `replay`.
//! Their names and fields are a stored format, which `docs/scenarios.md` describes.

#![allow(missing_docs)]

use interpreter::ObjectId;
pub use interpreter::snapshot::Form;
use interpreter::snapshot::{Contact, Hex, Input, Movement, Position, Real32, Update};
use sequencer::{Settings, SettingsError};
use serde::{Deserialize, Serialize};

pub use super::answers::Answers;
use crate::Actor;
use crate::snapshot::StoredNumbering;

/// One line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Op {
    Settings(Rules),
    Restore(Restore),
    Scene(Answers),
    Input(Apply),
    Update(Receive),
    Obey(Obey),
    SetBody(SetBody),
    BeginStep(BeginStep),
    EndStep(EndStep),
    Step(Step),
    Expect(Expect),
}

macro_rules! op_fields {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$attribute])* pub $field: $type),* }
    )*};
}

op_fields! {
    Rules { frame_epsilon: f64, strict_retail: bool, numbering: StoredNumbering }
    Restore {
        id: Hex,
        /// Where to show the actor. Only the scene's answers bear on what it does.
        #[serde(skip_serializing_if = "Option::is_none")]
        position: Option<Position>,
        /// In hex.
        snapshot: String,
    }
    Apply { id: Hex, input: Input }
    Receive { id: Hex, update: Box<Update> }
    Obey { id: Hex, movement: Box<Movement> }
    SetBody { id: Hex, table: Hex, setup: Option<Hex> }
    BeginStep { id: Hex, dt: Real32 }
    EndStep { id: Hex, contact: Contact }
    Step { id: Hex, dt: Real32, contact: Contact, #[serde(default = "once")] count: u64 }
    Expect { id: Hex, snapshot: String }
}

fn once() -> u64 {
    1
}

impl Op {
    pub(crate) fn input(id: ObjectId, input: &crate::Input) -> Self {
        Self::Input(Apply {
            id: Hex(id.0),
            input: Form::of(input),
        })
    }

    pub(crate) fn update(id: ObjectId, update: &crate::Update) -> Self {
        Self::Update(Receive {
            id: Hex(id.0),
            update: Box::new(Form::of(update)),
        })
    }

    pub(crate) fn obey(id: ObjectId, movement: &crate::Movement) -> Self {
        Self::Obey(Obey {
            id: Hex(id.0),
            movement: Box::new(Form::of(movement)),
        })
    }

    pub(crate) fn begin_step(id: ObjectId, seconds: &f32) -> Self {
        Self::BeginStep(BeginStep {
            id: Hex(id.0),
            dt: Form::of(seconds),
        })
    }

    pub(crate) fn end_step(id: ObjectId, contact: &crate::Contact) -> Self {
        Self::EndStep(EndStep {
            id: Hex(id.0),
            contact: Form::of(contact),
        })
    }
}

impl Rules {
    pub(crate) fn of(settings: &Settings) -> Self {
        Self {
            frame_epsilon: settings.frame_epsilon(),
            strict_retail: settings.is_strict_retail(),
            numbering: StoredNumbering::of(settings.numbering()),
        }
    }

    pub fn settings(&self) -> Result<Settings, SettingsError> {
        crate::snapshot::settings(self.frame_epsilon, self.strict_retail, self.numbering)
    }
}

impl Restore {
    pub(super) fn of(actor: &Actor, position: Option<crate::Position>) -> Self {
        Self {
            id: Hex(actor.id().0),
            position: Form::of(&position),
            snapshot: hex::encode_upper(actor.snapshot()),
        }
    }
}
