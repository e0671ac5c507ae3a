//! The ops that a flight recorder writes: calls on one actor, with the scene's answers supplied.

use acmotion::dat::Storage;
use acmotion::recorder_ops::{Answers, Form, Op};
use acmotion::{
    Actor, Contact, Dat, Events, Library, MotionError, ObjectId, Scene, Settings, SnapshotInfo,
    Transform,
};
use serde_json::Value;

use super::runner::Runner;
use super::{Checker, PlayError};
use crate::fields::Fields;
use crate::{Outcome, label, parse_hex};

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

fn restore(snapshot: &str, library: &mut Library) -> Result<Actor, Fault> {
    Ok(Actor::restore(&parse_hex(snapshot)?, library)?)
}

impl Checker {
    pub(super) fn check_recorded(&mut self, op: &Op) -> Result<(), String> {
        let check = |snapshot| Ok::<_, Fault>(SnapshotInfo::read(&parse_hex(snapshot)?)?);
        let snapshot = match op {
            Op::Restore(op) => {
                self.ids.insert(op.id.live());
                &op.snapshot
            }
            Op::Expect(op) => &op.snapshot,
            _ => {
                let (dt, count) = steps(op);
                return self.count_time(dt, count);
            }
        };
        check(snapshot)
            .map(drop)
            .map_err(|error| format!("`snapshot`: {error}"))
    }
}

impl Runner<'_> {
    pub(super) fn run_recorded(&mut self, op: &Op) -> Result<(), PlayError> {
        let numbering = self.numbering();
        match op {
            Op::Settings(_) => Ok(()),
            Op::Scene(answers) => {
                let id = answers.id.live();
                self.scenes
                    .entry(id)
                    .or_insert_with(|| Answers::new(id))
                    .learn(answers);
                Ok(())
            }
            Op::Restore(op) => {
                let actor = self.restored(&op.snapshot)?;
                self.world
                    .adopt(actor, op.position.live(), &mut self.events);
                self.news(op.id.live(), "restore from a snapshot", Ok(()))
            }
            Op::Input(op) => {
                let (id, input) = (op.id.live(), op.input.live());
                let label = label::input(input, numbering);
                match self.call(id, |actor, scene, events| actor.apply(input, scene, events)) {
                    Ok(result) => self.applied(id, &label, None, Outcome::Returned(result)),
                    Err(error) => self.news(id, &label, Err(error)),
                }
            }
            Op::Update(op) => {
                let (id, update) = (op.id.live(), (*op.update).live());
                let result = self.call(id, |actor, scene, events| {
                    actor.receive(&update, scene, events)
                });
                self.news(
                    id,
                    &format!("server: {}", label::update(&update, numbering)),
                    result.map(drop),
                )
            }
            Op::Obey(op) => {
                let (id, movement) = (op.id.live(), (*op.movement).live());
                let result = self.call(id, |actor, scene, events| {
                    actor.obey(&movement, scene, events)
                });
                self.news(
                    id,
                    &format!("server: {}", label::movement(&movement, numbering)),
                    result.flatten(),
                )
            }
            Op::SetBody(op) => {
                let (id, table) = (op.id.live(), op.table.live());
                let body = self.world.library_mut().body(Some(table), op.setup.live());
                let body = body.map_err(|error| self.fault(error))?;
                let result = self.call(id, |actor, scene, events| {
                    actor.set_body(body, scene, events)
                });
                self.news(id, &format!("change to table {table}"), result)
            }
            Op::BeginStep(step) => self.take_steps(op, step.id.live(), Some(step.dt.0), None),
            Op::EndStep(step) => {
                self.take_steps(op, step.id.live(), None, Some(step.contact.live()))
            }
            Op::Step(step) => self.take_steps(
                op,
                step.id.live(),
                Some(step.dt.0),
                Some(step.contact.live()),
            ),
            Op::Expect(op) => self.expect(op.id.live(), &op.snapshot),
        }
    }

    /// Runs the first half of each of the op's steps, the second, or both.
    fn take_steps(
        &mut self,
        op: &Op,
        id: ObjectId,
        begin: Option<f32>,
        end: Option<Contact>,
    ) -> Result<(), PlayError> {
        if self.world.actor(id).is_none() {
            return self.news(id, "step", Err(MotionError::UnknownObject));
        }
        let (seconds, count) = begin.map_or((0.0, 1), |_| steps(op));
        for _ in 0..count {
            self.world.pass_time(seconds);
            if let Some(dt) = begin {
                let _ = self.moving_call(id, |actor, scene, events| {
                    ((), actor.begin_step(dt, scene, events).unwrap_or_default())
                });
            }
            if let Some(contact) = end {
                let _ = self.call(id, |actor, scene, events| {
                    actor.end_step(contact, scene, events)
                });
            }
            self.report(|observer, now| observer.step(now))?;
        }
        let step = self.step;
        Ok(self.report(|observer, now| observer.checkpoint(step, now))?)
    }

    /// A difference stops nothing: the trace of what plays instead is what the user needs.
    fn expect(&mut self, id: ObjectId, snapshot: &str) -> Result<(), PlayError> {
        // Saved again, so that a snapshot of an earlier version can be compared.
        let expected = self.restored(snapshot)?.snapshot();
        if self.world.actor(id).map(Actor::snapshot) == Some(expected) {
            return self.news(id, "is in the recorded state, bit for bit", Ok(()));
        }
        self.played.missed_expectation = true;
        self.news(id, "is NOT in the recorded state", Ok(()))?;
        let text = format!(
            "line {}: actor {} is not in the recorded state",
            self.line,
            label::object(id)
        );
        Ok(self.observer.note(self.world.now(), &text)?)
    }

    fn restored(&mut self, snapshot: &str) -> Result<Actor, PlayError> {
        let actor = restore(snapshot, self.world.library_mut());
        Ok(actor.map_err(|error| self.fault(error))?)
    }

    fn call<T>(
        &mut self,
        id: ObjectId,
        call: impl FnOnce(&mut Actor, &dyn Scene, &mut Events) -> T,
    ) -> Result<T, MotionError> {
        self.moving_call(id, |actor, scene, events| {
            (call(actor, scene, events), Transform::IDENTITY)
        })
    }

    fn moving_call<T>(
        &mut self,
        id: ObjectId,
        call: impl FnOnce(&mut Actor, &dyn Scene, &mut Events) -> (T, Transform),
    ) -> Result<T, MotionError> {
        let scene = self.scenes.entry(id).or_insert_with(|| Answers::new(id));
        self.world.reenact(id, scene, &mut self.events, call)
    }
}
