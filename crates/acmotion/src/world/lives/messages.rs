//! Routing a server's messages, and holding those that come early (I36, I43, I45, O1, O21).

use interpreter::{
    Description, Event, Grounds, Input, ObjectId, Position, Receipt, Ruling, Spawn, Update,
};
use motion_table::Vec3;
use wire::DecodeError;

use crate::world::scene::Surroundings;
use crate::{Call, Events, World};

/// The messages kept for objects that do not exist. A login defers some tens.
pub(in crate::world) const MAX_DEFERRED: usize = 4096;

impl World {
    /// Takes one whole message from the server. One that has nothing to do with motion gives
    /// `None`, and a malformed one changes nothing.
    pub fn receive_bytes(
        &mut self,
        message: &[u8],
        events: &mut Events,
    ) -> Result<Option<Receipt>, DecodeError> {
        let decoded = wire::decode_update(message, self.library.settings().numbering())?;
        Ok(decoded.map(|(id, update)| self.receive(id, &update, events)))
    }

    /// Takes a decoded message about an object. The receipt is never `Replace` or `Remove`: the
    /// world does those itself.
    pub fn receive(&mut self, id: ObjectId, update: &Update, events: &mut Events) -> Receipt {
        if let Update::Player = update {
            return self.name_player(id, events);
        }
        let Some(slot) = self.slot(id) else {
            return self.receive_for_unknown(id, update, events);
        };
        if let Update::Motion(motion) = update {
            return match self
                .call_with_movement(slot, Call::Receive(update), &motion.movement, events)
                .receipt
            {
                Receipt::Deferred => self.defer(id, update, events),
                receipt => receipt,
            };
        }
        self.refresh_distance(slot);
        let was_in_world = self.objects[slot].actor.contact().is_some();
        match (
            self.call(slot, Call::Receive(update), events).receipt,
            update,
        ) {
            (Receipt::Deferred, _) => self.defer(id, update, events),
            (Receipt::Replace, Update::Create(description) | Update::Recreate(description)) => {
                self.destroy(id, events);
                self.create(id, description, events)
            }
            (Receipt::Remove, _) => {
                self.destroy(id, events);
                Receipt::Applied
            }
            // O10: it was picked up, or taken out of the world.
            (Receipt::Applied, Update::Create(description))
                if self.objects[slot].actor.contact().is_none() =>
            {
                self.objects[slot].end_flight();
                self.set_holder(slot, description.parent);
                if was_in_world {
                    self.tell_watchers(id, Input::TargetLost(id), events);
                }
                Receipt::Applied
            }
            (receipt, _) => receipt,
        }
    }

    fn name_player(&mut self, id: ObjectId, events: &mut Events) -> Receipt {
        if let Some(former) = self.named_player.replace(id).filter(|&former| former != id) {
            let _ = self.apply(former, Input::SetLocal(false), events);
        }
        let _ = self.apply(id, Input::SetLocal(true), events);
        Receipt::Applied
    }

    fn receive_for_unknown(
        &mut self,
        id: ObjectId,
        update: &Update,
        events: &mut Events,
    ) -> Receipt {
        let awaited = self
            .waiting
            .get(&id)
            .map(|waiting| waiting.sequences.instance);
        let ruling = match update {
            _ if !update.is_finite() => Ruling::MessageNotFinite,
            Update::Create(description) if awaited.is_none() => {
                return self.create(id, description, events);
            }
            Update::Recreate(description) => return self.create(id, description, events),
            Update::Delete { .. } if self.players.contains_key(&id) => Ruling::PlayerIsKept,
            Update::Delete { instance } if awaited == Some(*instance) => {
                self.destroy(id, events);
                // Its own messages go with it, or a second create message would bring it back.
                self.deferred
                    .retain(|(owner, early)| *owner != id || early.instance() != awaited);
                self.offer_deferred(id, events);
                return Receipt::Applied;
            }
            _ => {
                self.defer(id, update, events);
                Ruling::TooEarly
            }
        };
        announce(id, ruling, events)
    }

    /// Makes the object that a message describes (I43), or has it wait for its records.
    pub(super) fn create(
        &mut self,
        id: ObjectId,
        description: &Description,
        events: &mut Events,
    ) -> Receipt {
        self.waiting.remove(&id);
        if self.objects.len() + self.waiting.len() >= self.settings.max_objects {
            return announce(id, Ruling::TooMany, events);
        }
        let Ok(body) = self
            .library
            .described_body(description.table, description.setup)
        else {
            for record in self.library.missing(description.table, description.setup) {
                let decision = Ruling::AwaitsRecord.because(Grounds::Record(record));
                events.push_decided(id, Event::NeedsRecord { id: record }, decision);
            }
            self.waiting.insert(id, Box::new(description.clone()));
            return Receipt::Deferred;
        };
        let mut spawn = Spawn::described(description).with_id(id);
        if let Some(&abilities) = self.players.get(&id) {
            (spawn.local, spawn.abilities) = (true, abilities);
        }
        let position = description.position.unwrap_or_default();
        let rotation = position.rotation.normalized().unwrap_or_default();
        self.insert(
            body,
            spawn,
            Position {
                rotation,
                ..position
            },
            events,
        );
        self.set_holder(self.objects.len() - 1, description.parent);
        if let Some(object) = self.objects.last_mut() {
            object.throw(
                description.velocity,
                false,
                &Surroundings::alone(self.now, &self.settings),
            );
            // I43: a host with its own physics has no other way to learn of these.
            let Description { velocity, spin, .. } = *description;
            if !self.settings.flat_ground && [velocity, spin] != [Vec3::ZERO; 2] {
                object.asleep = false;
                events.push(
                    id,
                    Event::SetVelocity {
                        velocity,
                        spin: Some(spin),
                    },
                );
            }
        }
        self.offer_deferred(id, events);
        Receipt::Applied
    }

    fn defer(&mut self, id: ObjectId, update: &Update, events: &mut Events) -> Receipt {
        if self.deferred.len() == MAX_DEFERRED
            && let Some((oldest, _)) = self.deferred.pop_front()
        {
            announce(oldest, Ruling::TooMany, events);
        }
        self.deferred.push_back((id, update.clone()));
        Receipt::Deferred
    }

    /// Offers an object's deferred messages again, in their order of arrival (I36).
    pub(in crate::world) fn offer_deferred(&mut self, id: ObjectId, events: &mut Events) {
        if self.deferred.iter().all(|(owner, _)| *owner != id) {
            return;
        }
        let (own, others): (Vec<_>, Vec<_>) =
            self.deferred.drain(..).partition(|(owner, _)| *owner == id);
        self.deferred.extend(others);
        for (_, update) in own {
            self.receive(id, &update, events);
        }
    }
}

/// Says what the world itself has done with a message.
fn announce(id: ObjectId, ruling: Ruling, events: &mut Events) -> Receipt {
    events.push_decided(id, Event::Packet(ruling.receipt()), ruling.into());
    ruling.receipt()
}
