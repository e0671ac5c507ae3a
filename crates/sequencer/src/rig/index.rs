//! Finding a table's entry by its key.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::Entry;

/// Open addressing, at most a quarter full. A lookup takes half the instructions of the standard
/// map's, and a change of state makes five.
#[derive(Debug)]
pub(crate) struct Index {
    /// A key and a place in `entries`, or `VACANT`. The length is a power of two.
    slots: Box<[(u64, u32)]>,
    entries: Vec<Entry>,
    shift: u32,
    multiplier: u64,
}

const VACANT: u32 = u32::MAX;

impl Index {
    /// Of entries with one key, the last wins.
    pub(super) fn new(keyed: impl Iterator<Item = (u64, Entry)>) -> Self {
        let (keys, entries): (Vec<_>, Vec<_>) = keyed.unzip();
        let size = (keys.len() * 4).next_power_of_two().max(2);
        // The multiplier depends on every key, so it is hard to make a table whose keys collide.
        let multiplier = BuildHasherDefault::<DefaultHasher>::new().hash_one(&keys) | 1;
        let slots = vec![(0, VACANT); size].into();
        let mut index = Self {
            slots,
            entries,
            shift: u64::BITS - size.ilog2(),
            multiplier,
        };
        for (place, key) in (0..).zip(keys) {
            let (at, _) = index.find(key);
            index.slots[at] = (key, place);
        }
        index
    }

    /// Every key, in no order.
    pub(super) fn keys(&self) -> impl Iterator<Item = u64> {
        self.iter().map(|(key, _)| key)
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<&Entry> {
        self.entries.get(self.find(key).1 as usize)
    }

    /// Each key and its entry, in no particular order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u64, &Entry)> {
        let entry = |&(key, place): &(u64, u32)| Some((key, self.entries.get(place as usize)?));
        self.slots.iter().filter_map(entry)
    }

    /// The slot that holds `key`, or else the vacant one that it would go in, and its content.
    #[inline(always)]
    fn find(&self, key: u64) -> (usize, u32) {
        let mut at = (key.wrapping_mul(self.multiplier) >> self.shift) as usize;
        loop {
            let (held, place) = self.slots[at];
            if held == key || place == VACANT {
                return (at, place);
            }
            std::hint::cold_path();
            at = (at + 1) % self.slots.len();
        }
    }
}
