//! One step of an object, on either side of the host's physics (P33, M14).

use motion_table::{Transform, Vec3};

use crate::call::Call;
use crate::event::Relay;
use crate::{Contact, Interpreter, Listener, MotionError, PhysicsState, Scene};

impl Interpreter {
    /// Plays `seconds` and returns the offset that the object wants to move by, in its own axes
    /// (P33, items 1-3 and 5). Hooks and completions go to the listener.
    ///
    /// Add the offset with [`Position::moved`](crate::Position::moved), collide it, and then call
    /// [`end_step`](Self::end_step). Travel that the host blocks is not tried again.
    #[inline(always)]
    #[doc(alias = "UpdatePositionInternal")]
    pub fn begin_step(
        &mut self,
        seconds: f32,
        scene: &dyn Scene,
        listener: &mut impl Listener,
    ) -> Result<Transform, MotionError> {
        if !(0.0..f32::INFINITY).contains(&seconds) {
            return Err(MotionError::InvalidNumber);
        }
        if !self.takes_steps() {
            return Ok(Transform::IDENTITY);
        }
        let mut offset = Transform::IDENTITY;
        if !self.physics.contains(PhysicsState::HIDDEN) {
            let played = self.sequencer.advance(seconds, &mut Relay(listener))?;
            // P34: scenery animates on the spot.
            if !self.physics.contains(PhysicsState::STATIC) {
                let grounded = self.contact == Contact::Ground;
                let origin = if grounded {
                    played.origin * self.scale
                } else {
                    Vec3::ZERO
                };
                offset = Transform::new(origin, played.rotation);
            }
        }
        if self.is_busy() {
            offset = Call::new(self, scene, listener).steer_offset(offset, seconds);
        }
        // An action that ended in this step unsticks only now, so the step was still a stuck one.
        self.finish_actions();
        Ok(offset)
    }

    /// Finishes a step once the host has moved the object: ground changes, steering, and the
    /// completion of requests that had nothing to play (M14).
    #[inline(always)]
    pub fn end_step(&mut self, contact: Contact, scene: &dyn Scene, listener: &mut impl Listener) {
        if !self.takes_steps() {
            return;
        }
        if contact != self.contact || self.is_busy() {
            Call::new(self, scene, listener).end_eventful_step(contact);
        } else {
            self.sequencer.sweep(&mut Relay(listener));
            self.finish_actions();
        }
    }
}

impl<L: Listener> Call<'_, L> {
    /// P33, item 3. Sticking comes second, so it wins (O16).
    #[inline(never)]
    fn steer_offset(&mut self, played: Transform, seconds: f32) -> Transform {
        let glided = self.glide_offset(seconds);
        let steered = self.sticky_offset(seconds).or(glided);
        steered
            .filter(|offset| offset.is_finite())
            .unwrap_or(played)
    }

    #[inline(never)]
    fn end_eventful_step(&mut self, contact: Contact) {
        self.set_contact(contact);
        self.keep_watch();
        self.step_move();
        self.retire();
        self.snap_if_stalled();
        self.check_sticky_deadline();
    }
}
