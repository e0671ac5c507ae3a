//! An animation as poses, before it is solved into a record.

use motion_table::{HookPayload, Vec3};

use super::pose::{Foot, Pose};
use crate::curve::{Mix, ease, sample, sine};
use crate::geometry::Y;

#[derive(Default)]
pub(super) struct Take {
    pub poses: Vec<Pose>,
    /// Metres forward from each frame to the next; empty without root motion.
    pub steps: Vec<f32>,
    pub hooks: Vec<(usize, HookPayload)>,
}

/// One end of a [`Take::stepping`]: a pose, and the metres a frame at which it travels.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub pose: Pose,
    pub pace: f32,
}

impl From<Pose> for Moment {
    fn from(pose: Pose) -> Self {
        Self { pose, pace: 0.0 }
    }
}

/// When a foot leaves the ground and lands, as fractions of a take.
pub(super) type Window = (f32, f32);

impl Take {
    /// `count` frames at phases from 0 up to, but not including, 1.
    pub(super) fn of(count: usize, pose: impl Fn(f32) -> Pose) -> Self {
        let poses = (0..count)
            .map(|frame| pose(frame as f32 / count as f32))
            .collect();
        Self {
            poses,
            ..Self::default()
        }
    }

    /// Eases through poses at the given frames, of which the last is the take's last.
    pub(super) fn keyed(keys: &[(f32, Pose)]) -> Self {
        let last = keys[keys.len() - 1].0 as usize;
        let poses = (0..=last).map(|frame| sample(keys, frame as f32)).collect();
        Self {
            poses,
            ..Self::default()
        }
    }

    /// A link in which each foot takes one step, or none, while the pace changes evenly.
    ///
    /// The move out of a link's last frame is the first root frame of what follows it (P22), so
    /// the pace has become `to`'s by then, and `to` itself is the frame after the last.
    pub(super) fn stepping(
        count: usize,
        from: Moment,
        to: Moment,
        windows: [Option<Window>; 2],
    ) -> Self {
        let pace = |frame: usize| from.pace.mix(to.pace, frame as f32 / (count - 1) as f32);
        let steps: Vec<f32> = (0..count).map(pace).collect();
        let distance: f32 = steps.iter().sum();
        let mut take = Self::of(count, |t| {
            let mut pose = from.pose.mix(to.pose, ease(t));
            for (side, window) in windows.into_iter().enumerate() {
                let mut landing = to.pose.feet[side];
                landing.at += Y * distance;
                pose.feet[side] = step(from.pose.feet[side], landing, window, t);
            }
            pose
        });
        let mut travelled = Vec3::ZERO;
        for (pose, step) in take.poses.iter_mut().zip(&steps) {
            pose.feet.iter_mut().for_each(|foot| foot.at -= travelled);
            travelled.y += step;
        }
        if distance > 0.0 {
            take.steps = steps;
        }
        take
    }

    pub(super) fn hook(mut self, frame: usize, hook: HookPayload) -> Self {
        self.hooks.push((frame, hook));
        self
    }
}

/// A foot on its way between two places on the ground. With no window it only rolls.
fn step(from: Foot, to: Foot, window: Option<Window>, t: f32) -> Foot {
    let pitch = from.pitch.mix(to.pitch, ease(t));
    let Some((lift, land)) = window else {
        return Foot { pitch, ..from };
    };
    let progress = ((t - lift) / (land - lift)).clamp(0.0, 1.0);
    let mut foot = from.mix(to, ease(progress));
    let length = (to.at - from.at).length() as f32;
    foot.at.z += (0.03 + 0.06 * length) * sine(progress / 2.0);
    // A foot that ends in the air peels off the ground beforehand; any other lands as it ends.
    if to.at.z > 0.0 {
        foot.pitch = from.pitch.mix(to.pitch, t * t);
    }
    foot
}

/// The first footstep of the object's sound table.
pub(super) fn footstep() -> HookPayload {
    HookPayload::SoundTable { sound: 0x37 }
}

/// A blow with a part, which reaches a metre ahead and 30° to each side.
pub(super) fn strike(part: u32, height: f32) -> HookPayload {
    HookPayload::Attack {
        part,
        left: [-0.5, 0.866],
        right: [0.5, 0.866],
        radius: 1.0,
        height,
    }
}
