//! A moment of playback, detached from its sequencer.

use super::Pose;
use crate::playback::{Queue, Slot};
use crate::rig::Clip;
use crate::{Node, Rig};

/// How a pose is taken from between frames (D8). It never changes the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sampling {
    /// The frame that the cursor is on, as in retail (P28).
    #[default]
    WholeFrames,
    /// Blended towards the next frame of the same clip, by the shortest arc. The last frame of a
    /// link holds, and so does that of a cycle whose ends do not meet.
    Smooth,
}

/// What is being shown: enough to pose the parts, given the same [`Rig`].
///
/// ```
#[doc = include_str!("../doctest_rig.txt")]
/// # let mut sequencer = Sequencer::new(rig.clone());
/// # sequencer.initialise(&mut ());
/// // The cycle plays 8 frames a second.
/// let playhead = sequencer.playhead().ahead(0.5);
/// let shown = std::thread::spawn(move || playhead.frame(&rig)).join().unwrap();
/// assert_eq!(shown.map(|(_node, frame)| frame), Some(4.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playhead {
    current: Option<Slot>,
    /// The node after `current`, unless `current` loops.
    next: Option<Slot>,
    /// Whether `next` is the cycle.
    next_loops: bool,
    position: f64,
    /// Seconds to look ahead of `position`.
    lead: f64,
}

/// A playhead with its look-ahead spent.
struct Moment {
    slot: Slot,
    position: f64,
    loops: bool,
}

/// How far to look ahead when drawing. A time that is negative or not finite counts as 0.
#[inline(always)]
pub(crate) fn look_ahead(seconds: f32) -> f32 {
    if seconds.is_finite() {
        seconds.max(0.0)
    } else {
        0.0
    }
}

impl Playhead {
    #[inline]
    pub(crate) fn new(queue: &Queue) -> Self {
        let (current, next) = (queue.nodes.first().copied(), queue.nodes.get(1).copied());
        Self {
            current,
            next,
            next_loops: queue.nodes.len() == 2,
            position: queue.position,
            lead: 0.0,
        }
    }

    /// The moment `seconds` later, if no request comes first: for drawing between steps.
    /// It sees as far as the end of the next node. A negative or non-finite time counts as 0.
    #[inline]
    #[must_use]
    pub fn ahead(self, seconds: f32) -> Self {
        Self {
            lead: self.lead + f64::from(look_ahead(seconds)),
            ..self
        }
    }

    /// The node being shown and the position in its animation; `None` if nothing is playing.
    pub fn frame(&self, rig: &Rig) -> Option<(Node, f64)> {
        let Moment { slot, position, .. } = self.moment(rig)?;
        Some((
            rig.clips.get(slot.clip as usize)?.describe(slot.rate),
            position,
        ))
    }

    /// The parts at this moment; `None` if nothing is playing. `rig` must be the rig that the
    /// playhead came from: another gives a meaningless pose or none.
    #[inline(always)]
    pub fn pose<'a>(&self, rig: &'a Rig, sampling: Sampling) -> Option<Pose<'a>> {
        let moment = self.moment(rig)?;
        let clip = rig.clips.get(moment.slot.clip as usize)?;
        let following = if sampling == Sampling::Smooth {
            moment.following(clip)
        } else {
            None
        };
        Some(Pose::of(&clip.reel, moment.frame(), following))
    }

    /// The frame that [`Sampling::Smooth`] blends towards, and how far from 0 to 1, for a renderer
    /// that holds the animations itself. `None` if the [`frame`](Self::frame) is shown as it is.
    pub fn following(&self, rig: &Rig) -> Option<(u32, f32)> {
        let moment = self.moment(rig)?;
        moment.following(rig.clips.get(moment.slot.clip as usize)?)
    }

    #[inline(always)]
    fn moment(&self, rig: &Rig) -> Option<Moment> {
        let now = Moment {
            slot: self.current?,
            position: self.position,
            loops: self.next.is_none(),
        };
        if self.lead == 0.0 {
            return Some(now);
        }
        let (moment, leftover) = now.play(rig, self.lead)?;
        let (Some(slot), Some(leftover)) = (self.next, leftover) else {
            return Some(moment);
        };
        let position = rig
            .clips
            .get(slot.clip as usize)?
            .start(slot.rate, rig.settings.frame_epsilon());
        Some(
            Moment {
                slot,
                position,
                loops: self.next_loops,
            }
            .play(rig, leftover)?
            .0,
        )
    }
}

impl Moment {
    #[inline]
    fn frame(&self) -> u32 {
        self.position as u32
    }

    #[inline(always)]
    fn following(&self, clip: &Clip) -> Option<(u32, f32)> {
        // In either direction a frame is shown exactly as it is entered, as whole frames show it.
        let frame = self.frame();
        let fraction = (self.position - f64::from(frame)) as f32;
        let (next, wrapped, blend) = if self.slot.rate < 0.0 {
            (
                (frame > clip.low).then(|| frame - 1),
                clip.high,
                1.0 - fraction,
            )
        } else {
            ((frame < clip.high).then(|| frame + 1), clip.low, fraction)
        };
        let next = next.or((self.loops && clip.seamless).then_some(wrapped))?;
        Some((next, blend))
    }

    /// Moves on within the node. A link that finishes stays at its end, with the time left over.
    #[inline(always)]
    fn play(self, rig: &Rig, seconds: f64) -> Option<(Self, Option<f64>)> {
        let (clip, rate) = (rig.clips.get(self.slot.clip as usize)?, self.slot.rate);
        let (low, top) = (f64::from(clip.low), f64::from(clip.high + 1));
        let position = self.position + f64::from(rate) * seconds;
        if (low..top).contains(&position) {
            return Some((Self { position, ..self }, None));
        }
        let epsilon = rig.settings.frame_epsilon();
        let overrun = position - if rate < 0.0 { low } else { top };
        Some(if self.loops {
            let start = clip.start(rate, epsilon);
            let lap = if rate < 0.0 { start - low } else { top - low };
            (
                Self {
                    position: start + overrun % lap,
                    ..self
                },
                None,
            )
        } else {
            (
                Self {
                    position: clip.end(rate, epsilon),
                    ..self
                },
                Some(overrun / f64::from(rate)),
            )
        })
    }
}
