//! Putting a body somewhere, and finding the ground there (O3, B40, D10, D11).

use interpreter::{Contact, Demands, Description, Event, Position};
use motion_table::{LandblockId, Vec3};
use physics::{Body, Footing, Halt, Settling, State, Sweep, is_in_its_cell, normalized};
use serde::{Deserialize, Serialize};

use super::{Mobile, shape_of, state_of};
use crate::world::map::Obstacles;
use crate::world::object::Object;
use crate::world::scene::Surroundings;
use crate::{Actor, Events, World};

/// What becomes of a body that is put above the terrain (D11).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Placing {
    /// It stands on a floor that the terrain does not show.
    Supported,
    /// The same, until it moves.
    Perched,
    /// It falls.
    Loose,
    /// It falls from rest (O6).
    Dropped,
}

impl Placing {
    pub(super) fn asked(demands: &Demands, is_local: bool) -> Self {
        match demands.anchor {
            _ if is_local && demands.teleported => Self::Dropped,
            // No later position would ever bring the local player down.
            _ if is_local => Self::Perched,
            Some(anchor) if !anchor.contact => Self::Loose,
            Some(_) | None => Self::Supported,
        }
    }
}

/// A placing that has met the ground, or has failed to.
pub(super) struct Placed {
    placing: Placing,
    settling: Option<Settling>,
}

/// Has a position take the server's cell, or outdoors the one that it lies in.
pub(super) fn take_cell(position: &mut Position, cell: u32) {
    if position.cell != cell {
        let there = position.seen_from(cell);
        *position = normalized(there).unwrap_or(there);
    }
}

impl Mobile {
    /// Carries out the placing that is due, unless its landblock is on its way.
    #[inline(never)]
    pub(super) fn place(
        &mut self,
        position: &mut Position,
        actor: &Actor,
        obstacles: &Obstacles,
    ) -> Option<Placed> {
        let placing = self.placing.take().filter(|_| actor.contact().is_some())?;
        let (shape, state, mut body) = (shape_of(actor), state_of(actor), self.body);
        // One that is still sliding from its last landing is at rest as far as the server knows.
        let rests = body.velocity() == Vec3::ZERO
            || body.footing() == Footing::Ground && body.velocity().z <= 0.0;
        let stands = rests && matches!(placing, Placing::Supported | Placing::Perched);
        body.set_raised(stands && obstacles.is_raised(position, &shape));
        let settling = match body.place(position, &shape, state, obstacles) {
            Ok(settling) => Some(settling),
            Err(Halt::Waiting(_)) => {
                // The cell says which landblock to ask for.
                *position = normalized(*position).unwrap_or(*position);
                self.placing = Some(placing);
                return None;
            }
            // In the sea or off the map, it stands where it was told to.
            Err(Halt::Failed | Halt::Still) => {
                body.land(state);
                None
            }
        };
        (self.body, self.perched) = (body, placing == Placing::Perched && body.is_raised());
        Some(Placed { placing, settling })
    }
}

impl Object {
    /// Puts it at `position`, from whose landblock its travels are now counted.
    pub(in crate::world) fn put_at(&mut self, position: Position) {
        (self.position, self.placed_in) = (position, LandblockId::of_cell(position.cell));
        self.break_stride();
    }

    /// Says whether its default script is to play.
    pub(super) fn settle_placed(
        &mut self,
        placed: Placed,
        around: &Surroundings,
        events: &mut Events,
    ) -> bool {
        if placed.settling.is_none() {
            self.take_contact(Contact::Ground, around, events);
        }
        let plays_script = placed
            .settling
            .is_some_and(|settling| self.settle(settling, around, events));
        if placed.placing == Placing::Dropped {
            self.mobile().body.set_velocity(Vec3::ZERO);
        }
        plays_script
    }

    pub(super) fn enter_own_cell(&mut self) {
        if !is_in_its_cell(&self.position) {
            self.position = normalized(self.position).unwrap_or(self.position);
        }
    }

    /// Whether it stands on level ground only for want of a map (D10).
    pub(in crate::world) fn has_known_no_ground(&self) -> bool {
        self.mobile.as_ref().is_none_or(|mobile| {
            mobile.body.is_over_level()
                && !mobile.body.is_raised()
                && !self.position.location().is_indoors()
        })
    }

    /// Has it seek the ground again, which has changed. One in flight will meet it by itself.
    pub(in crate::world) fn doubt_ground(&mut self) {
        if self.actor.contact() == Some(Contact::Ground) {
            let is_local = self.actor.is_local();
            let placing = if is_local {
                Placing::Perched
            } else {
                Placing::Supported
            };
            self.mobile().placing.get_or_insert(placing);
            self.asleep = false;
        }
    }
}

impl World {
    /// Gives a new object its body, with the motion that its create message describes (B22).
    pub(in crate::world) fn embody(
        &mut self,
        slot: usize,
        description: Option<&Description>,
        events: &mut Events,
    ) {
        let object = &mut self.objects[slot];
        if !self.settings.flat_ground {
            // A host with its own physics has no other way to learn of these (I43).
            if let Some(&Description { velocity, spin, .. }) = description
                && [velocity, spin] != [Vec3::ZERO; 2]
            {
                let spin = Some(spin);
                events.push(object.actor.id(), Event::SetVelocity { velocity, spin });
                object.asleep = false;
            }
            return;
        }
        let (state, contact) = (state_of(&object.actor), object.actor.contact());
        let by_server = description.is_some() && !object.actor.is_local();
        let Mobile { body, placing, .. } = object.mobile();
        if state.contains(State::MISSILE) {
            *body = Body::NEW;
        }
        if let Some(description) = description {
            body.set_friction(description.friction.unwrap_or(body.friction()));
            body.set_elasticity(description.elasticity.unwrap_or(body.elasticity()));
            body.set_velocity(description.velocity);
            body.set_spin(description.spin);
        }
        *placing = match contact {
            Some(Contact::Ground) if by_server && body.velocity() == Vec3::ZERO => {
                Some(Placing::Supported)
            }
            Some(Contact::Ground) if body.velocity() == Vec3::ZERO => Some(Placing::Perched),
            Some(Contact::Ground) => Some(Placing::Loose),
            // Without a map, only the host knows where it will land.
            Some(Contact::Slope | Contact::Air) => (!self.map.is_bare()).then_some(Placing::Loose),
            None => None,
        };
        object.enter_own_cell();
        self.finish_placing(slot, events);

        let object = &mut self.objects[slot];
        let is_plain = |mobile: &mut Box<Mobile>| {
            let (body, usual) = (mobile.body, Body::STANDING);
            let is_usual =
                (body.friction(), body.elasticity()) == (usual.friction(), usual.elasticity());
            let is_packed = contact.is_none() && [body.velocity(), body.spin()] == [Vec3::ZERO; 2];
            is_usual && (is_packed || self.map.is_bare() && body.only_walks(state))
        };
        object.mobile.take_if(is_plain);
        object.sleep_if_settled();
    }

    /// Follows up a call on an actor.
    pub(in crate::world) fn follow_up_body(
        &mut self,
        slot: usize,
        demands: &Demands,
        events: &mut Events,
    ) {
        if !self.settings.flat_ground {
            return;
        }
        let object = &mut self.objects[slot];
        // It was so near to the server's position that there is no glide to bring it there (O12).
        if let Some(anchor) = demands.anchor
            && !object.actor.is_local()
            && !object.actor.is_gliding()
        {
            take_cell(&mut object.position, anchor.location.cell);
            if demands.place.is_none() && !self.map.is_bare() {
                object.doubt_ground();
            }
        }
        if !Body::STANDING.only_walks(state_of(&object.actor)) {
            object.mobile();
        }
        self.finish_placing(slot, events);
    }

    /// Lets go of an object that was held. Without a map, the ground passes through it there (D10).
    pub(in crate::world) fn drop_body(&mut self, slot: usize) {
        let object = &mut self.objects[slot];
        if self.settings.flat_ground && object.actor.contact() == Some(Contact::Air) {
            object.mobile().placing.get_or_insert(Placing::Loose);
        }
    }

    /// Carries out an object's placing, if one is due and its ground is at hand, and says whether it did.
    #[inline]
    pub(in crate::world) fn finish_placing(&mut self, slot: usize, events: &mut Events) -> bool {
        let mobile = self.objects[slot].mobile.as_ref();
        if mobile.is_none_or(|mobile| mobile.placing.is_none()) || !self.settings.flat_ground {
            return false;
        }
        let Some(placed) = self.with_body(slot, Mobile::place) else {
            return false;
        };
        if self.with_object(slot, |object, around| {
            object.settle_placed(placed, around, events)
        }) {
            self.play_default_script(slot, events);
        }
        true
    }
}
