//! The flight recorders of a world's actors, and a stage to play their recordings on.

use interpreter::{MotionError, ObjectId, Position, Scene};
use motion_table::Transform;

use super::object::Object;
use super::{World, checked};
use crate::recorder::Tap;
use crate::{Actor, Event, Events};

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

    /// For `replay`: adds an actor just as it is, in place of any with its id.
    #[doc(hidden)]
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

    /// For `replay`: makes a call on an actor with `scene` in place of this world, which only keeps
    /// track of where it would be. The call gives its result and the offset that it moves by.
    #[doc(hidden)]
    pub fn reenact<T>(
        &mut self,
        id: ObjectId,
        scene: &dyn Scene,
        events: &mut Events,
        call: impl FnOnce(&mut Actor, &dyn Scene, &mut Events) -> (T, Transform),
    ) -> Result<T, MotionError> {
        Ok(
            self.with_object(self.known(id)?, events, |object, around, events| {
                let (first, tap) = (events.len(), Tap::new(id, scene));
                let (result, offset) = call(&mut object.actor, &tap, events);
                let given = tap.position_given().and_then(|at| checked(at).ok());
                object.position = given.unwrap_or(object.position).moved(offset);
                // The recording says when the actor lands.
                around.flat_ground = false;
                if events.take_has_orders() {
                    object.carry_out(first, around, events);
                }
                result
            }),
        )
    }

    /// For `replay`: lets the time of a reenacted step pass.
    #[doc(hidden)]
    pub fn pass_time(&mut self, seconds: f64) {
        self.now += seconds;
    }
}
