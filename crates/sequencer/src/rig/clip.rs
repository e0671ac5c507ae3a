//! A table's clip, resolved against its animation.

use std::sync::Arc;

use super::Reel;
use super::reel::Frame;
use crate::{Node, Role, pose};

/// A range of one animation, with the rate that the table gives it.
#[derive(Debug)]
pub(crate) struct Clip {
    /// The reel's own frames, one pointer nearer.
    pub(crate) frames: Arc<[Frame]>,
    pub(crate) low: u32,
    pub(crate) high: u32,
    pub(crate) rate: f32,
    pub(crate) role: Role,
    /// Whether smooth sampling may blend between `high` and `low` as the clip loops.
    pub(crate) seamless: bool,
    /// Whether any of the animation's root frames turns.
    pub(crate) turns: bool,
    pub(crate) reel: Reel,
}

impl Clip {
    pub(super) fn new(stored: &motion_table::Clip, reel: Reel, role: Role) -> Self {
        // P4: a negative bound is huge as unsigned, so it too becomes the last frame.
        let last = reel.frame_count() as u32 - 1;
        let low = stored.low.cast_unsigned().min(last);
        let high = stored.high.cast_unsigned().min(last).max(low);
        let seamless = role == Role::Cycle && pose::loops_smoothly(&reel, low, high);
        let frames = reel.frames().clone();
        Self {
            frames,
            low,
            high,
            rate: stored.rate,
            role,
            seamless,
            turns: reel.turns(),
            reel,
        }
    }

    /// Where a node of this clip starts when played at `rate` (P5).
    #[inline]
    pub(crate) fn start(&self, rate: f32, epsilon: f64) -> f64 {
        if rate < 0.0 {
            self.top(epsilon)
        } else {
            f64::from(self.low)
        }
    }

    /// Where it ends (P5).
    pub(crate) fn end(&self, rate: f32, epsilon: f64) -> f64 {
        if rate < 0.0 {
            f64::from(self.low)
        } else {
            self.top(epsilon)
        }
    }

    #[inline]
    fn top(&self, epsilon: f64) -> f64 {
        f64::from(self.high + 1) - epsilon
    }

    #[inline]
    pub(crate) fn describe(&self, rate: f32) -> Node {
        Node {
            animation: self.reel.id(),
            low: self.low,
            high: self.high,
            rate,
            role: self.role,
        }
    }
}
