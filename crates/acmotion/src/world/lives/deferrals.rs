//! Messages that come before the object that they need (I36, B13, B17).

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use interpreter::{ObjectId, Receipt, Ruling, Update};

use crate::{Events, World};

/// The messages kept for objects that do not exist. A login defers some tens.
pub(super) const MAX_DEFERRED: usize = 4096;

/// A message that has come early.
#[derive(Clone, Debug)]
pub(super) struct Deferred {
    /// The object whose creation it waits for: its own, or a holder (B7, B10).
    pub(super) awaits: ObjectId,
    pub(super) id: ObjectId,
    pub(super) update: Update,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Deferrals {
    by_arrival: BTreeMap<u64, Deferred>,
    by_awaited: BTreeSet<(ObjectId, u64)>,
    /// Those that are being offered again, while they are.
    offering: Option<VecDeque<Deferred>>,
}

impl Deferrals {
    pub(super) fn push(&mut self, early: Deferred) {
        let last = self.by_arrival.last_key_value();
        let arrival = last.map_or(0, |(last, _)| last + 1);
        self.by_awaited.insert((early.awaits, arrival));
        self.by_arrival.insert(arrival, early);
    }

    /// Oldest first.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Deferred> {
        self.by_arrival.values()
    }

    pub(super) fn any_awaits(&self, id: ObjectId) -> bool {
        (self.by_awaited.range((id, 0)..=(id, u64::MAX)).next()).is_some()
    }

    /// Takes out those that await an object, oldest first.
    pub(super) fn take(&mut self, id: ObjectId) -> VecDeque<Deferred> {
        (self.by_awaited)
            .extract_if((id, 0)..=(id, u64::MAX), |_| true)
            .filter_map(|(_, arrival)| self.by_arrival.remove(&arrival))
            .collect()
    }

    fn pop_excess(&mut self) -> Option<Deferred> {
        if self.by_arrival.len() <= MAX_DEFERRED {
            return None;
        }
        let (arrival, oldest) = self.by_arrival.pop_first()?;
        self.by_awaited.remove(&(oldest.awaits, arrival));
        Some(oldest)
    }
}

impl World {
    /// Keeps a message about `id` until the object that it `awaits` is created.
    pub(in crate::world) fn defer(
        &mut self,
        awaits: ObjectId,
        id: ObjectId,
        update: &Update,
        events: &mut Events,
    ) -> Receipt {
        let update = update.clone();
        self.lives.deferrals.push(Deferred { awaits, id, update });
        self.renew_placeholder(awaits);
        if let Some(oldest) = self.lives.deferrals.pop_excess() {
            events.announce(oldest.id, Ruling::TooMany);
            self.drop_placeholder_if_idle(oldest.awaits);
        }
        Receipt::Deferred
    }

    /// Offers again the messages that await an object, in their order of arrival (B13).
    pub(super) fn offer_deferred(&mut self, id: ObjectId, events: &mut Events) {
        let deferrals = &mut self.lives.deferrals;
        let own = deferrals.take(id);
        // One of them can create an object that others await, and so on, deeper than a stack goes.
        if let Some(rest) = &mut deferrals.offering {
            return own.into_iter().rev().for_each(|next| rest.push_front(next));
        }
        deferrals.offering = Some(own);
        while let Some(early) =
            (self.lives.deferrals.offering.as_mut()).and_then(VecDeque::pop_front)
        {
            self.receive(early.id, &early.update, events);
        }
        self.lives.deferrals.offering = None;
    }
}
