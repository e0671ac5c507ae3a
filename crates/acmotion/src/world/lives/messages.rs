//! Routing a server's messages, and holding those that come early (I36, I43, I45, O1, O21).

use std::collections::VecDeque;

use interpreter::{
    Demands, Description, Event, Grounds, Input, ObjectId, Position, Receipt, Ruling, Spawn, Update,
};
use wire::DecodeError;

use crate::{Call, Events, World};

/// The messages kept for objects that do not exist. A login defers some tens.
pub(in crate::world) const MAX_DEFERRED: usize = 4096;

/// A message that has come early.
#[derive(Clone, Debug)]
pub(in crate::world) struct Deferred {
    /// The object whose creation it waits for: its own, or a holder (B7, B10).
    pub(in crate::world) awaits: ObjectId,
    pub(in crate::world) id: ObjectId,
    pub(in crate::world) update: Update,
}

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
        match update {
            Update::Player => return self.name_player(id, events),
            Update::PlayerTeleport { .. } | Update::LogOff => return Receipt::Applied,
            Update::Parent(_) | Update::Create(_) | Update::Recreate(_) => {
                if let Some(receipt) = self.gate_by_holder(id, update, events) {
                    return receipt;
                }
            }
            _ => {}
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
        let was_in_cell = self.objects[slot].actor.is_in_cell();
        let forestalled = matches!(update, Update::Create(description) if self.forestall_failed_grip(slot, description, events));
        let reply = self.call(slot, Call::Receive(update), events);
        match (reply.receipt, update) {
            (Receipt::Deferred, _) => self.defer(id, update, events),
            (Receipt::Replace, Update::Create(description) | Update::Recreate(description)) => {
                self.destroy(id, events);
                self.create(id, description, events)
            }
            (Receipt::Remove, _) => {
                self.destroy(id, events);
                Receipt::Applied
            }
            (Receipt::Applied, _) => {
                if was_in_cell && !self.objects[slot].actor.is_in_cell() {
                    self.objects[slot].leave_cell();
                }
                self.follow_up(slot, update, &reply.demands, events);
                Receipt::Applied
            }
            _ if forestalled => Receipt::Applied,
            (receipt, _) => receipt,
        }
    }

    /// Does what an actor cannot, about a message that it has accepted.
    fn follow_up(&mut self, slot: usize, update: &Update, demands: &Demands, events: &mut Events) {
        match update {
            Update::Create(description) if demands.dressed => {
                self.swap_parts(slot, &description.appearance.part_swaps)
            }
            Update::Appearance { appearance, .. } => self.swap_parts(slot, &appearance.part_swaps),
            _ => self.play_as_told(slot, update, events),
        }
        if demands.attached {
            self.attach_as_told(slot, update, events);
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
                    .retain(|early| early.id != id || early.update.instance() != awaited);
                self.offer_deferred(id, events);
                return Receipt::Applied;
            }
            _ => {
                self.defer(id, update, events);
                Ruling::TooEarly
            }
        };
        events.announce(id, ruling)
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
            return events.announce(id, Ruling::TooMany);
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
        if let Some(client) = self.players.get(&id) {
            client.equip(&mut spawn);
        }
        spawn.loses_table = description.table.is_none();
        // The position of an object that is held is ignored (B10).
        spawn.contact = spawn.contact.filter(|_| !self.is_expected(id));
        let position = spawn.contact.and(description.position).unwrap_or_default();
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
        self.dress(self.objects.len() - 1, Some(description), events);
        self.take_described_grips(self.objects.len() - 1, description, events);
        self.embody(self.objects.len() - 1, Some(description), events);
        self.announce_player(id);
        self.offer_deferred(id, events);
        Receipt::Applied
    }

    fn defer(&mut self, id: ObjectId, update: &Update, events: &mut Events) -> Receipt {
        self.defer_for(id, id, update, events)
    }

    /// Keeps a message about `id` until the object that it `awaits` is created.
    pub(in crate::world) fn defer_for(
        &mut self,
        awaits: ObjectId,
        id: ObjectId,
        update: &Update,
        events: &mut Events,
    ) -> Receipt {
        if self.deferred.len() == MAX_DEFERRED
            && let Some(oldest) = self.deferred.pop_front()
        {
            events.announce(oldest.id, Ruling::TooMany);
        }
        let update = update.clone();
        self.deferred.push_back(Deferred { awaits, id, update });
        Receipt::Deferred
    }

    /// Offers again the messages that await an object, in their order of arrival (I36).
    pub(in crate::world) fn offer_deferred(&mut self, id: ObjectId, events: &mut Events) {
        if self.deferred.iter().all(|early| early.awaits != id) {
            return;
        }
        let (mut own, others): (VecDeque<_>, _) = self
            .deferred
            .drain(..)
            .partition(|early| early.awaits == id);
        self.deferred = others;
        // One of them can create an object that others await, and so on, deeper than a stack goes.
        if let Some(rest) = &mut self.offering {
            own.append(rest);
            *rest = own;
            return;
        }
        self.offering = Some(own);
        while let Some(early) = self.offering.as_mut().and_then(VecDeque::pop_front) {
            self.receive(early.id, &early.update, events);
        }
        self.offering = None;
    }
}
