//! Cycles that travel. A planted foot moves back through the object's space exactly as fast as
//! the object moves on, so it stands still in the world.

use motion_table::Vec3;

use super::pose::{Foot, LEFT, Pose, RIGHT, SIDES, STANDING, arm};
use super::take::{Moment, Take, footstep};
use crate::FRAME_RATE;
use crate::curve::{cosine, ease, sample, sine};
use crate::geometry::{Z, about};

/// Metres a second to the right, which the interpreter assumes of every table (I13).
pub(super) const SIDESTEP_SPEED: f32 = 1.25;
/// Radians a second about z; negative is to the right.
pub(super) const TURN_RATE: f32 = -1.5;

/// The timing of the feet. The right foot lands at phase 0, and the left half a lap later.
struct Footwork {
    frames: usize,
    /// The part of a lap for which a foot is planted.
    planted: f32,
    clearance: f32,
    /// Under 1, the foot is highest early in its swing.
    skew: f32,
    /// The foot's pitch through its own lap.
    roll: &'static [(f32, f32)],
}

impl Footwork {
    /// `place` moves a foot to where it is when the body has travelled some laps since it landed.
    fn feet(&self, rest: [Foot; 2], phase: f32, place: impl Fn(&mut Foot, f32)) -> [Foot; 2] {
        [(LEFT, 0.5), (RIGHT, 0.0)].map(|(side, offset)| {
            let own = (phase + offset).fract();
            let swing = ((own - self.planted) / (1.0 - self.planted)).max(0.0);
            let mut foot = rest[side];
            place(&mut foot, own - ease(swing));
            foot.at.z = self.clearance * sine(libm::powf(swing, self.skew) / 2.0);
            foot.pitch = sample(self.roll, own);
            foot
        })
    }

    /// A footstep sounds a frame after the landing: frame 0's hooks are silent in reverse (P22).
    fn lap(&self, pose: impl Fn(f32) -> Pose) -> Take {
        Take::of(self.frames, pose)
            .hook(1, footstep())
            .hook(self.frames / 2 + 1, footstep())
    }

    fn seconds(&self) -> f32 {
        self.frames as f32 / FRAME_RATE
    }
}

/// Walking or running. These move by root frames, as the game's own do.
pub(super) struct Gait {
    footwork: Footwork,
    /// Metres a frame.
    pace: f32,
    /// How far ahead of the body a foot lands.
    reach: f32,
    /// The pelvis: its mean height, its rise and fall, and the phase at which it is lowest.
    height: f32,
    bounce: f32,
    lowest: f32,
    lean: f32,
    twist: f32,
    arm_swing: f32,
    elbow: f32,
}

/// 1.5 m/s. The reach is a quarter of the stride, and so is the travel of each link, which lets
/// one foot stay planted throughout it.
pub(super) const WALK: Gait = Gait {
    footwork: Footwork {
        frames: 28,
        planted: 0.6,
        clearance: 0.045,
        skew: 1.0,
        roll: &[
            (0.0, 16.0),
            (0.12, 0.0),
            (0.3, 0.0),
            (0.66, -48.0),
            (1.0, 16.0),
        ],
    },
    pace: 0.05,
    reach: 0.35,
    height: 0.916,
    bounce: 0.022,
    lowest: 0.02,
    lean: 3.0,
    twist: 6.0,
    arm_swing: 22.0,
    elbow: 22.0,
};

/// 4 m/s, the speed that the interpreter assumes at take-off (I50).
pub(super) const RUN: Gait = Gait {
    footwork: Footwork {
        frames: 20,
        planted: 0.3,
        clearance: 0.27,
        skew: 0.85,
        roll: &[
            (0.0, 8.0),
            (0.06, 0.0),
            (0.12, 0.0),
            (0.45, -85.0),
            (0.95, 8.0),
        ],
    },
    pace: 4.0 / FRAME_RATE,
    reach: 0.28,
    height: 0.9,
    bounce: 0.035,
    lowest: 0.13,
    lean: 12.0,
    twist: 9.0,
    arm_swing: 42.0,
    elbow: 88.0,
};

impl Gait {
    pub(super) fn cycle(&self) -> Take {
        Take {
            steps: vec![self.pace; self.footwork.frames],
            ..self.footwork.lap(|phase| self.pose(phase))
        }
    }

    /// The cycle's first frame, which its links lead to and from.
    pub(super) fn first(&self) -> Moment {
        Moment {
            pose: self.pose(0.0),
            pace: self.pace,
        }
    }

    fn pose(&self, phase: f32) -> Pose {
        let stride = self.pace * self.footwork.frames as f32;
        // The limbs are furthest apart a quarter of a lap before the legs pass each other.
        let right_leads = cosine(phase + 0.25 - self.footwork.planted / 2.0);
        let height = self.height - self.bounce * cosine(2.0 * (phase - self.lowest));
        let twist = self.twist * right_leads;
        Pose {
            pelvis: Vec3::new(0.015 * sine(phase), 0.02, height),
            hips: Vec3::new(-self.lean * 0.6, -2.0 * sine(phase), twist),
            spine: Vec3::new(-self.lean * 0.4, 2.5 * sine(phase), -2.0 * twist),
            head: Vec3::new(self.lean * 0.7, 0.0, twist),
            arms: SIDES.map(|side| {
                let forward = -side * right_leads;
                let swing = self.arm_swing * (forward - 0.15);
                arm(swing, 8.0, 12.0, self.elbow + 12.0 * forward)
            }),
            feet: self.footwork.feet(STANDING.feet, phase, |foot, laps| {
                foot.at.y = self.reach - stride * laps;
            }),
        }
    }
}

/// A shuffle to the right in which the feet never cross. The table's velocity moves it.
pub(super) fn sidestep(stance: Pose) -> Take {
    let footwork = Footwork {
        frames: 14,
        planted: 0.5,
        clearance: 0.06,
        skew: 1.0,
        roll: &[(0.3, 0.0), (0.65, -16.0), (1.0, 0.0)],
    };
    let stride = SIDESTEP_SPEED * footwork.seconds();
    let mut apart = stance.feet;
    (apart[LEFT].at.x, apart[RIGHT].at.x) = (-0.24, 0.24);
    footwork.lap(|lap| {
        // It starts with the feet together, as near as it comes to standing.
        let phase = lap + 0.5;
        let mut pose = stance;
        pose.pelvis.z = 0.87 - 0.025 * cosine(phase);
        pose.spine += Vec3::new(-5.0, 3.0 * sine(phase), 0.0);
        for arm in &mut pose.arms {
            arm.spread += 8.0 + 5.0 * cosine(phase);
            arm.elbow += 10.0;
        }
        pose.feet = footwork.feet(apart, phase, |foot, laps| {
            foot.at.x += stride * (footwork.planted / 2.0 - laps);
        });
        pose
    })
}

/// Stepping round to the right on the spot. The table's omega turns it.
pub(super) fn turn(stance: Pose) -> Take {
    let footwork = Footwork {
        frames: 20,
        planted: 0.55,
        clearance: 0.05,
        skew: 1.0,
        roll: &[(0.5, 0.0), (0.7, -12.0), (1.0, 0.0)],
    };
    let degrees_a_lap = TURN_RATE.to_degrees() * footwork.seconds();
    footwork.lap(|lap| {
        let phase = lap + 0.5;
        let mut pose = stance;
        pose.pelvis += Vec3::new(0.025 * sine(phase), 0.0, -0.008);
        pose.feet = footwork.feet(stance.feet, phase, |foot, laps| {
            let degrees = degrees_a_lap * (footwork.planted / 2.0 - laps);
            foot.at = about(Z, degrees) * foot.at;
            foot.yaw += degrees;
        });
        pose
    })
}
