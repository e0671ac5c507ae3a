//! Plays a flight recorder's ops: calls on one actor, with the scene's answers supplied.

use acmotion::recorder_ops::{Answers, Form, Op};
use acmotion::{Actor, Call, MotionError, ObjectId};

use super::recorded::restore;
use super::runner::{PlayError, Runner};
use crate::label;

impl Runner<'_> {
    pub(super) fn run_recorded(&mut self, op: &Op) -> Result<(), PlayError> {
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
            Op::Input(op) => self.reenact(op.id.live(), Call::Apply(op.input.live())),
            Op::Update(op) => self.reenact(op.id.live(), Call::Receive(&(*op.update).live())),
            Op::Obey(op) => self.reenact(op.id.live(), Call::Obey(&(*op.movement).live())),
            Op::SetBody(op) => {
                let body = self
                    .world
                    .library_mut()
                    .body(Some(op.table.live()), op.setup.live());
                self.reenact(
                    op.id.live(),
                    Call::SetBody(&body.map_err(|error| self.fault(error))?),
                )
            }
            Op::BeginStep(op) => self.take_steps(op.id.live(), &[Call::BeginStep(op.dt.0)], 1),
            Op::EndStep(op) => {
                self.take_steps(op.id.live(), &[Call::EndStep(op.contact.live())], 1)
            }
            Op::Step(op) => {
                let halves = [Call::BeginStep(op.dt.0), Call::EndStep(op.contact.live())];
                self.take_steps(op.id.live(), &halves, op.count)
            }
            Op::Expect(op) => self.expect(op.id.live(), &op.snapshot),
        }
    }

    fn reenact(&mut self, id: ObjectId, call: Call) -> Result<(), PlayError> {
        let result = self.call_in_recorded_scene(id, call);
        self.report_call(id, call, result)
    }

    /// Makes the calls, which are a step or half of one, `count` times.
    fn take_steps(&mut self, id: ObjectId, calls: &[Call], count: u64) -> Result<(), PlayError> {
        if self.world.actor(id).is_none() {
            return self.news(id, "step", Err(MotionError::UnknownObject));
        }
        for _ in 0..count {
            for &call in calls {
                let _ = self.call_in_recorded_scene(id, call);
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

    fn call_in_recorded_scene(&mut self, id: ObjectId, call: Call) -> Result<(), MotionError> {
        let scene = self.scenes.entry(id).or_insert_with(|| Answers::new(id));
        self.world
            .reenact(id, call, scene, &mut self.events)?
            .result
    }
}
