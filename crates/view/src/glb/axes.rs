//! From the game's axes (x right, y forward, z up) to glTF's (x left, y up, z forward).
//! Both are right-handed, so this is a rotation, and triangles keep their winding.

use acmotion::{Quat, Vec3};

pub(super) fn point(Vec3 { x, y, z }: Vec3) -> [f32; 3] {
    [0.0 - x, z, y].map(finite)
}

pub(super) fn scale(Vec3 { x, y, z }: Vec3) -> [f32; 3] {
    [x, z, y].map(finite)
}

/// An animation's part frames are not checked when it is loaded, and glTF forbids NaN.
fn finite(number: f32) -> f32 {
    if number.is_finite() { number } else { 0.0 }
}

/// Each as x, y, z, w, and on the same side as the one before: Blender blends them number by number.
pub(super) fn rotations(path: impl Iterator<Item = Quat>) -> Vec<[f32; 4]> {
    let mut last = [0.0, 0.0, 0.0, 1.0];
    let convert = |rotation: Quat| {
        let Quat { w, x, y, z } = rotation.normalized().unwrap_or_default();
        let [x, y, z] = point(Vec3::new(x, y, z));
        let agreement: f32 = [x, y, z, w]
            .iter()
            .zip(last)
            .map(|(new, old)| new * old)
            .sum();
        last = [x, y, z, w].map(|part| part * agreement.signum());
        last
    };
    path.map(convert).collect()
}
