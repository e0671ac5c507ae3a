//! The landblocks that a world holds, and which it wants (B30-B34).

use std::sync::Arc;

use interpreter::Position;
use motion_table::{Landblock, LandblockId, Region};
use physics::{Land, Lookup};
use rustc_hash::FxHashMap;

use super::loading::Fault;

/// The seconds between two looks at which landblocks have something near. One is dropped when two
/// running find nothing.
const SWEEP_INTERVAL: f32 = 5.0;

#[derive(Clone, Debug)]
pub(super) struct Atlas {
    region: Arc<Region>,
    loaded: FxHashMap<LandblockId, Loaded>,
    /// The landblocks that are not to be had, each with what is still to be said of it.
    pub(super) unavailable: FxHashMap<LandblockId, Option<Fault>>,
    since_sweep: f32,
}

#[derive(Clone, Debug)]
struct Loaded {
    land: Arc<Land>,
    /// The looks since the last that found something near.
    idle_sweeps: u8,
}

/// The landblocks that lie within `reach` cells of an outdoor cell, its own among them.
fn within(cell: u32, reach: i32) -> impl Iterator<Item = LandblockId> {
    let ([x, y, ..], number) = (cell.to_be_bytes(), cell.wrapping_sub(1) as i32 & 63);
    let span = |block: u8, along: i32| {
        let block_at =
            |offset: i32| (i32::from(block) + (along + offset).div_euclid(8)).clamp(0, 254) as u8;
        block_at(-reach)..=block_at(reach)
    };
    let (columns, rows) = (span(x, number / 8), span(y, number % 8));
    columns.flat_map(move |x| rows.clone().map(move |y| LandblockId::new(x, y)))
}

pub(super) fn is_outdoors(position: &Position) -> bool {
    (1..=64).contains(&(position.cell & 0xFFFF))
}

impl Atlas {
    pub(super) fn new(region: Region) -> Self {
        Self {
            region: Arc::new(Region {
                rest: Vec::new(),
                ..region
            }),
            loaded: FxHashMap::default(),
            unavailable: FxHashMap::default(),
            since_sweep: 0.0,
        }
    }

    #[inline(always)]
    pub(super) fn find(&self, id: LandblockId) -> Lookup<'_> {
        match self.loaded(id) {
            Some(land) => Lookup::Ready(land),
            None if self.unavailable.contains_key(&id) => Lookup::Missing,
            None => Lookup::Waiting,
        }
    }

    #[inline(always)]
    pub(super) fn loaded(&self, id: LandblockId) -> Option<&Land> {
        Some(&self.loaded.get(&id)?.land)
    }

    pub(super) fn lands(&self) -> impl Iterator<Item = &Land> {
        self.loaded.values().map(|loaded| &*loaded.land)
    }

    /// Says whether it takes the place of other ground.
    pub(super) fn add(&mut self, landblock: &Landblock) -> bool {
        let land = Arc::new(Land::new(landblock, &self.region));
        let former = self.loaded.insert(
            landblock.id,
            Loaded {
                land: land.clone(),
                idle_sweeps: 0,
            },
        );
        self.unavailable.remove(&landblock.id).is_some()
            || former.is_some_and(|former| former.land != land)
    }

    /// The landblocks that are still to come, of those under these cells or a cell away, so that a
    /// walker has the next before it gets there. They are in ascending order.
    pub(super) fn needed(&self, cells: impl Iterator<Item = u32>) -> Vec<LandblockId> {
        let mut needed = std::collections::BTreeSet::new();
        let mut last = None;
        for id in cells.flat_map(|cell| within(cell, 1)) {
            if last.replace(id) != Some(id) && matches!(self.find(id), Lookup::Waiting) {
                needed.insert(id);
            }
        }
        needed.into_iter().collect()
    }

    /// Lets time pass, and drops the landblocks that have had none of these cells in or beside them.
    pub(super) fn age(&mut self, seconds: f32, cells: impl Iterator<Item = u32>) {
        self.since_sweep += seconds;
        if self.since_sweep < SWEEP_INTERVAL {
            return;
        }
        self.since_sweep = 0.0;
        let mut last = None;
        for cell in cells.filter(|cell| last.replace(cell >> 16) != Some(cell >> 16)) {
            for id in within(cell, 8) {
                if let Some(loaded) = self.loaded.get_mut(&id) {
                    loaded.idle_sweeps = 0;
                } else if let Some(Some(fault)) = self.unavailable.get_mut(&id) {
                    fault.is_near = true;
                }
            }
        }
        // A fault that has been said is kept, so that it is not said again.
        self.unavailable.retain(|_, fault| {
            fault
                .as_mut()
                .is_none_or(|fault| std::mem::take(&mut fault.is_near) || fault.is_said)
        });
        self.loaded.retain(|_, loaded| {
            loaded.idle_sweeps += 1;
            loaded.idle_sweeps <= 2
        });
    }
}
