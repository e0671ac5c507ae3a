//! One step of an object, on either side of the host's physics (P33, M14).

use motion_table::Transform;
use motion_table::lanes::Point;

use crate::event::Relay;
use crate::exchange::Exchange;
use crate::{Contact, Demands, Interpreter, Listener, MotionError, PhysicsState, Position, Scene};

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
            offset = self.effective(played);
        }
        if self.is_busy() {
            offset = self
                .exchange(scene, listener, |rules| rules.steer_offset(offset, seconds))
                .0;
        }
        // An action that ended in this step unsticks only now, so the step was still a stuck one.
        self.finish_actions();
        Ok(offset)
    }

    /// Takes a whole step, moving `position` with no collisions, if the object is simply playing on
    /// the ground, as nearly every object is. Otherwise it does nothing and returns false, and the
    /// step needs its two phases. The results are the same either way, but this is cheaper.
    #[inline(always)]
    #[must_use]
    pub fn try_plain_step(
        &mut self,
        seconds: f32,
        position: &mut Position,
        listener: &mut impl Listener,
    ) -> bool {
        if !self.simply_plays() || seconds < 0.0 {
            return false;
        }
        let relay = &mut Relay(listener);
        let Ok(played) = self.sequencer.advance(seconds, relay) else {
            return false;
        };
        position.move_by(self.scaled(played));
        self.sequencer.sweep(relay);
        self.finish_actions();
        true
    }

    /// [`begin_step`](Self::begin_step), with no scene, if the object is simply playing on the
    /// ground. Otherwise it does nothing.
    /// A stride that is not finite is left for `Position::moved` to ignore.
    #[inline(always)]
    pub fn try_begin_step(
        &mut self,
        seconds: f32,
        listener: &mut impl Listener,
    ) -> Option<Transform> {
        if !self.simply_plays() || seconds < 0.0 {
            return None;
        }
        let played = self.sequencer.advance(seconds, &mut Relay(listener)).ok()?;
        let offset = self.scaled(played);
        self.finish_actions();
        Some(offset)
    }

    /// [`end_step`](Self::end_step), with no scene and no demands, if the object is simply playing
    /// and stays on the ground. Otherwise it does nothing and returns false.
    #[inline(always)]
    #[must_use]
    pub fn try_end_step(&mut self, contact: Contact, listener: &mut impl Listener) -> bool {
        let is_plain = contact == Contact::Ground && self.simply_plays();
        if is_plain {
            self.sequencer.sweep(&mut Relay(listener));
            self.finish_actions();
        }
        is_plain
    }

    #[inline(always)]
    fn simply_plays(&self) -> bool {
        let unusual = PhysicsState::STATIC | PhysicsState::HIDDEN | PhysicsState::FROZEN;
        self.in_world
            && self.contact == Contact::Ground
            && !self.physics.intersects(unusual)
            && !self.is_busy()
    }

    /// Where to draw the object `seconds` after its last step, as an offset from its position.
    ///
    /// Root motion comes in whole frames, so a model drawn at its position moves in jerks. Drawn
    /// at `position.moved(offset_ahead(lead))` it moves evenly, in time with its smooth pose. The
    /// offset is the identity while playback does not move it: gliding, stuck, hidden or frozen.
    /// In the air it only turns. It is a forecast, so a request made before the step can undo it.
    pub fn offset_ahead(&self, seconds: f32) -> Transform {
        let steered = self.is_gliding() || self.stuck_to().is_some();
        if steered || !self.takes_steps() || self.physics.contains(PhysicsState::HIDDEN) {
            return Transform::IDENTITY;
        }
        self.effective(self.sequencer.offset_ahead(seconds))
    }

    /// P33, item 2: how much of playback's offset moves the object.
    #[inline(always)]
    fn effective(&self, played: Transform) -> Transform {
        let scaled = self.scaled(played);
        match self.contact {
            // P34: scenery animates on the spot.
            _ if self.physics.contains(PhysicsState::STATIC) => Transform::IDENTITY,
            Contact::Ground if Point::from(scaled.origin).is_finite() => scaled,
            _ => played.rotation.into(),
        }
    }

    /// P33, item 2, on the ground.
    #[inline(always)]
    fn scaled(&self, played: Transform) -> Transform {
        Transform::new(
            (Point::from(played.origin) * self.scale).into(),
            played.rotation,
        )
    }

    /// Finishes a step once the host has moved the object: ground changes, steering, and the
    /// completion of requests that had nothing to play (M14).
    #[inline(always)]
    pub fn end_step(
        &mut self,
        contact: Contact,
        scene: &dyn Scene,
        listener: &mut impl Listener,
    ) -> Demands {
        if self.takes_steps() {
            if contact != self.contact || self.is_busy() {
                return self
                    .exchange(scene, listener, |rules| rules.end_eventful_step(contact))
                    .1;
            }
            self.sequencer.sweep(&mut Relay(listener));
            self.finish_actions();
        }
        Demands::default()
    }
}

impl<L: Listener> Exchange<'_, L> {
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
        self.resume_control();
    }
}
