//! What tells one rig from another. The bytes that are hashed, and their order, are frozen with
//! version 1 of the snapshot: they say what plays, and nothing of how a rig lays it out.

use std::collections::BTreeMap;

use motion_table::{AnimationBuilder, MotionCommand, Vec3};
use rustc_hash::FxHashMap;

use super::{Range, tree_of};
use crate::Rig;
use crate::checksum::{CRC32, Tables};
use crate::rig::{Clip, Entry, Frame, Index, Reel, Table};

/// What snapshots need of a rig, worked out when the first is taken or restored.
#[derive(Debug)]
pub(crate) struct Identity {
    fingerprint: u32,
    /// Clips with one range and role play alike, since a node has its own rate.
    clips: FxHashMap<Range, u32>,
}

impl Rig {
    /// A digest of everything in the table and its animations that bears on simulation. Part frames
    /// and settings are not in it.
    pub fn fingerprint(&self) -> u32 {
        self.identity().fingerprint
    }

    pub(super) fn identity(&self) -> &Identity {
        self.identity.get_or_init(|| Identity::of(self))
    }
}

impl Identity {
    fn of(rig: &Rig) -> Self {
        let mut digest = Digest(CRC32.digest());
        match &rig.table {
            Some(table) => digest.table(table, &rig.clips),
            None => digest.clips(&rig.clips),
        }
        let reels: BTreeMap<_, _> =
            tree_of(rig.clips.iter().map(|clip| (clip.reel.id(), &clip.reel)));
        reels.into_values().for_each(|reel| digest.reel(reel));
        let ranges = rig.clips.iter().map(|clip| Range::of(clip.describe(0.0)));
        Self {
            fingerprint: digest.0.finalize(),
            clips: ranges.zip(0..).collect(),
        }
    }

    pub(super) fn clip(&self, range: Range) -> Option<u32> {
        self.clips.get(&range).copied()
    }
}

struct Digest(crc::Digest<'static, u32, Tables>);

impl Digest {
    fn words<const N: usize>(&mut self, words: [u32; N]) {
        self.0.update(words.map(u32::to_le_bytes).as_flattened());
    }

    /// Adding 0 makes -0 into 0.
    fn numbers<const N: usize>(&mut self, numbers: impl Into<[f32; N]>) {
        self.words(numbers.into().map(|number| (number + 0.0).to_bits()));
    }

    fn table(&mut self, table: &Table, clips: &[Clip]) {
        self.words([table.default_style.0, table.defaults.len() as u32]);
        let defaults: BTreeMap<&MotionCommand, &MotionCommand> = tree_of(&table.defaults);
        for (style, rest) in defaults {
            self.words([style.0, rest.0]);
        }
        self.entries(&table.cycles, clips);
        self.entries(&table.modifiers, clips);
        self.entries(&table.links, clips);
    }

    fn entries(&mut self, index: &Index, clips: &[Clip]) {
        let entries: BTreeMap<u64, &Entry> = tree_of(index.iter());
        self.words([entries.len() as u32]);
        for (key, entry) in entries {
            self.0.update(&key.to_le_bytes());
            self.words([entry.count.into(), entry.flags.bits().into()]);
            self.numbers(Vec3::from(entry.velocity));
            self.numbers(Vec3::from(entry.omega));
            self.clips(&clips[entry.clips.start as usize..entry.clips.end as usize]);
        }
    }

    fn clips(&mut self, clips: &[Clip]) {
        self.words([clips.len() as u32]);
        for clip in clips {
            self.words([clip.reel.id().0, clip.low, clip.high]);
            self.numbers([clip.rate]);
        }
    }

    fn reel(&mut self, reel: &Reel) {
        // The game's own layout of an animation spells the id, the frame count and the hooks.
        let mut hooks_only = AnimationBuilder::new(reel.id(), 0, 0).build();
        for (step, hooks) in reel.frames().iter().map(Frame::effects) {
            self.numbers(step.origin);
            self.numbers(step.rotation);
            hooks_only.hooks.push(hooks.to_vec());
        }
        self.0.update(&hooks_only.to_bytes().unwrap_or_default());
    }
}
