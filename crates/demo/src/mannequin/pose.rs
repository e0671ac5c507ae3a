//! What an animator sets, and the poses that the mannequin rests in. Angles are in degrees.

use motion_table::Vec3;

use crate::curve::Mix;

pub(super) const LEFT: usize = 0;
pub(super) const RIGHT: usize = 1;
/// The sign of x on the left and on the right.
pub(super) const SIDES: [f32; 2] = [-1.0, 1.0];

/// The trunk and arms by their angles, and the legs by where the feet are.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// The point between the hip joints.
    pub pelvis: Vec3,
    pub hips: Vec3,
    pub spine: Vec3,
    pub head: Vec3,
    pub arms: [Arm; 2],
    pub feet: [Foot; 2],
}

/// Angles from an arm that hangs straight. They mean the same on both sides.
#[derive(Clone, Copy)]
pub(super) struct Arm {
    /// Forwards.
    pub swing: f32,
    /// Away from the body.
    pub spread: f32,
    /// Inwards, about the upper arm.
    pub twist: f32,
    pub elbow: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Foot {
    /// The point under the ankle if the foot were flat; z is the clearance above the ground.
    pub at: Vec3,
    /// Toes up.
    pub pitch: f32,
    /// Toes to the left.
    pub yaw: f32,
}

pub(super) const fn arm(swing: f32, spread: f32, twist: f32, elbow: f32) -> Arm {
    Arm {
        swing,
        spread,
        twist,
        elbow,
    }
}

pub(super) const fn foot(x: f32, y: f32, z: f32, pitch: f32, yaw: f32) -> Foot {
    Foot {
        at: Vec3::new(x, y, z),
        pitch,
        yaw,
    }
}

macro_rules! mix_fields {
    ($name:ident: $($field:ident),+) => {
        impl Mix for $name {
            fn mix(self, other: Self, t: f32) -> Self {
                Self { $($field: self.$field.mix(other.$field, t)),+ }
            }
        }
    };
}

mix_fields!(Pose: pelvis, hips, spine, head, arms, feet);
mix_fields!(Arm: swing, spread, twist, elbow);
mix_fields!(Foot: at, pitch, yaw);

pub(super) const STANDING: Pose = Pose {
    pelvis: Vec3::new(0.0, 0.02, 0.933),
    hips: Vec3::ZERO,
    spine: Vec3::ZERO,
    head: Vec3::ZERO,
    arms: [arm(-3.0, 7.0, 10.0, 14.0); 2],
    feet: [
        foot(-0.105, 0.0, 0.0, 0.0, 6.0),
        foot(0.105, 0.0, 0.0, 0.0, -6.0),
    ],
};

/// A boxer's stance, left side leading.
pub(super) const GUARD: Pose = Pose {
    pelvis: Vec3::new(0.0, 0.0, 0.86),
    hips: Vec3::new(-4.0, 0.0, -24.0),
    spine: Vec3::new(-8.0, 0.0, 4.0),
    head: Vec3::new(4.0, 0.0, 20.0),
    arms: [arm(48.0, 8.0, 8.0, 100.0), arm(28.0, 8.0, 26.0, 125.0)],
    feet: [
        foot(-0.13, 0.19, 0.0, 0.0, -8.0),
        foot(0.17, -0.22, 0.0, 0.0, -35.0),
    ],
};

pub(super) const AIRBORNE: Pose = Pose {
    pelvis: Vec3::new(0.0, 0.0, 1.08),
    hips: Vec3::new(-4.0, 0.0, 0.0),
    spine: Vec3::new(-8.0, 0.0, 0.0),
    head: Vec3::new(-10.0, 0.0, 0.0),
    arms: [arm(15.0, 70.0, -35.0, 40.0); 2],
    feet: [
        foot(-0.13, 0.05, 0.33, -25.0, 6.0),
        foot(0.13, -0.2, 0.26, -45.0, -6.0),
    ],
};

/// On the ground with the knees drawn up and the arms across them.
pub(super) const SEATED: Pose = Pose {
    pelvis: Vec3::new(0.0, -0.52, 0.115),
    hips: Vec3::new(16.0, 0.0, 0.0),
    spine: Vec3::new(-36.0, 0.0, 0.0),
    head: Vec3::new(16.0, 0.0, 0.0),
    arms: [arm(84.0, 2.0, 62.0, 48.0); 2],
    ..STANDING
};
