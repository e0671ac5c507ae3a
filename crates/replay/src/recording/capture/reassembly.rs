//! Joins fragments into messages, each once however often it was sent (wire.md 9.4, 9.5).

use std::collections::BTreeMap;
use std::num::NonZero;

use lru::LruCache;

use super::packet::{Damaged, Fragment};
use crate::recording::message::Direction;
use crate::recording::summary::Summary;

/// The most memory held by messages that still lack a fragment; the idlest is dropped past it.
///
/// A client has a few such messages at a time, and the largest real one is tens of kilobytes.
pub const MAX_UNFINISHED_BYTES: usize = 32 << 20;

/// What a fragment is charged beyond its bytes, so that empty ones are bounded too.
const FRAGMENT_OVERHEAD: usize = 512;

/// How many finished messages are remembered, to tell a resent one from a new one.
///
/// A packet is resent within seconds, and a busy connection carries hundreds of messages a second.
const REMEMBERED_MESSAGES: NonZero<usize> = NonZero::new(1 << 16).unwrap();

/// A connection, a direction and a message id.
type Key = (u64, Direction, u64);

struct Unfinished {
    count: u16,
    fragments: BTreeMap<u16, Vec<u8>>,
    charged: usize,
}

pub(super) struct Reassembly {
    unfinished: LruCache<Key, Unfinished>,
    charged: usize,
    finished: LruCache<Key, ()>,
}

impl Reassembly {
    pub(super) fn new() -> Self {
        Self {
            unfinished: LruCache::unbounded(),
            charged: 0,
            finished: LruCache::new(REMEMBERED_MESSAGES),
        }
    }

    /// Gives up on the messages that lack a fragment, and counts them.
    pub(super) fn drop_unfinished(&mut self) -> usize {
        self.charged = 0;
        std::mem::replace(&mut self.unfinished, LruCache::unbounded()).len()
    }

    /// Gives the message that `fragment` completes, if it completes one.
    pub(super) fn add(
        &mut self,
        connection: u64,
        direction: Direction,
        fragment: Fragment,
        summary: &mut Summary,
    ) -> Result<Option<Vec<u8>>, Damaged> {
        let key = (connection, direction, fragment.message_id);
        if fragment.index >= fragment.count {
            return Err(Damaged);
        }
        if self.finished.contains(&key) {
            summary.repeated_fragments += 1;
            return Ok(None);
        }
        let message = self.unfinished.get_or_insert_mut(key, || Unfinished {
            count: fragment.count,
            fragments: BTreeMap::new(),
            charged: 0,
        });
        if message.count != fragment.count {
            return Err(Damaged);
        }
        if message.fragments.contains_key(&fragment.index) {
            summary.repeated_fragments += 1;
            return Ok(None);
        }
        message
            .fragments
            .insert(fragment.index, fragment.bytes.to_vec());
        let charge = fragment.bytes.len() + FRAGMENT_OVERHEAD;
        message.charged += charge;
        self.charged += charge;

        if message.fragments.len() == usize::from(message.count) {
            let bytes = Vec::from_iter(message.fragments.values().map(Vec::as_slice)).concat();
            self.charged -= message.charged;
            self.unfinished.pop(&key);
            self.finished.put(key, ());
            return Ok(Some(bytes));
        }
        while self.charged > MAX_UNFINISHED_BYTES
            && let Some((_, idlest)) = self.unfinished.pop_lru()
        {
            self.charged -= idlest.charged;
            summary.unfinished_messages += 1;
        }
        Ok(None)
    }
}
