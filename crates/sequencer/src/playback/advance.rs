//! Advancing the queue by a span of time (P18-P25).

use std::ops::Range;

use motion_table::{Hook, Transform};

use super::drift::Offset;
use super::drop_front;
use super::queue::{Queue, Slot};
use crate::rig::{Clip, Frame};
use crate::{Hazard, Observer, Rig, SMALL};

/// Shipped data finishes at most a few nodes and leaves 8 frames in 1/30 s at speed 1.
const MAX_FINISHES: u32 = 4096;
/// The frames left in one advance after which the next finish ends it.
const MAX_FRAMES: u64 = 65_536;
/// The hooks and signals in one advance. A frame of shipped data has a few.
const MAX_ITEMS: u32 = 65_536;

/// Where an advance sends its done signals (P20).
pub(crate) trait Signals {
    fn signal(&mut self, observer: &mut impl Observer);
}

/// A node that a round has finished.
#[derive(Clone, Copy)]
struct Finish {
    leftover: f64,
    frames_left: u32,
}

impl Queue {
    /// Plays `seconds`, which must be finite, and returns the root motion.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        rig: &Rig,
        seconds: f32,
        signals: &mut impl Signals,
        observer: &mut impl Observer,
    ) -> Transform {
        let mut offset = match self.coast(rig, seconds, observer) {
            Some(offset) => offset,
            None => self.run_rounds(rig, seconds, signals, observer),
        };
        if !offset.origin.is_finite() {
            observer.hazard(Hazard::MotionOverflow);
            offset = Offset::IDENTITY;
        }
        Transform::new(offset.origin.into(), offset.rotation.into())
    }

    /// What [`round`](Self::round) does when time and the node run forwards, the node does not
    /// finish, and its frames do not turn. That is nine steps in ten, and with no call inside the
    /// loop they take half the instructions.
    #[inline(always)]
    fn coast(&mut self, rig: &Rig, seconds: f32, observer: &mut impl Observer) -> Option<Offset> {
        let Slot { clip, rate } = *self.nodes.first()?;
        let clip = rig.clips.get(clip as usize)?;
        let position = self.position + f64::from(rate) * f64::from(seconds);
        let (from, to) = (self.position as u32, position as u32);
        if !(rate > 0.0 && seconds > 0.0 && to <= clip.high) || clip.turns {
            return None;
        }
        let frames = clip.frames.get(from as usize..to as usize)?;
        self.position = position;
        let mut offset = Offset::IDENTITY;
        let Some((first, rest)) = frames.split_first() else {
            return Some(offset);
        };
        if first.next_hooked < to {
            fire_all(clip, from..to, observer);
        }
        offset.origin.0 += first.step.0;
        let slice = self.drift.slice(rate, false);
        offset.drift(slice);
        for frame in rest {
            offset.origin.0 += offset.rotated(frame.step).0;
            offset.drift(slice);
        }
        Some(offset)
    }

    /// Plays through as many frames and nodes as the time covers (P18-P23).
    #[inline(never)]
    fn run_rounds(
        &mut self,
        rig: &Rig,
        seconds: f32,
        signals: &mut impl Signals,
        observer: &mut impl Observer,
    ) -> Offset {
        let mut offset = Offset::IDENTITY;
        if self.nodes.is_empty() {
            offset.drift(self.drift.span(seconds));
            return offset;
        }
        let mut time = f64::from(seconds);
        let (mut cursor, mut finishes, mut frames, mut items) = (0, 0, 0, 0);
        while let Some(finish) = self.round(
            rig,
            self.nodes[cursor],
            time,
            &mut offset,
            &mut items,
            observer,
        ) {
            // P20: finished links are still queued, so a cycle that wraps behind one signals too.
            if self.nodes.len() > 1 {
                items += u32::from(items < MAX_ITEMS);
                signals.signal(observer);
            }
            cursor = self.cross(rig, cursor, time < 0.0, &mut offset);
            time = finish.leftover;
            finishes += 1;
            frames += u64::from(finish.frames_left);
            if finishes == MAX_FINISHES || frames >= MAX_FRAMES {
                observer.hazard(Hazard::TimeDiscarded);
                break;
            }
        }
        drop_front(&mut self.nodes, cursor); // P23
        offset
    }

    /// P18, P19: moves within one node.
    #[inline(always)]
    fn round(
        &mut self,
        rig: &Rig,
        Slot { clip, rate }: Slot,
        time: f64,
        offset: &mut Offset,
        items: &mut u32,
        observer: &mut impl Observer,
    ) -> Option<Finish> {
        let clip = &rig.clips[clip as usize];
        let distance = f64::from(rate) * time;
        let from = self.position as u32;
        let position = self.position + distance;
        self.position = position;
        // P22: the frame that a node ends on is shown but never left, so its hooks never fire.
        let (to, overrun) = if distance > 0.0 {
            let reached = position as u32;
            let to = reached.min(clip.high);
            if from < to {
                let slice = self.drift.slice(rate, time < 0.0);
                for (index, frame) in (from..).zip(&clip.frames[from as usize..to as usize]) {
                    offset.add(frame, |hooks| fire(hooks, 1, clip, index, items, observer));
                    offset.drift(slice);
                }
            }
            if reached <= clip.high {
                return None;
            }
            (to, position - f64::from(clip.high + 1))
        } else if distance < 0.0 {
            let (to, slice) = (
                (position as u32).max(clip.low),
                self.drift.slice(rate, time < 0.0),
            );
            for index in (to + 1..from + 1).rev() {
                offset.take_away(&clip.frames[index as usize], |hooks| {
                    fire(hooks, -1, clip, index, items, observer)
                });
                offset.drift(slice);
            }
            if position >= f64::from(clip.low) {
                return None;
            }
            (to, position - f64::from(clip.low))
        } else {
            if time.abs() > f64::from(SMALL) {
                offset.drift(self.drift.span(time as f32));
            }
            return None;
        };
        self.position = f64::from(to);
        let leftover = if rate.abs() > SMALL {
            overrun / f64::from(rate)
        } else {
            0.0
        };
        Some(Finish {
            leftover,
            frames_left: from.abs_diff(to),
        })
    }

    /// P21: moves the cursor from a finished node to its neighbour, which it returns.
    #[inline(always)]
    fn cross(&mut self, rig: &Rig, cursor: usize, backwards: bool, offset: &mut Offset) -> usize {
        let old = self.nodes[cursor];
        if (old.rate < 0.0) != backwards {
            offset.take_away(
                &rig.clips[old.clip as usize].frames[self.position as usize],
                |_| {},
            );
            offset.drift(self.drift.slice(old.rate, backwards));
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
        let climbs = if backwards { rate < 0.0 } else { rate > 0.0 };
        if climbs {
            offset.add(&clip.frames[clip.low as usize], |_| {});
            offset.drift(self.drift.slice(rate, backwards));
        }
        next
    }
}

impl Offset {
    /// P14. The frame's hooks, if it has any, are passed on.
    #[inline(always)]
    fn add(&mut self, frame: &Frame, hooks: impl FnOnce(&[Hook])) {
        self.origin.0 += self.rotated(frame.step).0;
        if let Some(rare) = &frame.rare {
            if let Some(turn) = rare.turn {
                self.turn(turn);
            }
            hooks(&rare.hooks);
        }
    }

    /// P14: the exact inverse of `add`, so the translation uses the new rotation.
    #[inline(always)]
    fn take_away(&mut self, frame: &Frame, hooks: impl FnOnce(&[Hook])) {
        if let Some(rare) = &frame.rare {
            if let Some(turn) = rare.turn {
                self.turn(turn.conjugate());
            }
            hooks(&rare.hooks);
        }
        self.origin.0 -= self.rotated(frame.step).0;
    }
}

/// P25, for frames left forwards.
#[inline(never)]
fn fire_all(clip: &Clip, frames: Range<u32>, observer: &mut impl Observer) {
    let mut items = 0;
    for index in frames {
        if let Some(rare) = &clip.frames[index as usize].rare {
            fire(&rare.hooks, 1, clip, index, &mut items, observer);
        }
    }
}

/// P25. `items` counts this advance's hooks and signals, and passes the limit once it is reported.
#[inline]
fn fire(
    hooks: &[Hook],
    direction: i32,
    clip: &Clip,
    frame: u32,
    items: &mut u32,
    observer: &mut impl Observer,
) {
    if *items > MAX_ITEMS {
        return;
    }
    for hook in hooks
        .iter()
        .filter(|hook| hook.direction == 0 || hook.direction == direction)
    {
        *items += 1;
        if *items > MAX_ITEMS {
            return observer.hazard(Hazard::HooksDropped);
        }
        observer.hook(clip.reel.id(), frame, hook);
    }
}

#[cfg(test)]
mod tests {
    use motion_table::{AnimationBuilder, AnimationId, HookPayload, Vec3};

    use super::*;
    use crate::selection::PendingQueue;
    use crate::{Reel, Settings};

    impl Observer for Vec<u32> {
        fn hook(&mut self, _: AnimationId, frame: u32, _: &Hook) {
            self.push(frame);
        }
    }

    #[test]
    fn coasting_gives_the_bits_and_hooks_of_a_round() {
        let animation = AnimationBuilder::new(AnimationId(0x0300_0001), 0, 40)
            .root_motion(|frame| Vec3::new(0.013, 0.1 + frame as f32 / 70.0, 0.0))
            .hook(3, HookPayload::DefaultScript)
            .hook(4, HookPayload::DefaultScript);
        let rig = Rig::scenery(Reel::new(animation.build()).ok(), Settings::default());
        let bits = |offset: Offset| {
            [offset.origin.0, offset.rotation.0].map(|v| v.to_array().map(f32::to_bits))
        };
        let (sideways, spin) = (Vec3::new(1.25, 0.0, 0.0), Vec3::new(0.1, 0.0, -1.5));
        for (velocity, omega) in [
            (Vec3::ZERO, Vec3::ZERO),
            (sideways, Vec3::ZERO),
            (sideways, spin),
        ] {
            let mut short = Queue::default();
            short.append(&rig, 0..1, 0.9);
            short.drift.set(velocity, omega);
            let mut plain = short.clone();
            let (mut short_hooks, mut plain_hooks) = (Vec::new(), Vec::new());
            for seconds in [0.01, 0.033, 0.2, 0.02, 0.07, 0.5] {
                let coasted = short.coast(&rig, seconds, &mut short_hooks).unwrap();
                let played = plain.run_rounds(
                    &rig,
                    seconds,
                    &mut PendingQueue::default(),
                    &mut plain_hooks,
                );
                assert_eq!(
                    (bits(coasted), short.position),
                    (bits(played), plain.position)
                );
            }
            assert_eq!([short_hooks, plain_hooks], [[3, 4]; 2]);
        }
    }
}
