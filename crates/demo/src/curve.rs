//! Blending and easing.

use std::f32::consts::TAU;

use motion_table::Vec3;

/// A value that can be blended with another of its kind.
pub(crate) trait Mix: Copy {
    /// `self` at 0 and `other` at 1.
    fn mix(self, other: Self, t: f32) -> Self;
}

impl Mix for f32 {
    fn mix(self, other: Self, t: f32) -> Self {
        self + (other - self) * t
    }
}

impl Mix for Vec3 {
    fn mix(self, other: Self, t: f32) -> Self {
        self + (other - self) * t
    }
}

impl<T: Mix> Mix for [T; 2] {
    fn mix(self, other: Self, t: f32) -> Self {
        [self[0].mix(other[0], t), self[1].mix(other[1], t)]
    }
}

/// Rises from 0 to 1 as `t` does, at rest at both ends and beyond them.
pub(crate) fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The value at `time` of a curve that eases from key to key. The keys ascend in time.
pub(crate) fn sample<T: Mix>(keys: &[(f32, T)], time: f32) -> T {
    match keys.iter().position(|&(at, _)| time < at) {
        Some(0) => keys[0].1,
        Some(next) => {
            let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
            from.mix(to, ease((time - start) / (end - start)))
        }
        None => keys[keys.len() - 1].1,
    }
}

/// The sine of an angle in whole turns.
pub(crate) fn sine(turns: f32) -> f32 {
    libm::sinf(turns * TAU)
}

/// The cosine of an angle in whole turns.
pub(crate) fn cosine(turns: f32) -> f32 {
    libm::cosf(turns * TAU)
}
