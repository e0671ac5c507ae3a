//! The arithmetic behind [`Quat`] and [`Vec3`], on values that stay in vector registers.
//!
//! Hot loops in the other runtime crates use these directly, because converting at each operation
//! would cost as much as the operation. Only IEEE arithmetic is used, in a fixed order, so every
//! target gives the same bits with or without vector instructions. Not part of the public interface.

use std::ops::{Add, Mul};

use wide::f32x4;

use crate::{Quat, Transform, Vec3};

/// With a squared length this near 1, dividing by the length would only add noise.
pub const UNIT_SLACK: f32 = 4.0 * f32::EPSILON;

/// The largest coordinate, scale or size of a model. The game's are under 1,000, and a product of
/// three of them is still finite.
pub const MAX_EXTENT: f32 = 1e9;

/// A model's coordinate, scale or size; or `otherwise` if it is NaN or past [`MAX_EXTENT`].
pub fn extent_or(extent: f32, otherwise: f32) -> f32 {
    if extent.abs() <= MAX_EXTENT {
        extent
    } else {
        otherwise
    }
}

/// A part as posing needs it (P29). What cannot be a rotation or a coordinate is none.
pub fn posable(Transform { origin, rotation }: Transform) -> Transform {
    let origin = <[f32; 3]>::from(origin).map(|along| extent_or(along, 0.0));
    Transform::new(origin.into(), rotation.normalized().unwrap_or_default())
}

/// A vector as `[x, y, z, 0]`.
#[derive(Clone, Copy, Debug)]
pub struct Point(pub f32x4);

/// A quaternion as `[w, x, y, z]`.
#[derive(Clone, Copy, Debug)]
pub struct Rotor(pub f32x4);

/// The value in every lane. Use it in place of arithmetic with a bare `f32`.
#[inline(always)]
pub fn splat(value: f32) -> f32x4 {
    // The library's own fills an array in a loop, which stays a loop through memory in a build for
    // size, as WebAssembly's is. Elsewhere it is the quicker.
    if cfg!(target_arch = "wasm32") {
        f32x4::from_array([value, value, value, value])
    } else {
        f32x4::splat(value)
    }
}

#[inline(always)]
fn shuffle<const A: usize, const B: usize, const C: usize, const D: usize>(v: f32x4) -> f32x4 {
    let lanes = v.to_array();
    f32x4::from_array([lanes[A], lanes[B], lanes[C], lanes[D]])
}

/// The dot product, in every lane.
#[inline(always)]
fn dot(a: f32x4, b: f32x4) -> f32x4 {
    let products = a * b;
    let pairs = products + shuffle::<1, 0, 3, 2>(products);
    pairs + shuffle::<2, 3, 0, 1>(pairs)
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self(f32x4::ZERO);

    /// Whether every component of both vectors is 0.
    #[inline(always)]
    pub fn both_zero(self, other: Self) -> bool {
        (self.0 | other.0).simd_ne(f32x4::ZERO).none()
    }

    /// Whether no component is NaN or infinite: only a finite number times 0 is 0.
    #[inline(always)]
    pub fn is_finite(self) -> bool {
        (self.0 * f32x4::ZERO).simd_ne(f32x4::ZERO).none()
    }
}

impl Add for Point {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self(self.0 * splat(factor))
    }
}

impl Rotor {
    /// No rotation.
    pub const IDENTITY: Self = Self(f32x4::from_array([1.0, 0.0, 0.0, 0.0]));

    /// Whether this is exactly no rotation.
    #[inline(always)]
    pub fn is_identity(self) -> bool {
        self.0.simd_ne(Self::IDENTITY.0).none()
    }

    /// The inverse of a unit quaternion.
    #[inline(always)]
    pub fn conjugate(self) -> Self {
        Self(self.0 ^ f32x4::from_array([0.0, -0.0, -0.0, -0.0]))
    }

    /// The columns of the map from q to `self * q`.
    #[inline(always)]
    pub(crate) fn product_columns(self) -> [f32x4; 4] {
        [
            self.0,
            shuffle::<1, 0, 3, 2>(self.0) ^ f32x4::from_array([-0.0, 0.0, 0.0, -0.0]),
            shuffle::<2, 3, 0, 1>(self.0) ^ f32x4::from_array([-0.0, -0.0, 0.0, 0.0]),
            shuffle::<3, 2, 1, 0>(self.0) ^ f32x4::from_array([-0.0, 0.0, -0.0, 0.0]),
        ]
    }

    /// The Hamilton product of the quaternion that has these `columns`, and this one.
    #[inline(always)]
    pub(crate) fn after(self, [a, b, c, d]: [f32x4; 4]) -> Self {
        let [w, x, y, z] = self.0.to_array();
        Self((a * splat(w) + b * splat(x)) + (c * splat(y) + d * splat(z)))
    }

    /// This rotation followed by `other`, normalised; unchanged if that cannot be (P14).
    #[inline(always)]
    pub fn then(self, other: Self) -> Self {
        let product = other.after(self.product_columns());
        if product.is_unit() {
            product
        } else {
            product.rescaled().unwrap_or(self)
        }
    }

    /// The same for two unit rotations, where one Newton step normalises to the last bit.
    #[inline(always)]
    pub fn then_unit(self, other: Self) -> Self {
        let Self(product) = other.after(self.product_columns());
        Self(product * (dot(product, product) * splat(-0.5) + splat(1.5)))
    }

    /// Rotates a vector.
    #[inline(always)]
    pub fn rotate(self, Point(v): Point) -> Point {
        let (yzx, zxy) = (shuffle::<2, 3, 1, 0>(self.0), shuffle::<3, 1, 2, 0>(self.0));
        let cross = |v| yzx * shuffle::<2, 0, 1, 3>(v) - zxy * shuffle::<1, 2, 0, 3>(v);
        let once = cross(v);
        let twice = once + once;
        Point(v + twice * shuffle::<0, 0, 0, 0>(self.0) + cross(twice))
    }

    #[inline(always)]
    pub(crate) fn is_unit(self) -> bool {
        (dot(self.0, self.0).to_array()[0] - 1.0).abs() <= UNIT_SLACK
    }

    /// Divided by its length, which is taken in f64 so that it cannot overflow.
    #[cold]
    pub(crate) fn rescaled(self) -> Option<Self> {
        let wide = self.0.to_array().map(f64::from);
        let length = wide.iter().map(|c| c * c).sum::<f64>().sqrt();
        (length > 0.0 && length.is_finite()).then(|| Self(wide.map(|c| (c / length) as f32).into()))
    }
}

impl From<Vec3> for Point {
    #[inline(always)]
    fn from(v: Vec3) -> Self {
        Self(f32x4::from_array([v.x, v.y, v.z, 0.0]))
    }
}

impl From<Point> for Vec3 {
    #[inline(always)]
    fn from(point: Point) -> Self {
        let [x, y, z, _] = point.0.to_array();
        Self { x, y, z }
    }
}

impl From<Quat> for Rotor {
    #[inline(always)]
    fn from(q: Quat) -> Self {
        Self(f32x4::from_array(q.into()))
    }
}

impl From<Rotor> for Quat {
    #[inline(always)]
    fn from(rotor: Rotor) -> Self {
        rotor.0.to_array().into()
    }
}
