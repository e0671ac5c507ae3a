//! Vectors, rotations and rigid transforms, with the same bits on every target.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use binrw::{BinRead, BinWrite};

use crate::lanes::{Point, Rotor};

/// A vector in metres: +X is right, +Y forward and +Z up.
#[derive(Clone, Copy, Debug, Default, PartialEq, BinRead, BinWrite)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Vec3 {
    /// Right, or east.
    pub x: f32,
    /// Forward, or north.
    pub y: f32,
    /// Up.
    pub z: f32,
}

impl Vec3 {
    /// All components 0.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// All components 1.
    pub const ONE: Self = Self::new(1.0, 1.0, 1.0);

    /// A vector from its components.
    #[inline]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// The length, in f64 so that no finite vector overflows.
    #[inline]
    pub fn length(self) -> f64 {
        let [x, y, z] = <[f32; 3]>::from(self).map(f64::from);
        (x * x + y * y + z * z).sqrt()
    }

    /// Whether no component is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        Point::from(self).is_finite()
    }
}

impl Add for Vec3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl From<[f32; 3]> for Vec3 {
    #[inline]
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for [f32; 3] {
    #[inline]
    fn from(v: Vec3) -> Self {
        [v.x, v.y, v.z]
    }
}

/// A rotation as a quaternion. The scalar comes **first**, as in the game's files and messages.
#[derive(Clone, Copy, Debug, PartialEq, BinRead, BinWrite)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Quat {
    /// The scalar part.
    pub w: f32,
    /// The vector part's x.
    pub x: f32,
    /// The vector part's y.
    pub y: f32,
    /// The vector part's z.
    pub z: f32,
}

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self::new(1.0, 0.0, 0.0, 0.0);

    /// A quaternion from its components, as given.
    #[inline]
    pub const fn new(w: f32, x: f32, y: f32, z: f32) -> Self {
        Self { w, x, y, z }
    }

    /// A right-handed rotation about `v` by its length in radians.
    pub fn from_rotation_vector(v: Vec3) -> Self {
        let angle = v.length();
        if angle == 0.0 {
            return Self::IDENTITY;
        }
        let (sin, cos) = libm::sincosf((angle * 0.5) as f32);
        let [x, y, z] = <[f32; 3]>::from(v).map(|c| (f64::from(c) / angle) as f32 * sin);
        Self::new(cos, x, y, z)
    }

    /// An upright rotation facing a compass heading in degrees: 0 is +Y and 90 is +X (M5).
    pub fn from_heading(degrees: f32) -> Self {
        let (sin, cos) = libm::sincos(-f64::from(degrees).to_radians() * 0.5);
        Self::new(cos as f32, 0.0, 0.0, sin as f32)
    }

    /// The compass heading of the forward axis, in 0..360 degrees (M5).
    pub fn heading(self) -> f32 {
        let [w, x, y, z] = <[f32; 4]>::from(self).map(f64::from);
        let east = 2.0 * (x * y - w * z);
        let north = w * w - x * x + y * y - z * z;
        Vec3::compass(east, north)
    }

    /// The inverse of a unit quaternion.
    #[inline]
    pub fn conjugate(self) -> Self {
        Self::new(self.w, -self.x, -self.y, -self.z)
    }

    /// This rotation at unit length, or `None` if it has no length or is not finite.
    #[inline]
    pub fn normalized(self) -> Option<Self> {
        let rotor = Rotor::from(self);
        if rotor.is_unit() {
            Some(self)
        } else {
            rotor.rescaled().map(Self::from)
        }
    }

    /// Whether no component is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        <[f32; 4]>::from(self).iter().all(|c| c.is_finite())
    }
}

impl Vec3 {
    /// The compass heading of this direction, in 0..360 degrees (M5).
    pub fn heading(self) -> f32 {
        Self::compass(f64::from(self.x), f64::from(self.y))
    }

    fn compass(east: f64, north: f64) -> f32 {
        let degrees = libm::atan2(east, north).to_degrees();
        let heading = if degrees < 0.0 {
            degrees + 360.0
        } else {
            degrees.abs()
        } as f32;
        if heading >= 360.0 { 0.0 } else { heading }
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// The Hamilton product.
impl Mul for Quat {
    type Output = Self;
    #[inline]
    fn mul(self, b: Self) -> Self {
        Rotor::from(b)
            .after(Rotor::from(self).product_columns())
            .into()
    }
}

/// Rotates a vector.
impl Mul<Vec3> for Quat {
    type Output = Vec3;
    #[inline]
    fn mul(self, v: Vec3) -> Vec3 {
        Rotor::from(self).rotate(v.into()).into()
    }
}

impl From<[f32; 4]> for Quat {
    /// From `[w, x, y, z]`.
    #[inline]
    fn from([w, x, y, z]: [f32; 4]) -> Self {
        Self { w, x, y, z }
    }
}

impl From<Quat> for [f32; 4] {
    /// As `[w, x, y, z]`.
    #[inline]
    fn from(q: Quat) -> Self {
        [q.w, q.x, q.y, q.z]
    }
}

/// An origin and a rotation: seven floats, `x y z` and then `w x y z`.
///
/// ```
/// # use motion_table::{Quat, Transform, Vec3};
/// let facing_east = Transform::from(Quat::from_heading(90.0));
/// let ahead = facing_east.then(Vec3::new(0.0, 2.0, 0.0).into());
/// assert!((ahead.origin - Vec3::new(2.0, 0.0, 0.0)).length() < 1e-6);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, BinRead, BinWrite)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
#[doc(alias("Frame", "AFrame"))]
pub struct Transform {
    /// The translation.
    pub origin: Vec3,
    /// The rotation.
    pub rotation: Quat,
}

impl Transform {
    /// No translation and no rotation.
    pub const IDENTITY: Self = Self::new(Vec3::ZERO, Quat::IDENTITY);

    /// A transform from its parts.
    #[inline]
    pub const fn new(origin: Vec3, rotation: Quat) -> Self {
        Self { origin, rotation }
    }

    /// This transform followed by `step`, which is given in this transform's own axes (P14).
    #[inline]
    #[must_use]
    #[doc(alias = "combine")]
    pub fn then(self, step: Self) -> Self {
        let rotation = (self.rotation * step.rotation).normalized();
        Self::new(
            self.origin + self.rotation * step.origin,
            rotation.unwrap_or(self.rotation),
        )
    }

    /// From this at 0 to `to` at 1: along a line, and by the shorter arc.
    #[inline]
    #[must_use]
    pub fn blended(self, to: Self, blend: f32) -> Self {
        let origin = self.origin + (to.origin - self.origin) * blend;
        if self.rotation == to.rotation {
            return Self { origin, ..self };
        }
        let [a, b]: [[f32; 4]; 2] = [self.rotation.into(), to.rotation.into()];
        let side = 1_f32.copysign((0..4).map(|at| a[at] * b[at]).sum());
        let mixed = Quat::from(std::array::from_fn(|at| {
            a[at] + (b[at] * side - a[at]) * blend
        }));
        Self::new(origin, mixed.normalized().unwrap_or(to.rotation))
    }

    /// Whether no component is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.origin.is_finite() && self.rotation.is_finite()
    }
}
