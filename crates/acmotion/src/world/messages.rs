//! Routing a server's messages, and holding those that come early (I36, I43, I45, O1, O21).

use dat::{Dat, Storage};
use interpreter::{
    Description, DropReason, Event, Input, ObjectId, Position, Receipt, Spawn, Update,
};
use motion_table::Vec3;
use wire::DecodeError;

use super::World;
use super::scene::{Surroundings, View};
use crate::{Actor, Events, LoadError};

/// The messages kept for objects that do not exist. A login defers some tens.
pub(super) const MAX_DEFERRED: usize = 4096;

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
            let receive = |actor: &mut Actor, view: &View, events: &mut Events| {
                actor.receive(update, view, events)
            };
            return match self.drive_movement(slot, &motion.movement, events, receive) {
                Receipt::Deferred => self.defer(id, update, events),
                receipt => receipt,
            };
        }
        self.refresh_distance(slot);
        let was_in_world = self.objects[slot].actor.contact().is_some();
        match (
            self.drive(slot, events, |actor, view, events| {
                actor.receive(update, view, events)
            }),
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

    /// The records that objects are waiting for, in ascending order.
    pub fn needed_records(&self) -> Vec<u32> {
        let needs = |waiting: &Description| self.library.missing(waiting.table, waiting.setup);
        let mut ids: Vec<u32> = self
            .waiting
            .values()
            .flat_map(|waiting| needs(waiting))
            .collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Creates the objects whose records have arrived, each in the state that its deferred
    /// messages bring it to. The others name what they still need.
    pub fn create_waiting(&mut self, events: &mut Events) {
        self.library_changed = false;
        for (id, description) in std::mem::take(&mut self.waiting) {
            self.create(id, &description, events);
        }
        let waiting = self.waiting.values();
        self.library
            .limit_unavailable(waiting.map(|object| (object.table, object.setup)));
    }

    /// Reads from a file whatever objects are waiting for, and creates them. They do without the
    /// records that the file lacks, as in retail (P8); those ids are returned. They do without
    /// damaged ones too, and the first of those is returned as an error once all are created.
    pub fn load_waiting<B: Storage>(
        &mut self,
        dat: &Dat<B>,
        events: &mut Events,
    ) -> Result<Vec<u32>, LoadError> {
        let (mut absent, mut damage) = (Vec::new(), None);
        while !self.waiting.is_empty() {
            let needed = self.needed_records();
            if needed.is_empty() {
                self.create_waiting(events);
            }
            for id in needed {
                match self.library.read(dat, id) {
                    Ok(true) => continue,
                    Ok(false) => absent.push(id),
                    // The objects wait on, for the host to open the file again.
                    Err(LoadError::Dat(error)) if error.is_unreadable() => return Err(error.into()),
                    Err(error) => damage = damage.or(Some(error)),
                }
                self.library.mark_unavailable(id);
            }
        }
        damage.map_or(Ok(absent), Err)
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
        let receipt = match update {
            _ if !update.is_finite() => Receipt::Dropped(DropReason::NotFinite),
            Update::Create(description) if awaited.is_none() => {
                return self.create(id, description, events);
            }
            Update::Recreate(description) => return self.create(id, description, events),
            Update::Delete { .. } if self.players.contains_key(&id) => {
                Receipt::Dropped(DropReason::LocalPlayer)
            }
            Update::Delete { instance } if awaited == Some(*instance) => {
                self.destroy(id, events);
                // Its own messages go with it, or a second create message would bring it back.
                self.deferred
                    .retain(|(owner, early)| *owner != id || early.instance() != awaited);
                self.offer_deferred(id, events);
                return Receipt::Applied;
            }
            _ => self.defer(id, update, events),
        };
        events.push(id, Event::Packet(receipt));
        receipt
    }

    /// I43, or waits for the records.
    fn create(&mut self, id: ObjectId, description: &Description, events: &mut Events) -> Receipt {
        self.waiting.remove(&id);
        if self.objects.len() + self.waiting.len() >= self.settings.max_objects {
            return overflow(id, events);
        }
        let Ok(body) = self
            .library
            .described_body(description.table, description.setup)
        else {
            for record in self.library.missing(description.table, description.setup) {
                events.push(id, Event::NeedsRecord { id: record });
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
            overflow(oldest, events);
        }
        self.deferred.push_back((id, update.clone()));
        Receipt::Deferred
    }

    /// Offers an object's deferred messages again, in their order of arrival (I36).
    pub(super) fn offer_deferred(&mut self, id: ObjectId, events: &mut Events) {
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

fn overflow(id: ObjectId, events: &mut Events) -> Receipt {
    let receipt = Receipt::Dropped(DropReason::Overflow);
    events.push(id, Event::Packet(receipt));
    receipt
}
