//! The queue's state and its edits (P7-P13).

use std::ops::Range;

use smallvec::SmallVec;

use super::drift::Drift;
use crate::Rig;

/// A node as stored: one of the rig's clips, and the rate it plays at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    pub(crate) clip: u32,
    pub(crate) rate: f32,
}

/// Between operations the cursor is on the first node and the marker on the last (P12), so
/// neither is stored.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    pub(crate) nodes: SmallVec<[Slot; 4]>,
    /// The frame position within the first node.
    pub(crate) position: f64,
    pub(crate) drift: Drift,
}

impl Queue {
    /// Adds clips at the back (P8).
    #[inline(always)]
    pub(crate) fn append(&mut self, rig: &Rig, clips: Range<u32>, speed: f32) {
        for index in clips {
            let clip = &rig.clips[index as usize];
            let rate = clip.rate * speed;
            if self.nodes.is_empty() {
                self.position = clip.start(rate, rig.settings.frame_epsilon());
            }
            self.nodes.push(Slot { clip: index, rate });
        }
    }

    /// Adds clips just ahead of the cycle, which gives way to them at once (D2).
    pub(crate) fn insert_links(&mut self, rig: &Rig, clips: Range<u32>, speed: f32) {
        if clips.is_empty() {
            return;
        }
        let cycle = self.nodes.pop();
        self.append(rig, clips, speed);
        self.nodes.extend(cycle);
    }

    /// Drops the node that loops, to make room for a new route (P9).
    #[inline]
    pub(crate) fn remove_cycle(&mut self) {
        self.nodes.pop();
        if self.nodes.is_empty() {
            self.position = 0.0;
        }
    }

    /// Removes up to `limit` links, newest first, and returns how many went (P10).
    pub(crate) fn remove_links(&mut self, rig: &Rig, limit: usize) -> usize {
        let links = self.nodes.len().saturating_sub(1);
        let removed = limit.min(links);
        if removed > 0 {
            self.nodes.drain(links - removed..links);
            if removed == links {
                self.rewind(rig);
            }
        }
        removed
    }

    /// Clears the animations and the physics (P11).
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.position = 0.0;
        self.drift = Drift::default();
    }

    /// P13. The factor is never negative, so the bounds are never swapped.
    #[inline]
    pub(crate) fn scale_cycle_rate(&mut self, factor: f32) {
        if let Some(cycle) = self.nodes.last_mut() {
            // Behind an empty cycle the marked node is a link, whose speed may be any other.
            let rate = cycle.rate * factor;
            if rate.is_finite() {
                cycle.rate = rate;
            }
        }
    }

    /// Whether no amount of time would change anything.
    #[inline(always)]
    pub(crate) fn is_still(&self) -> bool {
        self.nodes.first().is_none_or(|node| node.rate == 0.0) && self.drift.is_zero()
    }

    /// Puts the cursor at the start of the first node.
    #[inline]
    fn rewind(&mut self, rig: &Rig) {
        let Slot { clip, rate } = self.nodes[0];
        self.position = rig.clips[clip as usize].start(rate, rig.settings.frame_epsilon());
    }
}
