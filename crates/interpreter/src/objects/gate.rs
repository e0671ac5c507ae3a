//! Whether a message is fresh, and what it then does (I35, I36, I45, O1, O2, O10, O18-O21).

use motion_table::Vec3;

use crate::exchange::Exchange;
use crate::{
    Decision, Description, Event, Grounds, Listener, MotionUpdate, PhysicsState, PositionUpdate,
    Receipt, Ruling, Update,
};

/// The fastest that a server can set a body moving, in m/s (O18).
const MAX_VELOCITY: f64 = 50.0;

/// Whether one sequence number comes after another. They wrap (I35). At exactly half the range the smaller number wins.
#[inline]
pub fn is_newer(new: u16, old: u16) -> bool {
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

/// A gate's answer: the message has been applied, or this is why not.
pub(super) type Passage = Result<(), Decision>;

/// Stores `new` if it is newer.
#[inline]
pub(super) fn renew(stored: &mut u16, new: u16) -> bool {
    let newer = is_newer(new, *stored);
    if newer {
        *stored = new;
    }
    newer
}

/// Stores a message's number if it is newer, and otherwise rules the message `stale`.
#[inline]
pub(super) fn advance(name: &'static str, stored: &mut u16, new: u16, stale: Ruling) -> Passage {
    let refusal = stale.because(Grounds::Number(name, new, *stored));
    renew(stored, new).then_some(()).ok_or(refusal)
}

impl<L: Listener> Exchange<'_, L> {
    pub(crate) fn receive(&mut self, update: &Update) -> Receipt {
        self.route(update).unwrap_or_else(|decision| {
            let receipt = decision.ruling.receipt();
            self.decide(decision);
            self.emit(Event::Packet(receipt));
            receipt
        })
    }

    fn route(&mut self, update: &Update) -> Result<Receipt, Decision> {
        let own = self.me.sequences.instance;
        let theirs = update.instance().unwrap_or(own);
        let instances = Grounds::Number("instance", theirs, own);
        match *update {
            _ if !update.is_finite() => return Err(Ruling::MessageNotFinite.into()),
            Update::Player => self.set_local(true),
            Update::PlayerTeleport { .. } | Update::LogOff => {}
            Update::Recreate(_) => return Ok(Receipt::Replace),
            Update::Delete { .. } if self.me.local => return Err(Ruling::PlayerIsKept.into()),

            // Every other message must be about this very life of the object (O1).
            Update::Create(_) if is_newer(theirs, own) => return Ok(Receipt::Replace),
            _ if is_newer(theirs, own) => return Err(Ruling::TooEarly.because(instances)),
            _ if theirs != own => return Err(Ruling::OldInstance.because(instances)),

            Update::Motion(ref motion) => self.receive_motion(motion)?,
            Update::Position(ref position) => self.receive_position(position)?,
            // O2: a stale position does not hold the movement back.
            Update::PositionAndMotion(ref position, ref motion) => {
                match (self.receive_position(position), self.receive_motion(motion)) {
                    (Ok(()), Err(why)) => {
                        self.decide(Ruling::OnlyPositionApplied.because(why.grounds))
                    }
                    (_, movement) => movement?,
                }
            }
            Update::Vector {
                sequence,
                velocity,
                spin,
                ..
            } => self.receive_vector(sequence, velocity, spin)?,
            Update::State {
                sequence, state, ..
            } => self.receive_state(sequence, state)?,
            Update::Create(ref description) => self.receive_description(description)?,
            Update::Parent(parent) => self.receive_parent(parent.sequence, parent.placement)?,
            Update::Pickup { sequence, .. } => self.receive_pickup(sequence)?,
            Update::Appearance { ref appearance, .. } => {
                self.receive_appearance(appearance.sequence)?
            }
            Update::PlayScript { .. } | Update::PlayScriptType { .. } if !self.me.is_in_cell() => {
                return Err(Ruling::ScriptInNoCell.into());
            }
            Update::PlayScript { .. } | Update::PlayScriptType { .. } => {}
            Update::Sound { sound, volume } => self.emit(Event::Sound { sound, volume }),
            Update::Delete { .. } => {
                self.leave_world();
                return Ok(Receipt::Remove);
            }
        }
        Ok(Receipt::Applied)
    }

    #[inline]
    fn receive_motion(&mut self, update: &MotionUpdate) -> Passage {
        self.gate_motion(update.sequence, update.control, update.autonomous)?;
        self.accept_movement(&update.movement, update.autonomous);
        Ok(())
    }

    /// Drops a movement that is old or overruled, and tells an echo from an order (I36).
    #[inline]
    fn gate_motion(&mut self, sequence: u16, control: u16, autonomous: bool) -> Passage {
        let stored = &mut self.me.sequences;
        advance(
            "movement",
            &mut stored.movement,
            sequence,
            Ruling::StaleMovement,
        )?;
        // I36: the movement number stays advanced although the message is dropped.
        if is_newer(stored.control, control) {
            return Err(Ruling::OldControl.because(Grounds::Number(
                "control",
                control,
                stored.control,
            )));
        }
        stored.control = control;
        if autonomous && self.me.local {
            return Err(Ruling::Echo.into());
        }
        Ok(())
    }

    /// The local player knows its own velocity better than the server does (O18).
    fn receive_vector(&mut self, sequence: u16, velocity: Vec3, spin: Vec3) -> Passage {
        advance(
            "vector",
            &mut self.me.sequences.vector,
            sequence,
            Ruling::StaleVector,
        )?;
        if self.me.local {
            return Err(Ruling::Echo.into());
        }
        let velocity = velocity * (MAX_VELOCITY / velocity.length()).min(1.0) as f32;
        self.set_velocity(velocity, Some(spin));
        Ok(())
    }

    /// A newer state word replaces the object's whole (O19).
    fn receive_state(&mut self, sequence: u16, state: PhysicsState) -> Passage {
        advance(
            "state",
            &mut self.me.sequences.state,
            sequence,
            Ruling::StaleState,
        )?;
        self.set_physics(state);
        Ok(())
    }

    /// The host swaps the parts (B55).
    fn receive_appearance(&mut self, sequence: u16) -> Passage {
        advance(
            "appearance",
            &mut self.me.appearance,
            sequence,
            Ruling::StaleAppearance,
        )?;
        self.demands.dressed = true;
        Ok(())
    }

    /// Several messages in one, each with its own gate (O10). It is applied if any of them is.
    fn receive_description(&mut self, description: &Description) -> Passage {
        let numbers = description.sequences;
        let appearance = self.receive_appearance(description.appearance.sequence);
        let whereabouts = self.receive_whereabouts(description);
        let movement = self.receive_described_motion(description);
        let state = self.receive_state(numbers.state, description.state);
        let vector = self.receive_vector(numbers.vector, description.velocity, description.spin);
        appearance.or(whereabouts).or(state).or(vector).or(movement)
    }

    fn receive_whereabouts(&mut self, description: &Description) -> Passage {
        let sequences = description.sequences;
        if description.parent.is_some() {
            self.receive_parent(sequences.position, description.placement)?;
            self.take_out();
            return Ok(());
        }
        let Some(position) = description.position else {
            return self.receive_pickup(sequences.position);
        };
        self.receive_position(&PositionUpdate {
            instance: sequences.instance,
            sequence: sequences.position,
            teleport: sequences.teleport,
            force: sequences.force,
            position,
            contact: true,
            placement: description.placement,
        })
    }

    /// Unlike a movement message's, this one does not hand control to the server (I45).
    fn receive_described_motion(&mut self, description: &Description) -> Passage {
        let movement = description.movement.as_ref().ok_or(Ruling::StaleMovement)?;
        let numbers = description.sequences;
        self.gate_motion(numbers.movement, numbers.control, description.autonomous)?;
        self.me.autonomous = description.autonomous;
        self.unpack(movement);
        Ok(())
    }
}
