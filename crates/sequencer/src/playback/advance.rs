//! Advancing the queue by a span of time (P18-P25).

use motion_table::Transform;

use super::drift::Offset;
use super::queue::{Queue, Slot};
use crate::rig::{Clip, Frame};
use crate::{Hazard, Observer, Rig, SMALL};

/// Shipped data finishes at most a few nodes and leaves 8 frames in 1/30 s at speed 1.
const MAX_FINISHES: u32 = 4096;
const MAX_FRAMES: u64 = 65_536;
const MAX_ITEMS: u32 = 65_536;

/// Where an advance sends its done signals (P20).
pub(crate) trait Signals {
    fn signal(&mut self, observer: &mut impl Observer);
}

/// What one advance has used of its limits.
#[derive(Default)]
struct Spent {
    finishes: u32,
    frames: u64,
    items: u32,
    dropped_hooks: bool,
}

impl Queue {
    /// Plays `seconds`, which must be finite, and returns the root motion.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        rig: &Rig,
        seconds: f32,
        signals: &mut impl Signals,
        observer: &mut impl Observer,
    ) -> Transform {
        let mut offset = Offset::IDENTITY;
        if self.nodes.is_empty() {
            self.drift.apply(&mut offset, seconds);
        } else {
            self.run_rounds(rig, f64::from(seconds), &mut offset, signals, observer);
        }
        if offset.transform.origin.is_finite() {
            offset.transform
        } else {
            observer.hazard(Hazard::MotionOverflow);
            Transform::IDENTITY
        }
    }

    #[inline(always)]
    fn run_rounds(
        &mut self,
        rig: &Rig,
        mut time: f64,
        offset: &mut Offset,
        signals: &mut impl Signals,
        observer: &mut impl Observer,
    ) {
        let mut spent = Spent::default();
        let mut cursor = 0;
        while let Some(leftover) = self.round(rig, cursor, time, offset, &mut spent, observer) {
            // P20: finished links are still queued, so a cycle that wraps behind one signals too.
            if self.nodes.len() > 1 {
                spent.items += 1;
                signals.signal(observer);
            }
            cursor = self.cross(rig, cursor, time < 0.0, offset);
            time = leftover;
            spent.finishes += 1;
            if spent.finishes == MAX_FINISHES || spent.frames >= MAX_FRAMES {
                observer.hazard(Hazard::TimeDiscarded);
                break;
            }
        }
        if cursor > 0 {
            self.nodes.drain(..cursor); // P23
        }
    }

    /// P18, P19: moves within one node. Returns the leftover time if the node finished.
    #[inline(always)]
    fn round(
        &mut self,
        rig: &Rig,
        cursor: usize,
        time: f64,
        offset: &mut Offset,
        spent: &mut Spent,
        observer: &mut impl Observer,
    ) -> Option<f64> {
        let Slot { clip, rate } = self.nodes[cursor];
        let clip = &rig.clips[clip as usize];
        let distance = f64::from(rate) * time;
        let from = self.position as u32;
        let position = self.position + distance;
        // P22: the frame that a node ends on is shown but never left, so its hooks never fire.
        let (to, overrun) = if distance > 0.0 {
            let overrun = position - f64::from(clip.high + 1);
            let to = if overrun >= 0.0 {
                clip.high
            } else {
                position as u32
            };
            for index in from..to {
                let frame = &clip.frames[index as usize];
                offset.add(frame);
                self.drift.slice(offset, rate, time < 0.0);
                fire_hooks(clip, frame, index, 1, spent, observer);
            }
            (to, (overrun >= 0.0).then_some(overrun))
        } else if distance < 0.0 {
            let overrun = position - f64::from(clip.low);
            let to = if overrun < 0.0 {
                clip.low
            } else {
                position as u32
            };
            for index in (to + 1..from + 1).rev() {
                let frame = &clip.frames[index as usize];
                offset.take_away(frame);
                self.drift.slice(offset, rate, time < 0.0);
                fire_hooks(clip, frame, index, -1, spent, observer);
            }
            (to, (overrun < 0.0).then_some(overrun))
        } else {
            if time.abs() > f64::from(SMALL) {
                self.drift.apply(offset, time as f32);
            }
            return None;
        };
        let Some(overrun) = overrun else {
            self.position = position;
            return None;
        };
        self.position = f64::from(to);
        spent.frames += u64::from(from.abs_diff(to));
        Some(if rate.abs() > SMALL {
            overrun / f64::from(rate)
        } else {
            0.0
        })
    }

    /// P21: moves the cursor from a finished node to its neighbour, which it returns.
    #[inline(always)]
    fn cross(&mut self, rig: &Rig, cursor: usize, backwards: bool, offset: &mut Offset) -> usize {
        let old = self.nodes[cursor];
        if (old.rate < 0.0) != backwards {
            offset.take_away(&rig.clips[old.clip as usize].frames[self.position as usize]);
            self.drift.slice(offset, old.rate, backwards);
        }
        let last = self.nodes.len() - 1;
        let next = if backwards {
            cursor.checked_sub(1).unwrap_or(last)
        } else {
            last.min(cursor + 1)
        };
        let Slot { clip, rate } = self.nodes[next];
        let (clip, epsilon) = (&rig.clips[clip as usize], rig.settings.frame_epsilon());
        self.position = if backwards {
            clip.end(rate, epsilon)
        } else {
            clip.start(rate, epsilon)
        };
        // P22: this frame is added again when it is left, so it counts twice in every lap.
        if if backwards { rate < 0.0 } else { rate > 0.0 } {
            offset.add(&clip.frames[clip.low as usize]);
            self.drift.slice(offset, rate, backwards);
        }
        next
    }
}

/// P25.
#[inline(always)]
fn fire_hooks(
    clip: &Clip,
    frame: &Frame,
    index: u32,
    direction: i32,
    spent: &mut Spent,
    observer: &mut impl Observer,
) {
    if spent.dropped_hooks {
        return;
    }
    for hook in frame
        .hooks
        .iter()
        .filter(|h| h.direction == 0 || h.direction == direction)
    {
        if spent.items >= MAX_ITEMS {
            spent.dropped_hooks = true;
            return observer.hazard(Hazard::HooksDropped);
        }
        spent.items += 1;
        observer.hook(clip.reel.id(), index, hook);
    }
}
