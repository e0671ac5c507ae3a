//! Who holds what (B1-B11).

mod following;
mod messages;
mod stored;

use std::collections::{BTreeMap, BTreeSet};

use interpreter::{Grounds, Input, ObjectId, PhysicsState, Ruling};

pub(super) use self::stored::{FormerHolder, StoredHoldings};
use super::object::Object;
use crate::{Events, World};

/// The objects that one can hold. A human has nine holding locations.
const MAX_HELD: usize = 64;

/// What holds an object, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grip {
    pub(super) holder: ObjectId,
    /// A key of the holder's setup.
    pub(super) location: u32,
}

/// The part of an object that holds or is held.
#[derive(Clone, Debug, Default)]
pub(super) struct Holding {
    grip: Option<Grip>,
    /// In the order that it took them. Some may be [`expected`](Holdings::expected).
    held: Vec<ObjectId>,
}

/// A world's part.
#[derive(Clone, Debug, Default)]
pub(super) struct Holdings {
    /// Every object that holds another.
    holders: BTreeSet<ObjectId>,
    /// Objects that are held although they do not exist yet (B10).
    expected: BTreeMap<ObjectId, Grip>,
    /// Room for the slots of those whose held objects have yet to follow.
    unvisited: Vec<usize>,
}

impl Object {
    #[inline]
    pub(super) fn grip(&self) -> Option<Grip> {
        self.holding.as_ref()?.grip
    }

    #[inline]
    pub(super) fn held(&self) -> &[ObjectId] {
        self.holding.as_ref().map_or(&[], |holding| &holding.held)
    }

    fn change_holding(&mut self, change: impl FnOnce(&mut Holding)) {
        change(self.holding.get_or_insert_default());
        (self.holding).take_if(|holding| holding.grip.is_none() && holding.held.is_empty());
    }
}

impl World {
    /// The object that holds this one.
    pub fn holder(&self, id: ObjectId) -> Option<ObjectId> {
        Some(self.objects[self.slot(id)?].grip()?.holder)
    }

    /// The holding location of its holder's setup at which an object hangs: 1 is the right hand.
    pub fn holding_location(&self, id: ObjectId) -> Option<u32> {
        Some(self.objects[self.slot(id)?].grip()?.location)
    }

    /// The objects that this one holds, in the order that it took them.
    pub fn held_by(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        let held = self.slot(id).map(|slot| self.objects[slot].held());
        (held.unwrap_or_default().iter().copied()).filter(|&id| self.slot(id).is_some())
    }

    /// The slots of the objects that hold others and are not held themselves.
    pub(super) fn outermost_holders(&self) -> impl Iterator<Item = usize> {
        let slots = self.holdings.holders.iter().filter_map(|&id| self.slot(id));
        slots.filter(|&slot| self.objects[slot].grip().is_none())
    }

    /// The slot of the object at the top of this one's holders, which may be its own.
    pub(super) fn outermost(&self, slot: usize) -> usize {
        self.and_holders(slot).last().unwrap_or(slot)
    }

    fn and_holders(&self, slot: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(slot), |&slot| {
            self.slot(self.objects[slot].grip()?.holder)
        })
    }

    /// Why `id` cannot hang there, if it cannot (B5).
    fn obstacle(&self, id: ObjectId, grip: Grip) -> Option<Ruling> {
        let Some(slot) = self.slot(grip.holder) else {
            return Some(Ruling::NoSuchLocation);
        };
        let holder = &self.objects[slot];
        let setup = holder.actor.setup();
        let is_full = holder.held().len() >= MAX_HELD && !holder.held().contains(&id);
        let is_one_too_many =
            self.slot(id).is_none() && self.holdings.expected.len() >= self.settings.max_objects;
        let closes_loop = || {
            self.and_holders(slot)
                .any(|slot| self.objects[slot].actor.id() == id)
        };
        if setup.is_none_or(|setup| setup.holding_location(grip.location).is_none()) {
            Some(Ruling::NoSuchLocation)
        } else if id == grip.holder || (self.holdings.holders.contains(&id) && closes_loop()) {
            Some(Ruling::HoldsItself)
        } else {
            (is_full || is_one_too_many).then_some(Ruling::HandsFull)
        }
    }

    /// Hangs an object, which need not exist yet, from its holder. If that fails, nothing changes (B5).
    fn attach(&mut self, id: ObjectId, grip: Grip, events: &mut Events) {
        if let Some(ruling) = self.obstacle(id, grip) {
            return events.explain(id, ruling.because(Grounds::Location(grip.location)));
        }
        self.release(id, events);
        self.link(id, grip);
        self.note_attached(id);
        if let Some(slot) = self.slot(id) {
            self.take_out(slot, events);
            self.settle_in_hand(slot, events);
        }
    }

    /// Enters a grip in the books, for an object that has none.
    fn link(&mut self, id: ObjectId, grip: Grip) {
        if let Some(holder) = self.slot(grip.holder) {
            self.objects[holder].change_holding(|holding| holding.held.push(id));
            self.holdings.holders.insert(grip.holder);
        }
        match self.slot(id) {
            Some(slot) => self.objects[slot].change_holding(|holding| holding.grip = Some(grip)),
            None => drop(self.holdings.expected.insert(id, grip)),
        }
    }

    /// The last two steps of attaching.
    fn settle_in_hand(&mut self, slot: usize, events: &mut Events) {
        self.objects[slot].look_changed = true;
        let grip = self.objects[slot].grip();
        if let Some(holder) = grip.and_then(|grip| self.slot(grip.holder)) {
            self.lead_held(holder, events);
            if self.objects[holder]
                .actor
                .physics()
                .contains(PhysicsState::HIDDEN)
            {
                self.set_no_draw(slot, true, events);
            }
        }
    }

    /// Has whatever holds an object let go of it (B4). Its actor is not told: it has left the hand
    /// by itself, or is about to be taken out.
    pub(super) fn release(&mut self, id: ObjectId, events: &mut Events) {
        let (slot, mut grip) = (self.slot(id), self.holdings.expected.remove(&id));
        if grip.is_some() {
            // Retail would go on asking for a listed child that never comes.
            self.renew_placeholder(id);
        }
        if let Some(slot) = slot.filter(|&slot| self.objects[slot].grip().is_some()) {
            self.objects[slot].change_holding(|holding| grip = holding.grip.take());
            self.objects[slot].look_changed = true;
        }
        let Some(holder) = grip.and_then(|grip| self.slot(grip.holder)) else {
            return;
        };
        let holder = &mut self.objects[holder];
        holder.change_holding(|holding| holding.held.retain(|&other| other != id));
        if holder.held().is_empty() {
            self.holdings.holders.remove(&holder.actor.id());
        }
        if let Some(slot) = slot.filter(|_| holder.actor.physics().contains(PhysicsState::HIDDEN)) {
            self.set_no_draw(slot, false, events);
        }
    }

    /// Takes an object out of its cell, with all that it holds. No watcher is told (B3).
    pub(super) fn take_out(&mut self, slot: usize, events: &mut Events) {
        self.tell_quietly(slot, Input::TakeOut, events);
        self.objects[slot].leave_cell();
        self.lead_held(slot, events);
    }

    /// Undoes all the holding of an object that is about to go. What it held stays known, but in no
    /// cell (B11).
    pub(super) fn let_go(&mut self, id: ObjectId, events: &mut Events) {
        self.release(id, events);
        let Some(slot) = self.slot(id) else { return };
        while let Some(&held) = self.objects[slot].held().first() {
            self.release(held, events);
            if let Some(held) = self.slot(held) {
                self.take_out(held, events);
            }
        }
    }
}
