//! Noticing a packet that the capture holds more than once (wire.md 9.6).

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::num::NonZero;

use lru::LruCache;

use super::connections::Ends;
use super::sequence::PATIENCE;

/// How many packets are remembered. A copy follows its original within a few.
const REMEMBERED_PACKETS: NonZero<usize> = NonZero::new(4096).unwrap();

/// The longest that a host takes to forward a packet, in seconds.
const FORWARDING_DELAY: f64 = 1.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sighting {
    First,
    /// The same bytes have just passed between the same ends.
    Repeated,
    /// The same bytes have just passed between these other ends.
    Forwarded(Ends),
}

/// The ends and time of recent packets, by a hash of their bytes.
pub(super) struct Copies(LruCache<u64, (Ends, f64)>);

impl Copies {
    pub(super) fn new() -> Self {
        Self(LruCache::new(REMEMBERED_PACKETS))
    }

    pub(super) fn sight(&mut self, payload: &[u8], ends: Ends, time: f64) -> Sighting {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(payload);
        if let Some(&(first_ends, first_time)) = self.0.peek(&hash) {
            let apart = (time - first_time).abs();
            if first_ends == ends && apart <= PATIENCE {
                return Sighting::Repeated;
            } else if first_ends != ends && apart <= FORWARDING_DELAY {
                return Sighting::Forwarded(first_ends);
            }
        }
        self.0.put(hash, (ends, time));
        Sighting::First
    }

    /// Another session's packets are its own, even if an earlier one sent the same bytes.
    pub(super) fn keep_only_the_latest(&mut self) {
        while self.0.len() > 1 {
            self.0.pop_lru();
        }
    }
}
