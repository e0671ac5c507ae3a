//! A motion table, indexed for the walk (S2, S3).

use std::ops::Range;

use motion_table::lanes::Point;
use motion_table::{AnimationId, EntryFlags, MotionCommand, MotionTable, TableId, Vec3, key};
use rustc_hash::FxHashMap;

use super::index::Index;
use super::{Clip, Reel, RigError};
use crate::Role;

/// The most that a rate, velocity or omega may be, before or after multiplying by a speed.
/// It leaves room to add hundreds of them without overflowing an f32.
const MAX_MAGNITUDE: f64 = 1e30;

#[derive(Debug)]
pub(crate) struct Table {
    pub(crate) id: TableId,
    pub(crate) default_style: MotionCommand,
    pub(crate) defaults: FxHashMap<MotionCommand, MotionCommand>,
    pub(crate) cycles: Index,
    pub(crate) modifiers: Index,
    /// Keyed by the group's key in the high half and the destination in the low.
    pub(crate) links: Index,
    /// The low and high frame of each of the rig's clips, before P4 clamps them.
    pub(crate) stored_bounds: Vec<(i32, i32)>,
    /// The highest speed at which the largest number in the table stays in bounds.
    max_speed: f32,
}

#[derive(Debug)]
pub(crate) struct Entry {
    /// The rig's clips whose animations are loaded.
    pub(crate) clips: Range<u32>,
    /// The animations of the clips that are not.
    pub(crate) skipped: Box<[AnimationId]>,
    /// How many clips the table lists, loaded or not (S6).
    pub(crate) count: u16,
    pub(crate) flags: EntryFlags,
    pub(crate) velocity: Point,
    pub(crate) omega: Point,
}

impl Table {
    /// Indexes `stored`, adding its clips to `clips`. Of entries with one key, the last wins.
    pub(super) fn new(
        stored: &MotionTable,
        clips: &mut Vec<Clip>,
        reel: impl Fn(AnimationId) -> Option<Reel>,
    ) -> Result<Self, RigError> {
        let limit = MAX_MAGNITUDE / check(stored)?;
        let max_speed = if f64::from(limit as f32) > limit {
            (limit as f32).next_down()
        } else {
            limit as f32
        };
        let mut stored_bounds = Vec::new();
        let mut resolve = |entry: &motion_table::Entry, role| {
            let first = clips.len() as u32;
            let mut skipped = Vec::new();
            for clip in &entry.clips {
                match reel(clip.animation) {
                    Some(reel) => {
                        clips.push(Clip::new(clip, reel, role));
                        stored_bounds.push((clip.low, clip.high));
                    }
                    None => skipped.push(clip.animation),
                }
            }
            Entry {
                clips: first..clips.len() as u32,
                skipped: skipped.into(),
                count: entry.clips.len() as u16,
                flags: entry.flags,
                velocity: entry.velocity.unwrap_or_default().into(),
                omega: entry.omega.unwrap_or_default().into(),
            }
        };
        let mut index = |entries: &[motion_table::Entry], role| {
            Index::new(
                entries
                    .iter()
                    .map(|entry| (entry.key.into(), resolve(entry, role))),
            )
        };
        let cycles = index(&stored.cycles, Role::Cycle);
        let modifiers = index(&stored.modifiers, Role::Modifier);

        // A later group hides an earlier one with the same key, whole.
        let groups = stored.links.iter().enumerate();
        let last: FxHashMap<_, _> = groups.clone().map(|(at, group)| (group.key, at)).collect();
        let groups = groups.filter(|(at, group)| last[&group.key] == *at);
        let links =
            groups.flat_map(|(_, group)| group.entries.iter().map(|entry| (group.key, entry)));
        let links = Index::new(links.map(|(group, entry)| {
            let to = MotionCommand(entry.key);
            let role = if to.is_action() {
                Role::Action
            } else {
                Role::Link
            };
            (link_key(group, to), resolve(entry, role))
        }));
        let defaults = stored.style_defaults.iter().copied().collect();
        let MotionTable {
            id, default_style, ..
        } = *stored;
        Ok(Self {
            id,
            default_style,
            defaults,
            cycles,
            modifiers,
            links,
            stored_bounds,
            max_speed,
        })
    }

    /// Each style with its default substate, in no order.
    pub(crate) fn defaults(&self) -> impl Iterator<Item = (MotionCommand, MotionCommand)> {
        self.defaults.iter().map(|(&style, &rest)| (style, rest))
    }

    pub(crate) fn cycle_keys(&self) -> impl Iterator<Item = u32> {
        self.cycles.keys().map(|key| key as u32)
    }

    pub(crate) fn modifier_keys(&self) -> impl Iterator<Item = u32> {
        self.modifiers.keys().map(|key| key as u32)
    }

    /// Each link's group key and destination.
    pub(crate) fn link_keys(&self) -> impl Iterator<Item = (u32, MotionCommand)> {
        let keys = self.links.keys();
        keys.map(|key| ((key >> 32) as u32, MotionCommand(key as u32)))
    }

    /// Whether every rate, velocity and omega stays in bounds at this speed. NaN does not.
    #[inline(always)]
    pub(crate) fn allows_speed(&self, speed: f32) -> bool {
        speed.abs() <= self.max_speed
    }

    #[inline(always)]
    pub(crate) fn default_of(&self, style: MotionCommand) -> Option<MotionCommand> {
        self.defaults.get(&style).copied()
    }

    #[inline(always)]
    pub(crate) fn cycle(&self, style: MotionCommand, substate: MotionCommand) -> Option<&Entry> {
        self.cycles.get(key(style, substate).into())
    }

    #[inline(always)]
    pub(crate) fn modifier(&self, style: MotionCommand, command: MotionCommand) -> Option<&Entry> {
        self.modifiers.get(key(style, command).into())
    }

    #[inline(always)]
    pub(crate) fn link(
        &self,
        style: MotionCommand,
        from: MotionCommand,
        to: MotionCommand,
    ) -> Option<&Entry> {
        self.links.get(link_key(key(style, from), to))
    }
}

#[inline(always)]
fn link_key(group: u32, to: MotionCommand) -> u64 {
    (u64::from(group) << 32) + u64::from(to.0)
}

/// Refuses a table that would poison playback, and returns its largest magnitude.
pub(super) fn check(table: &MotionTable) -> Result<f64, RigError> {
    let mut largest = 1.0_f64;
    for entry in table.entries() {
        let unfit = |reason| {
            Err(RigError::UnfitTable {
                id: table.id,
                key: entry.key,
                reason,
            })
        };
        if entry.clips.len() > usize::from(u8::MAX) {
            return unfit("it has more than 255 clips");
        }
        let physics = [entry.velocity, entry.omega]
            .into_iter()
            .flatten()
            .map(Vec3::length);
        let rates = entry.clips.iter().map(|clip| f64::from(clip.rate).abs());
        for magnitude in physics.chain(rates) {
            if magnitude.is_nan() || magnitude > MAX_MAGNITUDE {
                return unfit("a rate, velocity or omega is not finite or is above 1e30");
            }
            largest = largest.max(magnitude);
        }
    }
    Ok(largest)
}
