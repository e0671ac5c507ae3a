//! The scenario ops that a recording is made of, for its writer here and its reader in `replay`.
//! Their names and fields are a stored format, which `docs/scenarios.md` describes.

#![allow(missing_docs)]

pub use interpreter::snapshot::Form;
use interpreter::snapshot::{Contact, Hex, Input, Movement, Position, Real32, Update};
use sequencer::{Settings, SettingsError};
use serde::{Deserialize, Serialize};

pub use super::answers::Answers;
use crate::snapshot::StoredNumbering;
use crate::{Actor, Call};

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
    /// The op for a call that is about to be made. There is none for a body that its two ids would
    /// not bring back just as it is, such as one that lacks an animation.
    pub(super) fn of(actor: &Actor, call: Call) -> Option<Self> {
        let id = Hex(actor.id().0);
        Some(match call {
            Call::Apply(input) => Self::Input(Apply {
                id,
                input: Form::of(&input),
            }),
            Call::Receive(update) => Self::Update(Receive {
                id,
                update: Box::new(Form::of(update)),
            }),
            Call::Obey(movement) => Self::Obey(Obey {
                id,
                movement: Box::new(Form::of(movement)),
            }),
            Call::BeginStep(dt) => Self::BeginStep(BeginStep { id, dt: Real32(dt) }),
            Call::EndStep(contact) => Self::EndStep(EndStep {
                id,
                contact: Form::of(&contact),
            }),
            Call::SetBody(body) => {
                let (old, new) = (actor.sequencer().rig(), body.rig());
                let is_known_by_id =
                    std::sync::Arc::ptr_eq(old, new) == (old.table_id() == new.table_id());
                let table = new
                    .table_id()
                    .filter(|_| is_known_by_id && new.missing().is_empty())?;
                let setup = body.setup().map(|setup| Hex(setup.id.0));
                Self::SetBody(SetBody {
                    id,
                    table: Hex(table.0),
                    setup,
                })
            }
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
