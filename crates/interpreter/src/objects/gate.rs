//! Whether a message is fresh, and what it then does (I35, I36, I45, O1, O2, O10, O18-O21).

use motion_table::Vec3;

use crate::call::Call;
use crate::{
    Description, DropReason, Event, Listener, MotionUpdate, Movement, PhysicsState, PositionUpdate,
    Receipt, Update,
};

/// The fastest that a server can set a body moving, in m/s (O18).
const MAX_VELOCITY: f64 = 50.0;

/// I35. At exactly half the range the smaller number wins.
#[inline]
pub(super) fn is_newer(new: u16, old: u16) -> bool {
    if new.abs_diff(old) <= 0x7FFF {
        old < new
    } else {
        new < old
    }
}

/// I40: the same for 15-bit action stamps.
pub(crate) fn is_newer_stamp(new: u16, old: u16) -> bool {
    is_newer(new << 1, old << 1)
}

/// Stores `new` if it is newer.
#[inline]
pub(super) fn advance(stored: &mut u16, new: u16) -> bool {
    let newer = is_newer(new, *stored);
    if newer {
        *stored = new;
    }
    newer
}

pub(super) const STALE: Receipt = Receipt::Dropped(DropReason::Stale);

impl<L: Listener> Call<'_, L> {
    pub(crate) fn receive(&mut self, update: &Update) -> Receipt {
        let receipt = if update.is_finite() {
            self.route(update)
        } else {
            Receipt::Dropped(DropReason::NotFinite)
        };
        if matches!(
            receipt,
            Receipt::Echo | Receipt::Dropped(_) | Receipt::Deferred
        ) {
            self.emit(Event::Packet(receipt));
        }
        receipt
    }

    fn route(&mut self, update: &Update) -> Receipt {
        let own = self.me.sequences.instance;
        match *update {
            Update::Player => {
                self.me.local = true;
                Receipt::Applied
            }
            Update::Recreate(_) => Receipt::Replace,
            Update::Delete { .. } if self.me.local => Receipt::Dropped(DropReason::LocalPlayer),
            // O1
            Update::Create(_)
                if update
                    .instance()
                    .is_some_and(|theirs| is_newer(theirs, own)) =>
            {
                Receipt::Replace
            }
            _ if update
                .instance()
                .is_some_and(|theirs| is_newer(theirs, own)) =>
            {
                Receipt::Deferred
            }
            _ if update.instance() != Some(own) => Receipt::Dropped(DropReason::OldInstance),

            Update::Motion(ref motion) => self.receive_motion(motion),
            Update::Position(ref position) => self.receive_position(position),
            // O2: a stale position does not hold the movement back.
            Update::PositionAndMotion(ref position, ref motion) => {
                let receipts = [self.receive_position(position), self.receive_motion(motion)];
                if receipts[0] == Receipt::Applied {
                    Receipt::Applied
                } else {
                    receipts[1]
                }
            }
            Update::Vector {
                sequence,
                velocity,
                spin,
                ..
            } => self.receive_vector(sequence, velocity, spin),
            Update::State {
                sequence, state, ..
            } => self.receive_state(sequence, state),
            Update::Create(ref description) => self.receive_description(description),
            Update::Delete { .. } => {
                self.leave_world();
                Receipt::Remove
            }
        }
    }

    #[inline]
    fn receive_motion(&mut self, update: &MotionUpdate) -> Receipt {
        let receipt = self.gate_motion(update.sequence, update.control, update.autonomous);
        if receipt == Receipt::Applied {
            self.accept_movement(&update.movement, update.autonomous);
        }
        receipt
    }

    /// I36, steps 2-4.
    #[inline]
    fn gate_motion(&mut self, sequence: u16, control: u16, autonomous: bool) -> Receipt {
        let stored = &mut self.me.sequences;
        if !advance(&mut stored.movement, sequence) {
            return STALE;
        }
        // I36: the movement number stays advanced although the message is dropped.
        if is_newer(stored.control, control) {
            return Receipt::Dropped(DropReason::OldControl);
        }
        stored.control = control;
        if autonomous && self.me.local {
            Receipt::Echo
        } else {
            Receipt::Applied
        }
    }

    /// O18.
    fn receive_vector(&mut self, sequence: u16, velocity: Vec3, spin: Vec3) -> Receipt {
        if !advance(&mut self.me.sequences.vector, sequence) {
            return STALE;
        }
        if self.me.local {
            return Receipt::Echo;
        }
        let velocity = velocity * (MAX_VELOCITY / velocity.length()).min(1.0) as f32;
        self.emit(Event::SetVelocity {
            velocity,
            spin: Some(spin),
        });
        Receipt::Applied
    }

    /// O19.
    fn receive_state(&mut self, sequence: u16, state: PhysicsState) -> Receipt {
        if !advance(&mut self.me.sequences.state, sequence) {
            return STALE;
        }
        self.set_physics(state);
        Receipt::Applied
    }

    /// O10: four messages in one, each with its own gate.
    fn receive_description(&mut self, description: &Description) -> Receipt {
        let Description {
            sequences,
            autonomous,
            velocity,
            spin,
            ..
        } = *description;
        let receipts = [
            self.receive_whereabouts(description),
            description.movement.as_ref().map_or(STALE, |movement| {
                self.receive_described_motion(
                    movement,
                    sequences.movement,
                    sequences.control,
                    autonomous,
                )
            }),
            self.receive_state(sequences.state, description.state),
            self.receive_vector(sequences.vector, velocity, spin),
        ];
        if receipts.contains(&Receipt::Applied) {
            Receipt::Applied
        } else {
            receipts[1]
        }
    }

    fn receive_whereabouts(&mut self, description: &Description) -> Receipt {
        let sequences = description.sequences;
        match description
            .position
            .filter(|_| description.parent.is_none())
        {
            Some(position) => self.receive_position(&PositionUpdate {
                instance: sequences.instance,
                sequence: sequences.position,
                teleport: sequences.teleport,
                force: sequences.force,
                position,
                contact: true,
                placement: description.placement,
            }),
            None if advance(&mut self.me.sequences.position, sequences.position) => {
                self.leave_world();
                Receipt::Applied
            }
            None => STALE,
        }
    }

    /// I45: without the report that the server has taken control.
    fn receive_described_motion(
        &mut self,
        movement: &Movement,
        sequence: u16,
        control: u16,
        autonomous: bool,
    ) -> Receipt {
        let receipt = self.gate_motion(sequence, control, autonomous);
        if receipt == Receipt::Applied {
            self.me.autonomous = autonomous;
            self.unpack(movement);
        }
        receipt
    }
}
