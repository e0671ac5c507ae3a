//! Every object that the input mentions, whether or not it is filmed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use acmotion::{ObjectId, World};

/// The most objects that a time range takes over from before it. A busy town has about as many.
/// A world with no local player forgets nothing, so it may hold all that a long walk has passed.
pub const MAX_BYSTANDERS: usize = 1_000;

#[derive(Debug, Default)]
pub(super) struct Roll {
    entries: BTreeMap<ObjectId, Entry>,
    /// Those that belong to the time before the range, until an input is about them.
    left_behind: HashSet<ObjectId>,
}

#[derive(Debug, Default)]
struct Entry {
    name: String,
    /// The number of the last input about it.
    mention: u64,
}

impl Roll {
    pub(super) fn mention(&mut self, id: ObjectId, step: u64, name: Option<String>) {
        let entry = self.entries.entry(id).or_default();
        entry.mention = step;
        entry.name = name.unwrap_or(std::mem::take(&mut entry.name));
        self.left_behind.remove(&id);
    }

    /// Leaves behind all but the most lately mentioned, and says how many that is.
    pub(super) fn begin_range(&mut self, world: &World) -> usize {
        let seen = world.iter().filter(|(actor, _)| actor.is_in_cell());
        let mut ids: Vec<_> = seen.map(|(actor, _)| actor.id()).collect();
        ids.sort_by_key(|id| Reverse(self.entries.get(id).map(|entry| entry.mention)));
        self.left_behind = ids.into_iter().skip(MAX_BYSTANDERS).collect();
        self.left_behind.len()
    }

    pub(super) fn is_left_behind(&self, id: ObjectId) -> bool {
        self.left_behind.contains(&id)
    }

    pub(super) fn name(&self, id: ObjectId) -> Option<&str> {
        Some(self.entries.get(&id)?.name.as_str()).filter(|name| !name.is_empty())
    }

    pub(super) fn ids(&self) -> Vec<ObjectId> {
        self.entries.keys().copied().collect()
    }
}
