//! The ops that a flight recorder writes: reading them, and loading what they need.

use acmotion::dat::Storage;
use acmotion::recorder_ops::{Expect, Form, Op, Restore};
use acmotion::{Actor, Dat, Library, ObjectId, Settings, SnapshotInfo};
use serde_json::Value;

use crate::fields::Fields;
use crate::parse_hex;

macro_rules! names {
    ($($name:literal => $variant:ident,)*) => {
        pub(super) const NAMES: &[&str] = &[$($name),*];

        /// Reads the op called `name`, if it is one of these.
        pub(super) fn read(name: &str, mut fields: Fields) -> Option<Result<Op, String>> {
            fields.0.values_mut().for_each(lower_case);
            match name {
                $($name => Some(fields.read().map(Op::$variant)),)*
                _ => None,
            }
        }
    };
}

names! {
    "settings" => Settings,
    "restore" => Restore,
    "scene" => Scene,
    "input" => Input,
    "update" => Update,
    "obey" => Obey,
    "set_body" => SetBody,
    "begin_step" => BeginStep,
    "end_step" => EndStep,
    "step" => Step,
    "expect" => Expect,
}

/// Letter case counts nowhere in these ops, however deep.
fn lower_case(value: &mut Value) {
    match value {
        Value::String(text) => text.make_ascii_lowercase(),
        Value::Array(items) => items.iter_mut().for_each(lower_case),
        Value::Object(fields) => {
            fields.values_mut().for_each(lower_case);
            let lowered = std::mem::take(fields).into_iter();
            fields.extend(lowered.map(|(name, value)| (name.to_ascii_lowercase(), value)));
        }
        _ => {}
    }
}

/// The settings that the op carries, if it is `settings`.
pub(super) fn settings(op: &Op) -> Option<Result<Settings, String>> {
    match op {
        Op::Settings(rules) => Some(rules.settings().map_err(|error| error.to_string())),
        _ => None,
    }
}

/// The length and the number of the steps that the op begins. A length that the actor would
/// refuse takes no time.
pub(super) fn steps(op: &Op) -> (f64, u64) {
    let (dt, count) = match op {
        Op::BeginStep(step) => (step.dt.0, 1),
        Op::Step(step) => (step.dt.0, step.count),
        _ => (0.0, 0),
    };
    (
        if dt.is_finite() {
            dt.max(0.0).into()
        } else {
            0.0
        },
        count,
    )
}

/// Loads what the op needs, and checks that its snapshot can be restored.
pub(super) fn load(op: &Op, dat: &Dat<impl Storage>, library: &mut Library) -> Result<(), Fault> {
    let (id, snapshot) = match op {
        Op::Restore(op) => (op.id, &op.snapshot),
        Op::Expect(op) => (op.id, &op.snapshot),
        Op::SetBody(op) => {
            return Ok(library
                .load(dat, Some(op.table.live()), op.setup.live())
                .map(drop)?);
        }
        _ => return Ok(()),
    };
    SnapshotInfo::read(&parse_hex(snapshot)?)?.load(library, dat)?;
    let (id, found): (ObjectId, _) = (id.live(), restore(snapshot, library)?.id());
    if found != id {
        return Err(format!("the snapshot is of actor {found}, not of {id}").into());
    }
    Ok(())
}

type Fault = Box<dyn std::error::Error>;

pub(super) fn restore(snapshot: &str, library: &mut Library) -> Result<Actor, Fault> {
    Ok(Actor::restore(&parse_hex(snapshot)?, library)?)
}

/// Checks the frame of the op's snapshot, if it has one.
pub(super) fn check_snapshot(op: &Op) -> Result<(), Fault> {
    if let Op::Restore(Restore { snapshot, .. }) | Op::Expect(Expect { snapshot, .. }) = op {
        SnapshotInfo::read(&parse_hex(snapshot)?)?;
    }
    Ok(())
}
