//! Planes, and the little vector arithmetic that bodies need.

use motion_table::{Quat, Vec3};

/// Retail's one tolerance, for lengths, speeds and angles alike.
pub(crate) const EPSILON: f32 = 0.0002;
pub(crate) const UP: Vec3 = Vec3::new(0.0, 0.0, 1.0);
/// The least upward part of the normal of ground that can be walked on: 48.381° (B27).
pub(crate) const WALKABLE: f32 = 0.664_174_14;

/// What a body touches: the points p at which `normal` · p + `d` is 0, in the coordinates of the
/// body's landblock.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Plane {
    /// The unit normal, which points out of the ground.
    pub normal: Vec3,
    /// The signed distance of the landblock's corner, at height 0, from the plane.
    pub d: f32,
    /// Whether there is water here, so that the body stands below the plane (B34).
    pub water: bool,
}

impl Plane {
    /// A dry, level plane.
    #[inline]
    pub const fn level(height: f32) -> Self {
        Self {
            normal: UP,
            d: -height,
            water: false,
        }
    }

    /// The dry plane through `point` with this unit normal.
    #[inline]
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self {
            normal,
            d: -dot(normal, point),
            water: false,
        }
    }

    /// How far `point` is in front of the plane; negative behind it.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        dot(self.normal, point) + self.d
    }

    /// Whether it is gentle enough to stand on (B27).
    #[inline]
    pub fn is_walkable(&self) -> bool {
        self.normal.z >= WALKABLE
    }

    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        is_unit(self.normal) && self.d.is_finite()
    }
}

#[inline(always)]
pub(crate) fn dot(a: Vec3, b: Vec3) -> f32 {
    a.x * b.x + a.y * b.y + a.z * b.z
}

#[inline]
pub(crate) fn cross(a: Vec3, b: Vec3) -> Vec3 {
    Vec3::new(
        a.y * b.z - a.z * b.y,
        a.z * b.x - a.x * b.z,
        a.x * b.y - a.y * b.x,
    )
}

/// `v` less its part along a unit vector.
#[inline(always)]
pub(crate) fn without(v: Vec3, unit: Vec3) -> Vec3 {
    v - unit * dot(v, unit)
}

#[inline(always)]
pub(crate) fn is_shorter_than_epsilon(v: Vec3) -> bool {
    dot(v, v) < EPSILON * EPSILON
}

/// Whether every number is 0, in one comparison.
#[inline(always)]
pub(crate) fn is_zero(numbers: &[f32]) -> bool {
    let bits = numbers.iter().fold(0, |bits, each| bits | each.to_bits());
    bits << 1 == 0
}

#[inline(always)]
pub(crate) fn are_zero<const N: usize>(vectors: [Vec3; N]) -> bool {
    is_zero(vectors.map(<[f32; 3]>::from).as_flattened())
}

/// Whether it is within ε of zero on every axis.
#[inline(always)]
pub(crate) fn is_negligible(v: Vec3) -> bool {
    v.x.abs() <= EPSILON && v.y.abs() <= EPSILON && v.z.abs() <= EPSILON
}

#[inline]
pub(crate) fn is_unit(v: Vec3) -> bool {
    (dot(v, v) - 1.0).abs() <= 0.001
}

/// `v` at unit length, unless it is shorter than ε.
pub(crate) fn direction(v: Vec3) -> Option<Vec3> {
    (!is_shorter_than_epsilon(v)).then(|| v * dot(v, v).sqrt().recip())
}

/// The rotation that points +y along `path`, without roll (B26).
pub(crate) fn facing(path: Vec3) -> Quat {
    let [x, y, z] = <[f32; 3]>::from(path).map(f64::from);
    let over_ground = (x * x + y * y).sqrt();
    let (pitch_cos, pitch_sin) = half_angle(over_ground, z);
    let (cos, sin) = half_angle(y, -x);
    let parts = [
        cos * pitch_cos,
        cos * pitch_sin,
        sin * pitch_sin,
        sin * pitch_cos,
    ];
    parts.map(|part| part as f32).into()
}

/// The cosine and sine of half the angle of (x, y), which is taken as 0 for (0, 0). The sum of a
/// unit vector and the x axis bisects them, so no trigonometry is needed.
fn half_angle(x: f64, y: f64) -> (f64, f64) {
    let length = (x * x + y * y).sqrt();
    if length == 0.0 {
        return (1.0, 0.0);
    }
    // Near a half turn that sum cancels, and this form of the same direction does not.
    let (cos, sin) = if x >= 0.0 {
        (length + x, y)
    } else {
        (y.abs(), (length - x).copysign(y))
    };
    let scale = (cos * cos + sin * sin).sqrt().recip();
    (cos * scale, sin * scale)
}

/// `rotation`, turned about the vertical to the heading of `path`. Its pitch stays; its roll goes.
pub(crate) fn heading_along(rotation: Quat, path: Vec3) -> Quat {
    let forward = rotation * Vec3::new(0.0, 1.0, 0.0);
    let level = direction(Vec3 { z: 0.0, ..path }).unwrap_or(Vec3::new(0.0, 1.0, 0.0));
    let over_ground = (forward.x * forward.x + forward.y * forward.y).sqrt();
    facing(level * over_ground + UP * forward.z)
}

/// The rotation `share` of the way from one to another, along the shorter arc.
pub(crate) fn slerp(from: Quat, to: Quat, share: f32) -> Quat {
    let (a, b) = (<[f32; 4]>::from(from), <[f32; 4]>::from(to));
    let cos = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    let mut weights = [1.0 - share, share];
    if 1.0 - cos.abs() > EPSILON {
        let angle = libm::acosf(cos.abs());
        weights = weights.map(|weight| libm::sinf(weight * angle));
    }
    let mixed = std::array::from_fn(|k| a[k] * weights[0] + b[k] * weights[1].copysign(cos));
    Quat::from(mixed).normalized().unwrap_or(to)
}
