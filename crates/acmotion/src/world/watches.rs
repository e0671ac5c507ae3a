//! Who is watching whom, and the reports between them (M24).

use interpreter::{Input, ObjectId};

use super::World;
use crate::{Call, Events};

impl World {
    /// Records that `watcher` has changed its target.
    #[inline(never)]
    pub(super) fn change_watch(
        &mut self,
        watcher: ObjectId,
        old: Option<ObjectId>,
        new: Option<ObjectId>,
    ) {
        if let Some(target) = old
            && let Some(watchers) = self.watches.get_mut(&target)
        {
            if let Ok(at) = watchers.binary_search(&watcher) {
                watchers.remove(at);
            }
            if watchers.is_empty() {
                self.watches.remove(&target);
            }
        }
        if let Some(target) = new {
            let watchers = self.watches.entry(target).or_default();
            watchers.insert(watchers.partition_point(|&other| other < watcher), watcher);
        }
        for id in [Some(watcher), old, new].into_iter().flatten() {
            self.update_entangled(id);
        }
    }

    pub(super) fn update_entangled(&mut self, id: ObjectId) {
        if let Some(slot) = self.slot(id) {
            self.roster.list(slot);
            self.objects[slot].entangled = self.objects[slot].actor.watching().is_some()
                || self.watches.contains_key(&id)
                || self.is_loading(id);
        }
    }

    /// Gives `news` to each of the target's watchers, any of which may stop watching as a result.
    #[inline(never)]
    pub(super) fn tell_watchers(&mut self, target: ObjectId, news: Input, events: &mut Events) {
        let mut told = None;
        while let Some(watcher) = self.next_watcher(target, told) {
            if let Some(slot) = self.slot(watcher) {
                self.call(slot, Call::Apply(news), events);
            }
            told = Some(watcher);
        }
    }

    fn next_watcher(&self, target: ObjectId, after: Option<ObjectId>) -> Option<ObjectId> {
        let watchers = self.watches.get(&target)?;
        watchers
            .get(watchers.partition_point(|&watcher| Some(watcher) <= after))
            .copied()
    }
}
