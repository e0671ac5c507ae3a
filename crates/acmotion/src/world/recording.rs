//! The flight recorders of a world's actors, and a stage to play their recordings on.

use interpreter::{MotionError, ObjectId, Position, Scene};

use super::object::Object;
use super::{World, checked};
use crate::recorder::Tap;
use crate::{Actor, Call, Event, Events, Reply};

impl World {
    /// Starts an object's flight recorder; see [`Actor::start_recording`]. Read it with
    /// [`Actor::recording`]. It lasts until the object is removed, made anew or restored.
    pub fn start_recording(&mut self, id: ObjectId, calls: usize) -> Result<(), MotionError> {
        let slot = self.known(id)?;
        self.objects[slot].actor.start_recording(calls);
        Ok(())
    }

    /// Stops an object's flight recorder, and forgets what it held.
    pub fn stop_recording(&mut self, id: ObjectId) -> Result<(), MotionError> {
        let slot = self.known(id)?;
        self.objects[slot].actor.stop_recording();
        Ok(())
    }

    /// Adds an actor just as it is, in place of any with its id: the start of a flight recording.
    pub fn adopt(&mut self, actor: Actor, position: Option<Position>, events: &mut Events) {
        let id = actor.id();
        let position = position
            .and_then(|at| checked(at).ok())
            .or(self.position(id));
        self.destroy(id, events);
        self.admit(Object::new(
            actor,
            position.unwrap_or_default(),
            self.now,
            self.step_count,
        ));
        events.push(id, Event::Created);
    }

    /// Makes a recorded call again, with the recorded `scene` in place of this world, which only
    /// keeps track of the time and of where the actor would be.
    pub fn reenact(
        &mut self,
        id: ObjectId,
        call: Call,
        scene: &dyn Scene,
        events: &mut Events,
    ) -> Result<Reply, MotionError> {
        let reply = self.with_object(self.known(id)?, |object, _| {
            let tap = Tap::new(id, scene);
            let reply = object.actor.call(call, &tap, events);
            let given = tap.position_given().and_then(|at| checked(at).ok());
            let moved = given.unwrap_or(object.position).moved(reply.offset);
            object.put_at(reply.demands.applied_to(moved));
            reply
        });
        if let (Call::BeginStep(seconds), Ok(())) = (call, reply.result) {
            self.now += f64::from(seconds);
        }
        Ok(reply)
    }
}
