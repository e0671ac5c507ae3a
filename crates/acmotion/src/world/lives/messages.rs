//! Routing a server's messages (I36, I43, I45, O1, O21).

use interpreter::{Demands, Description, ObjectId, Position, Receipt, Ruling, Spawn, Update};
use wire::DecodeError;

use super::Presence;
use crate::{Call, Events, LoadError, World};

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
        let id = match update {
            Update::Player => return self.name_player(id, events),
            Update::LogOff => {
                self.reset(events);
                return Receipt::Applied;
            }
            Update::PlayerTeleport { .. } => self.player().unwrap_or_default(),
            _ => id,
        };
        if !self.lives.backlogs.is_empty()
            && let Some(receipt) = self.hold_back(id, update, events)
        {
            return receipt;
        }
        match *update {
            Update::PlayerTeleport { sequence } => {
                return self.enter_portal_space(sequence, events);
            }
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
            let (_, receipt) =
                self.call_with_movement(slot, Call::Receive(update), &motion.movement, events);
            return match receipt {
                Receipt::Deferred => self.defer(id, id, update, events),
                receipt => receipt,
            };
        }
        self.refresh_distance(slot);
        let object = &self.objects[slot];
        let had_cell = object.actor.is_in_cell() || object.presence == Presence::OutOfSight;
        let forestalled = matches!(update, Update::Create(description) if self.forestall_failed_grip(slot, description, events));
        let numbers = self.objects[slot].actor.sequences();
        let reply = self.call(slot, Call::Receive(update), events);
        let demands = &reply.demands;
        let receipt = match (reply.receipt, update) {
            (Receipt::Deferred, _) => self.defer(id, id, update, events),
            (Receipt::Replace, Update::Create(description) | Update::Recreate(description)) => {
                self.destroy(id, events);
                return self.create(id, description, events);
            }
            (Receipt::Remove, _) => {
                self.destroy(id, events);
                return Receipt::Applied;
            }
            (Receipt::Applied, _) => {
                if had_cell && demands.released && !self.objects[slot].actor.is_in_cell() {
                    self.objects[slot].leave_cell();
                    self.note_taken_out(slot);
                }
                self.follow_up(slot, update, demands, events);
                Receipt::Applied
            }
            _ if forestalled => Receipt::Applied,
            (receipt, _) => receipt,
        };
        // A message whose movement is dropped may still have had its position taken (O2).
        if demands.released || demands.place.is_some() {
            self.review_placed(slot, events);
        }
        if matches!(update, Update::Create(_)) && update.instance() == Some(numbers.instance) {
            self.note_described_again(slot);
        }
        self.arrive_if_told(slot, update, numbers.state, demands, events);
        receipt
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

    fn receive_for_unknown(
        &mut self,
        id: ObjectId,
        update: &Update,
        events: &mut Events,
    ) -> Receipt {
        let ruling = match update {
            _ if !update.is_finite() => Ruling::MessageNotFinite,
            Update::Create(description) | Update::Recreate(description) => {
                return self.create(id, description, events);
            }
            Update::Delete { .. } if self.players.contains_key(&id) => Ruling::PlayerIsKept,
            _ => {
                self.defer(id, id, update, events);
                Ruling::TooEarly
            }
        };
        events.announce(id, ruling)
    }

    /// Whether messages may create no more objects.
    pub(super) fn is_full(&self) -> bool {
        self.objects.len() + self.lives.backlogs.len() >= self.settings.max_objects
    }

    /// Makes the object that a message describes (I43), or has it wait for its records.
    pub(super) fn create(
        &mut self,
        id: ObjectId,
        description: &Description,
        events: &mut Events,
    ) -> Receipt {
        if self.is_full() {
            return events.announce(id, Ruling::TooMany);
        }
        self.cancel_timers(id);
        let body = match (self.library).described_body(description.table, description.setup) {
            Ok(body) => body,
            Err(LoadError::Missing(ids)) => {
                return self.await_records(id, description, &ids, events);
            }
            Err(_) => return self.await_records(id, description, &[], events),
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
        let slot = self.objects.len() - 1;
        self.objects[slot].presence = Presence::Described;
        self.dress(slot, Some(description), events);
        self.embody(slot, Some(description), events);
        self.take_described_grips(slot, description, events);
        self.announce_player(id);
        self.review_placed(slot, events);
        self.note_player_created(id);
        self.offer_deferred(id, events);
        Receipt::Applied
    }
}
