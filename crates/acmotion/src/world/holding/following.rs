//! Held objects go where their holders' parts go (B6).

use interpreter::{Input, Position};
use motion_table::{PartLocation, Transform};
use sequencer::{Pose, Sampling};

use crate::world::object::Object;
use crate::{Actor, Events, World};

impl Actor {
    /// Where something hangs that is held at a location of the actor's setup, in the actor's own
    /// axes, when it has this pose. The actor's scale moves the part, but not the offset from it.
    pub fn holding_frame(&self, location: u32, pose: &Pose) -> Option<Transform> {
        let setup = self.setup()?;
        let &PartLocation { part, offset, .. } = setup.holding_location(location)?;
        let part = usize::try_from(part)
            .ok()
            .filter(|&part| part < setup.parts.len());
        // A part that no animation poses stays in its placement, as all do in a library without poses.
        let placed = |part| {
            let placement = setup.placement(self.placement())?;
            Pose::still(&placement.parts)
                .scaled(self.scale(), &[])
                .part(part)
        };
        let frame = part.and_then(|part| pose.part(part).or_else(|| placed(part)));
        Some(frame.map_or(offset, |frame| frame.then(offset)))
    }
}

impl Object {
    /// Where it has something that it holds; `None` if it is in no cell itself.
    fn hand(&self, location: u32) -> Option<Position> {
        let actor = self.actor.is_in_cell().then_some(&self.actor)?;
        // A holder that has been given another model may have lost the location.
        let frame = actor.holding_frame(location, &actor.pose(Sampling::WholeFrames));
        Some(self.position.moved(frame.unwrap_or(Transform::IDENTITY)))
    }
}

impl World {
    /// Brings along all that an object holds, and all that those hold, into its cell or out of any.
    pub(in crate::world) fn lead_held(&mut self, mut holder: usize, events: &mut Events) {
        loop {
            for at in 0..self.objects[holder].held().len() {
                if let Some(slot) = self.slot(self.objects[holder].held()[at]) {
                    self.follow(slot, holder, events);
                }
            }
            match self.holdings.unvisited.pop() {
                Some(next) => holder = next,
                None => return,
            }
        }
    }

    fn follow(&mut self, slot: usize, holder: usize, events: &mut Events) {
        let grip = self.objects[slot].grip();
        let hand = grip.and_then(|grip| self.objects[holder].hand(grip.location));
        if hand.is_some() != self.objects[slot].actor.is_in_cell() {
            self.tell_quietly(slot, hand.map_or(Input::TakeOut, |_| Input::Carry), events);
            self.objects[slot].leave_cell();
        }
        let placed_in = self.objects[holder].placed_in;
        let object = &mut self.objects[slot];
        if let Some(hand) = hand {
            if std::mem::replace(&mut object.position, hand) != hand {
                self.roster.list(slot);
            }
            object.placed_in = placed_in;
        }
        if !object.held().is_empty() {
            self.holdings.unvisited.push(slot);
        }
    }

    /// The same for every holder that may have moved, at the end of a step.
    pub(in crate::world) fn lead_all_held(&mut self, events: &mut Events) {
        if self.holdings.holders.is_empty() {
            return;
        }
        let is_outermost = |object: &Object| !object.held().is_empty() && object.grip().is_none();
        for word in 0..self.roster.len() {
            for slot in self.roster.listed(word) {
                if self.objects.get(slot).is_some_and(is_outermost) {
                    self.lead_held(slot, events);
                }
            }
        }
    }
}
