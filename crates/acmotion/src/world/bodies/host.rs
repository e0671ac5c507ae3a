//! What a host may read of a body, and do to it.

use interpreter::{Contact, Input, MotionError, ObjectId, Position};
use motion_table::Vec3;
use physics::{Footing, Plane};

use super::leash::Leash;
use super::placing::Placing;
use super::state_of;
use crate::world::checked;
use crate::{Call, Events, Reply, World};

impl World {
    /// Puts an object somewhere, and does nothing to its motion. It takes the outdoor cell that it
    /// lies in, and meets the terrain as the next step begins; above that, it stands until it moves.
    /// For a teleport, also apply [`Input::Teleport`].
    pub fn place(&mut self, id: ObjectId, position: Position) -> Result<(), MotionError> {
        self.put(self.known(id)?, checked(position)?, Placing::Perched);
        Ok(())
    }

    /// The same, for a position that the object's own client has reported, as in a recording. It is
    /// believed even above the terrain, and arms the leash as the server's echo would (D11).
    pub fn place_as_reported(
        &mut self,
        id: ObjectId,
        position: Position,
    ) -> Result<(), MotionError> {
        let slot = self.known(id)?;
        self.put(slot, checked(position)?, Placing::Supported);
        if self.settings.flat_ground {
            self.objects[slot].mobile().leash = Some(Leash::armed(position.location(), 0.0));
        }
        Ok(())
    }

    /// Has an object in flight land at `height`, where a recording shows that it will, and not at the
    /// height that it left (D10). It does nothing before its first step in the air, over a map, or for a
    /// height that is not lower.
    pub fn expect_ground_below(&mut self, id: ObjectId, height: f32) {
        if let Some(slot) = self.slot(id).filter(|_| height.is_finite())
            && let Some(mobile) = &mut self.objects[slot].mobile
        {
            mobile.body.lower_ground(height);
        }
    }

    /// Where an object is, in metres from the landblock in which it, or its holder, was last placed.
    /// Unlike [`position`](Self::position), this does not jump by 192 m at a landblock's edge.
    pub fn position_since_placing(&self, id: ObjectId) -> Option<Position> {
        let object = &self.objects[self.slot(id)?];
        let (position, block) = (object.position, object.placed_in);
        let cell = u32::from_be_bytes([block.x(), block.y(), 0, 1]);
        let is_there = position.cell >> 16 == cell >> 16 || position.cell == 0;
        Some(if is_there {
            position
        } else {
            position.seen_from(cell)
        })
    }

    /// The velocity of an object's body, in m/s and world axes. Root motion is no part of it (B22).
    pub fn velocity(&self, id: ObjectId) -> Option<Vec3> {
        Some(self.objects[self.slot(id)?].body().velocity())
    }

    /// The spin of an object's body, in radians a second about the world's axes.
    pub fn spin(&self, id: ObjectId) -> Option<Vec3> {
        Some(self.objects[self.slot(id)?].body().spin())
    }

    /// The plane of the ground that an object touches, in its landblock's coordinates; `None` in the air.
    pub fn contact_plane(&self, id: ObjectId) -> Option<Plane> {
        let object = &self.objects[self.slot(id)?];
        (object.actor.contact()? != Contact::Air).then(|| object.contact_plane())
    }

    /// Gives an object's body a velocity and a spin, as a server's VectorUpdate does (O18).
    pub fn throw(&mut self, id: ObjectId, velocity: Vec3, spin: Vec3) -> Result<(), MotionError> {
        let slot = self.known(id)?;
        if !velocity.is_finite() || !spin.is_finite() {
            return Err(MotionError::InvalidNumber);
        }
        let object = &mut self.objects[slot];
        object.mobile().body.set_velocity(velocity);
        object.mobile().body.set_spin(spin);
        object.asleep = false;
        self.roster.list(slot);
        Ok(())
    }

    fn put(&mut self, slot: usize, position: Position, placing: Placing) {
        self.refresh_distance(slot);
        self.roster.list(slot);
        let object = &mut self.objects[slot];
        object.put_at(position);
        if self.settings.flat_ground {
            object.enter_own_cell();
            // One in flight carries on, and meets the ground by itself.
            if !self.map.is_bare() && object.body().footing() == Footing::Ground {
                (object.mobile().placing, object.asleep) = (Some(placing), false);
            }
        }
        // What it holds is in its cell already, so there is nothing to report.
        self.lead_held(self.outermost(slot), &mut Events::new());
    }

    /// Gives an actor a host's input, and has its body believe what that says of its footing.
    pub(in crate::world) fn apply_to_body(
        &mut self,
        slot: usize,
        input: Input,
        events: &mut Events,
    ) -> Reply {
        let is_news = matches!(
            input,
            Input::Contact(_) | Input::EnterWorld(_) | Input::Teleport
        );
        if !is_news || !self.settings.flat_ground {
            return self.call(slot, Call::Apply(input), events);
        }
        let object = &self.objects[slot];
        let flies = object.body().is_in_flight(object.position.origin.z)
            && !matches!(input, Input::EnterWorld(_));
        let reply = self.call(slot, Call::Apply(input), events);
        // The height that the flight would end at belongs to the old place.
        if flies && input == Input::Teleport {
            self.objects[slot].mobile().body.set_velocity(Vec3::ZERO);
            return self.apply_to_body(slot, Input::Contact(Contact::Ground), events);
        }
        let object = &mut self.objects[slot];
        let (state, body) = (state_of(&object.actor), object.body());
        match object.actor.contact() {
            Some(Contact::Ground) if body.footing() != Footing::Ground => {
                object.mobile().body.land(state);
                if !self.map.is_bare() {
                    object.mobile().placing = Some(Placing::Supported);
                }
            }
            Some(Contact::Slope | Contact::Air) if !flies && input != Input::Teleport => {
                let mobile = object.mobile();
                mobile.placing = None;
                if body.is_over_level() {
                    // It has gone over an edge, so only the host knows where it will land.
                    mobile.body.hang();
                } else {
                    mobile.body.set_footing(Footing::Air, state);
                }
            }
            Some(_) | None => {}
        }
        reply
    }
}
