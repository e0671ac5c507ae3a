//! Loading changes no outcome: an object falls behind at a message that needs records, or that names
//! an object which does. It later takes its messages and the steps between them as they came.

use std::collections::BTreeSet;

use interpreter::{Movement, MovementKind, ObjectId, Receipt, Ruling, Update};

use super::backlogs::{Obstacle, Stamp};
use crate::{Events, World};

fn target_of(movement: &Movement) -> Option<ObjectId> {
    match movement.kind {
        MovementKind::State(ref state) => state.sticky,
        MovementKind::MoveToObject { target, .. } | MovementKind::TurnToObject { target, .. } => {
            Some(target)
        }
        MovementKind::MoveToPosition { .. } | MovementKind::TurnToHeading { .. } => None,
    }
}

/// The other objects whose existence decides what a message does.
fn named_in(update: &Update) -> [Option<ObjectId>; 2] {
    match update {
        Update::Motion(motion) | Update::PositionAndMotion(_, motion) => {
            [None, target_of(&motion.movement)]
        }
        Update::Create(described) | Update::Recreate(described) => [
            described.parent,
            described.movement.as_ref().and_then(target_of),
        ],
        Update::Parent(parent) => [Some(parent.holder), None],
        _ => [None; 2],
    }
}

impl World {
    /// Whether an object is waiting for records: its own, in which case it does not exist yet, or
    /// those of an object that one of its messages names. It then stands still, and catches up later.
    #[inline]
    pub fn is_loading(&self, id: ObjectId) -> bool {
        self.lives.backlogs.contains(id)
    }

    /// Keeps a message that cannot be taken yet because of loading.
    #[cold]
    pub(super) fn hold_back(
        &mut self,
        id: ObjectId,
        update: &Update,
        events: &mut Events,
    ) -> Option<Receipt> {
        if !update.is_finite() {
            return None;
        }
        if self.is_loading(id) {
            if let Update::Delete { instance } = *update {
                if self.players.contains_key(&id) {
                    return Some(events.announce(id, Ruling::PlayerIsKept));
                }
                if self.leaves_no_trace(id, instance) {
                    self.lives.backlogs.remove(id);
                    self.destroy(id, events);
                    return Some(Receipt::Applied);
                }
            }
            if self.lives.backlogs.append(id, update.clone()) {
                events.announce(id, Ruling::TooMany);
            }
            return Some(events.announce(id, Ruling::AwaitsLoading));
        }
        let mut named = named_in(update).into_iter().flatten();
        let other = named.find(|&other| self.lives.backlogs.must_wait_for(other))?;
        if self.slot(id).is_none() {
            if !matches!(update, Update::Create(_) | Update::Recreate(_)) || self.is_full() {
                return None;
            }
            self.cancel_timers(id);
        }
        if let Some(slot) = self
            .slot(id)
            .filter(|_| self.lives.backlogs.replaying.is_none())
        {
            self.objects[slot].last_report = self.last_report(slot);
        }
        (self.lives.backlogs).open(id, Obstacle::Object(other), update.clone());
        self.update_entangled(id);
        Some(events.announce(id, Ruling::AwaitsLoading))
    }

    /// Whether an object that is deleted before it has appeared need never be loaded.
    fn leaves_no_trace(&self, id: ObjectId, instance: u16) -> bool {
        let backlogs = &self.lives.backlogs;
        let is_own = |(_, update): &(Stamp, Update)| match update {
            Update::Create(described) | Update::Recreate(described) => {
                described.sequences.instance == instance && described.children.is_empty()
            }
            _ => update.instance().is_none_or(|other| other == instance),
        };
        self.slot(id).is_none()
            && backlogs.stopped_by(Obstacle::Object(id)).next().is_none()
            && !self.lives.deferrals.any_awaits(id)
            && (backlogs.get(id)).is_some_and(|backlog| backlog.messages.iter().all(is_own))
    }

    /// Brings these objects to the present, together with all that wait for them. One that meets
    /// another obstacle on the way falls behind again there.
    pub(super) fn catch_up(&mut self, mut ready: Vec<ObjectId>, events: &mut Events) {
        let mut messages = Vec::new();
        while let Some(id) = ready.pop() {
            let backlogs = &mut self.lives.backlogs;
            ready.extend(backlogs.stopped_by(Obstacle::Object(id)));
            let own = backlogs.remove(id).into_iter().flat_map(|own| own.messages);
            messages.extend(own.map(|(stamp, update)| (stamp, id, update)));
            self.update_entangled(id);
        }
        messages.sort_by_key(|&(stamp, id, _)| (stamp, id));
        let Some(&(Stamp { step: start, .. }, ..)) = messages.first() else {
            return;
        };
        let present = (self.now, self.step_count, self.viewpoint);
        let (first, end) = (
            self.lives.backlogs.first_step(),
            self.lives.backlogs.next.step,
        );
        let (mut messages, mut under_way) = (messages.into_iter().peekable(), BTreeSet::new());
        for step in start.max(first)..=end {
            let missed = (self.lives.backlogs.steps.get((step - first) as usize)).copied();
            self.now = missed.map_or(present.0, |missed| missed.began);
            self.step_count = present.1.wrapping_sub((end - step) as u32);
            while let Some((stamp, id, update)) = messages.next_if(|(stamp, ..)| stamp.step <= step)
            {
                self.lives.backlogs.replaying = Some(stamp);
                self.receive(id, &update, events);
                under_way.insert(id);
            }
            let Some(missed) = missed else { break };
            self.now += f64::from(missed.seconds);
            self.step_count = self.step_count.wrapping_add(1);
            self.viewpoint = match self.player() {
                Some(player) if under_way.contains(&player) => self.player_viewpoint(),
                _ => missed.viewpoint,
            };
            under_way.retain(|&id| !self.is_loading(id));
            for &id in &under_way {
                if let Some(slot) = self.slot(id) {
                    self.take_missed_step(slot, missed.seconds, events);
                }
            }
        }
        self.lives.backlogs.replaying = None;
        (self.now, self.step_count, self.viewpoint) = present;
    }
}
