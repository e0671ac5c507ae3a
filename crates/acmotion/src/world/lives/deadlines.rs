//! Placeholders for ids that are not known, and the deadlines that end them and objects (B13, B14).

use interpreter::{Input, ObjectId, Ruling};
use wire::ClientRequest;

use super::Presence;
use crate::{Call, Events, Outgoing, World};

/// The seconds from the setting of a deadline to the forgetting. The server counts on them.
const GRACE: f64 = 25.0;
/// The seconds between requests for an object that is only a placeholder.
const REQUEST_INTERVAL: f64 = 20.0;

impl World {
    /// The [time](Self::now) after which an object that is out of sight, or the messages for one
    /// that was never created, will be forgotten.
    pub fn deadline(&self, id: ObjectId) -> Option<f64> {
        (self.lives.deadlines.get(id)).filter(|_| self.settings.forgets)
    }

    /// Local players and what the host spawned are never forgotten (O21, D14).
    pub(super) fn set_deadline(&mut self, id: ObjectId) {
        if !self.slot(id).is_some_and(|slot| self.is_kept(slot)) {
            self.lives.deadlines.set(id, self.now + GRACE);
        }
    }

    pub(super) fn is_kept(&self, slot: usize) -> bool {
        let object = &self.objects[slot];
        object.presence == Presence::Spawned || object.actor.is_local()
    }

    /// Whether no create message has come for an id. One that is loading needs no asking for.
    fn is_unknown(&self, id: ObjectId) -> bool {
        self.slot(id).is_none() && !self.lives.backlogs.contains(id)
    }

    /// Gives an unknown id a placeholder if it has none, and sets its deadline afresh.
    pub(in crate::world) fn renew_placeholder(&mut self, id: ObjectId) {
        if self.is_unknown(id) {
            self.make_placeholder(id);
            self.set_deadline(id);
        }
    }

    fn make_placeholder(&mut self, id: ObjectId) {
        if self.lives.requests.get(id).is_none() {
            self.lives.requests.set(id, self.now + REQUEST_INTERVAL);
        }
    }

    /// What is attached has no deadline, even as a placeholder (B3, B10).
    pub(in crate::world) fn note_attached(&mut self, id: ObjectId) {
        self.lives.deadlines.cancel(id);
        match self.slot(id) {
            Some(slot) => self.objects[slot].presence.see(),
            None if self.is_unknown(id) => self.make_placeholder(id),
            None => {}
        }
    }

    pub(super) fn drop_placeholder_if_idle(&mut self, id: ObjectId) {
        if self.is_unknown(id) && !self.is_expected(id) && !self.lives.deferrals.any_awaits(id) {
            self.cancel_timers(id);
        }
    }

    pub(super) fn cancel_timers(&mut self, id: ObjectId) {
        self.lives.deadlines.cancel(id);
        self.lives.requests.cancel(id);
    }

    /// Forgets what is overdue, and asks for what is still unknown.
    #[inline]
    pub(super) fn keep_deadlines(&mut self, events: &mut Events) {
        if !self.settings.forgets {
            return;
        }
        while let Some(id) = self.lives.deadlines.pop_due(self.now) {
            self.forget(id, events);
        }
        while let Some(id) = self.lives.requests.pop_due(self.now) {
            self.make_placeholder(id);
            events.explain(id, Ruling::AsksForObject.into());
            self.send(Outgoing::Request(ClientRequest::ForceObjectDesc(id)));
        }
    }

    #[cold]
    fn forget(&mut self, id: ObjectId, events: &mut Events) {
        if self.lives.backlogs.contains(id) {
            // A message that it has yet to take may bring it back into sight.
            return self.set_deadline(id);
        }
        if let Some(slot) = self.slot(id) {
            if self.is_kept(slot) {
                return;
            }
            // The server forgets these too, so nothing else would ever delete them.
            for held in self.objects[slot].held().to_vec() {
                if self.lives.deadlines.get(held).is_none() {
                    self.set_deadline(held);
                }
            }
            events.explain(id, Ruling::Forgotten.into());
            self.call(slot, Call::Apply(Input::LeaveWorld), events);
        }
        for early in self.lives.deferrals.take(id) {
            events.announce(early.id, Ruling::Lapsed);
        }
        self.destroy(id, events);
    }
}
