//! Contact, and entering and leaving the ground and the world (I15, I30-I33).

use motion_table::MotionCommand as Command;
use sequencer::SMALL;

use crate::exchange::Exchange;
use crate::{Contact, Event, Interpreter, Listener, PhysicsState, Velocity};

/// The commands that pass contact anywhere (I15).
#[inline]
pub(super) fn needs_no_ground(command: Command) -> bool {
    matches!(
        command,
        Command::DEAD | Command::FALLING | Command::TURN_RIGHT | Command::TURN_LEFT
    )
}

impl Interpreter {
    /// Whether a command can play with the footing that the object has (I15).
    #[inline]
    pub(crate) fn passes_contact(&self, command: Command) -> bool {
        self.contact == Contact::Ground || !self.can_fall() || needs_no_ground(command)
    }

    #[inline]
    pub(crate) fn can_fall(&self) -> bool {
        self.creature && self.physics.contains(PhysicsState::GRAVITY)
    }
}

impl<L: Listener> Exchange<'_, L> {
    /// I31: only a change of "on walkable" counts.
    pub(crate) fn set_contact(&mut self, contact: Contact) {
        let was_grounded = std::mem::replace(&mut self.me.contact, contact) == Contact::Ground;
        if was_grounded == (contact == Contact::Ground) || !self.me.has_table() {
            return;
        }
        if was_grounded {
            self.leave_ground()
        } else {
            self.hit_ground()
        }
    }

    /// Falling ends at once, and the remembered state plays again (I32).
    fn hit_ground(&mut self) {
        if self.me.can_fall() {
            self.flush();
            self.reapply(false);
        }
        self.resume_move();
    }

    /// The body takes its speed into the air, and Falling takes over from what played (I33).
    pub(crate) fn leave_ground(&mut self) {
        if !self.me.can_fall() {
            return;
        }
        let velocity = self.me.launch_velocity();
        let negligible = <[f32; 3]>::from(velocity).iter().all(|c| c.abs() < SMALL);
        if velocity.is_finite() && !negligible {
            self.demands.velocity = Some(Velocity::Own(velocity));
            self.emit(Event::Launch { velocity });
        }
        self.me.long_jump = false;
        if let Some(extras) = &mut self.me.extras {
            extras.jump_extent = 0.0;
        }
        self.flush();
        self.reapply(false);
    }

    /// I30, I43: landing comes first, so its links are flushed unseen.
    pub(crate) fn enter_world(&mut self, contact: Contact) {
        (self.me.in_world, self.me.carried) = (true, false);
        self.set_contact(contact);
        self.flush();
    }

    /// Nothing will play, so whatever is pending fails (I30).
    pub(crate) fn leave_world(&mut self) {
        self.play(|sequencer, relay| sequencer.abandon(relay));
        self.me.unstick();
        (self.me.in_world, self.me.carried) = (false, false);
    }

    /// Hiding or showing an object skips its links (O20).
    pub(crate) fn set_physics(&mut self, physics: PhysicsState) {
        let changed = std::mem::replace(&mut self.me.physics, physics) ^ physics;
        if changed.contains(PhysicsState::HIDDEN) {
            self.flush();
        }
    }
}
