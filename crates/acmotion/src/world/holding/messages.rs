//! The messages that name a holder (B7, B10).

use interpreter::{Description, ObjectId, ParentUpdate, Receipt, Ruling, Update, is_newer};

use super::Grip;
use crate::{Call, Events, World};

/// The grip that a message asks for.
fn grip_in(update: &Update) -> Option<Grip> {
    match *update {
        Update::Parent(ParentUpdate {
            holder, location, ..
        }) => Some(Grip { holder, location }),
        Update::Create(ref description) | Update::Recreate(ref description) => {
            described_grip(description)
        }
        _ => None,
    }
}

fn described_grip(description: &Description) -> Option<Grip> {
    let (holder, location) = (description.parent?, description.location);
    Some(Grip { holder, location })
}

impl World {
    /// Settles a message that its holder is not ready for, ahead of every test of the held object.
    pub(in crate::world) fn gate_by_holder(
        &mut self,
        id: ObjectId,
        update: &Update,
        events: &mut Events,
    ) -> Option<Receipt> {
        let holder = grip_in(update).filter(|_| update.is_finite())?.holder;
        let instance = self.actor(holder).map(|actor| actor.sequences().instance);
        let ruling = match (instance, update) {
            (None, _) => Ruling::AwaitsHolder,
            (Some(own), Update::Parent(parent)) if is_newer(parent.holder_instance, own) => {
                Ruling::AwaitsHolder
            }
            // A held object that is not known has the message wait for it instead.
            (Some(own), Update::Parent(parent))
                if parent.holder_instance != own && self.slot(id).is_some() =>
            {
                Ruling::OldHolder
            }
            _ => return None,
        };
        if ruling == Ruling::AwaitsHolder {
            self.defer(holder, id, update, events);
        }
        Some(events.announce(id, ruling))
    }

    /// An actor leaves its cell when it is described as held. If attaching is going to fail it must
    /// not, so it is first given the number and the placement alone.
    pub(in crate::world) fn forestall_failed_grip(
        &mut self,
        slot: usize,
        description: &Description,
        events: &mut Events,
    ) -> bool {
        let (actor, numbers) = (&self.objects[slot].actor, description.sequences);
        let own = actor.sequences();
        let Some(grip) = described_grip(description).filter(|&grip| {
            numbers.instance == own.instance
                && is_newer(numbers.position, own.position)
                && self.obstacle(actor.id(), grip).is_some()
        }) else {
            return false;
        };
        let (sequence, placement) = (numbers.position, description.placement);
        let Grip { holder, location } = grip;
        let parent = Update::Parent(ParentUpdate {
            holder,
            holder_instance: 0,
            location,
            placement,
            sequence,
        });
        self.call(slot, Call::Receive(&parent), events);
        self.attach_as_told(slot, &parent, events);
        true
    }

    /// Attaches an object that has accepted a message about its holder.
    pub(in crate::world) fn attach_as_told(
        &mut self,
        slot: usize,
        update: &Update,
        events: &mut Events,
    ) {
        if let Some(grip) = grip_in(update) {
            self.attach(self.objects[slot].actor.id(), grip, events);
        }
    }

    /// Whether a holder has listed this object before it was created.
    pub(in crate::world) fn is_expected(&self, id: ObjectId) -> bool {
        self.holdings.expected.contains_key(&id)
    }

    /// Gives a new object its children and its holder (B10).
    pub(in crate::world) fn take_described_grips(
        &mut self,
        slot: usize,
        description: &Description,
        events: &mut Events,
    ) {
        let id = self.objects[slot].actor.id();
        if let Some(grip) = self.holdings.expected.remove(&id) {
            self.objects[slot].change_holding(|holding| holding.grip = Some(grip));
            self.settle_in_hand(slot, events);
        }
        for child in &description.children {
            let (holder, location) = (id, child.location);
            self.attach(child.id, Grip { holder, location }, events);
        }
        if let Some(grip) = described_grip(description) {
            self.attach(id, grip, events);
        }
    }
}
