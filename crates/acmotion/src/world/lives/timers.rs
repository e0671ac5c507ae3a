//! At most one time for each id, of which the earliest is found at once.

use std::collections::BTreeSet;

use interpreter::ObjectId;
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default)]
pub(super) struct Timers {
    by_id: FxHashMap<ObjectId, f64>,
    /// A world's times are never negative, so their bits are in their order.
    by_time: BTreeSet<(u64, ObjectId)>,
}

impl Timers {
    pub(super) fn set(&mut self, id: ObjectId, time: f64) {
        self.cancel(id);
        self.by_id.insert(id, time);
        self.by_time.insert((time.to_bits(), id));
    }

    pub(super) fn cancel(&mut self, id: ObjectId) {
        if let Some(time) = self.by_id.remove(&id) {
            self.by_time.remove(&(time.to_bits(), id));
        }
    }

    pub(super) fn get(&self, id: ObjectId) -> Option<f64> {
        self.by_id.get(&id).copied()
    }

    /// Takes the earliest, if `now` is strictly after it.
    #[inline]
    pub(super) fn pop_due(&mut self, now: f64) -> Option<ObjectId> {
        let (id, _) = self.iter().next().filter(|&(_, time)| time < now)?;
        self.cancel(id);
        Some(id)
    }

    /// Earliest first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (ObjectId, f64)> {
        (self.by_time.iter()).map(|&(bits, id)| (id, f64::from_bits(bits)))
    }
}
