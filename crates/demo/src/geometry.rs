//! The vector operations that modelling needs and playback does not.

use motion_table::{Quat, Vec3};

pub(crate) const X: Vec3 = Vec3::new(1.0, 0.0, 0.0);
pub(crate) const Y: Vec3 = Vec3::new(0.0, 1.0, 0.0);
pub(crate) const Z: Vec3 = Vec3::new(0.0, 0.0, 1.0);

pub(crate) fn unit(v: Vec3) -> Vec3 {
    v * (1.0 / v.length()) as f32
}

/// A right-handed rotation about a unit axis.
pub(crate) fn about(axis: Vec3, degrees: f32) -> Quat {
    Quat::from_rotation_vector(axis * degrees.to_radians())
}

/// A rotation from degrees about each axis: x leans back, y leans right and z turns left.
pub(crate) fn orient(degrees: Vec3) -> Quat {
    about(Z, degrees.z) * about(X, degrees.x) * about(Y, degrees.y)
}
