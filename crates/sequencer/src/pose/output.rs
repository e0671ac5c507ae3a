//! Writing a pose into the caller's buffer, four lanes at a time.
//!
//! Only IEEE additions, multiplications, divisions and square roots are used, in a fixed order,
//! so every target gives the same bits with or without vector instructions.

use motion_table::{Quat, Transform, Vec3};
use wide::f32x4;

/// The parts at one moment, ready to be written out.
///
/// Each method fills as many parts as both the pose and the buffer have, leaves the rest of the
/// buffer as it was (P29), and returns that number.
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a> {
    from: &'a [Transform],
    /// The following frame and how far towards it the pose is.
    blend: Option<(&'a [Transform], f32)>,
    scale: f32,
    mesh_scales: &'a [Vec3],
}

impl<'a> Pose<'a> {
    /// A fixed pose, such as a setup's placement. Its rotations should be of unit length.
    #[inline]
    pub fn still(parts: &'a [Transform]) -> Self {
        Self {
            from: parts,
            blend: None,
            scale: 1.0,
            mesh_scales: &[],
        }
    }

    /// The pose `blend` of the way from one frame to another, as smooth sampling blends them.
    #[inline]
    pub fn between(from: &'a [Transform], to: &'a [Transform], blend: f32) -> Self {
        Self {
            blend: Some((to, blend)),
            ..Self::still(from)
        }
    }

    /// The pose of an object of this size, whose setup scales each part's mesh by `mesh_scales`.
    #[inline]
    #[must_use]
    pub fn scaled(self, scale: f32, mesh_scales: &'a [Vec3]) -> Self {
        Self {
            scale,
            mesh_scales,
            ..self
        }
    }

    /// The number of parts posed.
    #[inline]
    pub fn part_count(&self) -> usize {
        self.from.len()
    }

    /// Writes each part's transform, for an object at `root`. There is no hierarchy (P29).
    /// With the identity as `root`, the parts are in the object's own axes.
    #[doc(alias = "UpdateParts")]
    pub fn transforms(&self, root: Transform, out: &mut [Transform]) -> usize {
        self.each_part(root, out, |_, origin, rotation, out| {
            let [x, y, z, _] = origin.to_array();
            *out = Transform::new(Vec3::new(x, y, z), rotation.to_array().into());
        })
    }

    /// Writes each part's model matrix, column-major as GPUs take it, with its mesh's scale.
    pub fn matrices(&self, root: Transform, out: &mut [[f32; 16]]) -> usize {
        self.each_part(root, out, |part, origin, rotation, out| {
            let scale = self.mesh_scales.get(part).map_or(Vec3::ONE, |&mesh| mesh) * self.scale;
            let [x, y, z] = axes(rotation.to_array().into());
            let columns = [x * scale.x, y * scale.y, z * scale.z, origin];
            out.copy_from_slice(columns.map(f32x4::to_array).as_flattened());
        })
    }

    #[inline(always)]
    fn each_part<T>(
        &self,
        root: Transform,
        out: &mut [T],
        write: impl Fn(usize, f32x4, f32x4, &mut T),
    ) -> usize {
        let root = Root::new(root, self.scale);
        let count = self.from.len().min(out.len());
        let parts = self.from.iter().zip(out).enumerate();
        match self.blend {
            None => {
                for (part, (from, out)) in parts {
                    write(
                        part,
                        root.place(origin(from)),
                        root.turn(rotation(from)),
                        out,
                    );
                }
            }
            Some((to, blend)) => {
                let blend = f32x4::splat(blend);
                for ((part, (from, out)), to) in parts.zip(to) {
                    let place = origin(from) + (origin(to) - origin(from)) * blend;
                    let turn = shortest_blend(rotation(from), rotation(to), blend);
                    write(part, root.place(place), root.turn(turn), out);
                }
            }
        }
        count
    }
}

/// The object's transform as two matrices, so that each part costs two matrix products.
struct Root {
    origin: f32x4,
    /// The rotated and scaled axes.
    axes: [f32x4; 3],
    /// The columns of the map from q to `rotation * q`.
    product: [f32x4; 4],
}

impl Root {
    #[inline(always)]
    fn new(Transform { origin, rotation }: Transform, scale: f32) -> Self {
        let Quat { w, x, y, z } = rotation;
        Self {
            origin: [origin.x, origin.y, origin.z, 1.0].into(),
            axes: axes(rotation).map(|axis| axis * scale),
            product: [[w, x, y, z], [-x, w, z, -y], [-y, -z, w, x], [-z, y, -x, w]]
                .map(f32x4::from),
        }
    }

    #[inline(always)]
    fn place(&self, point: f32x4) -> f32x4 {
        let ([x, y, z, _], [a, b, c]) = (point.to_array(), self.axes);
        (a * x + b * y) + (c * z + self.origin)
    }

    #[inline(always)]
    fn turn(&self, rotation: f32x4) -> f32x4 {
        let ([w, x, y, z], [a, b, c, d]) = (rotation.to_array(), self.product);
        (a * w + b * x) + (c * y + d * z)
    }
}

/// The fourth lane is whatever follows in memory, so that this is one load; nothing reads it.
#[inline(always)]
fn origin(part: &Transform) -> f32x4 {
    [part.origin.x, part.origin.y, part.origin.z, part.rotation.w].into()
}

#[inline(always)]
fn rotation(part: &Transform) -> f32x4 {
    <[f32; 4]>::from(part.rotation).into()
}

/// The columns of a rotation's matrix.
#[inline(always)]
fn axes(Quat { w, x, y, z }: Quat) -> [f32x4; 3] {
    let (x2, y2, z2) = (x + x, y + y, z + z);
    [
        [
            1.0 - (y * y2 + z * z2),
            x * y2 + w * z2,
            x * z2 - w * y2,
            0.0,
        ],
        [
            x * y2 - w * z2,
            1.0 - (x * x2 + z * z2),
            y * z2 + w * x2,
            0.0,
        ],
        [
            x * z2 + w * y2,
            y * z2 - w * x2,
            1.0 - (x * x2 + y * y2),
            0.0,
        ],
    ]
    .map(f32x4::from)
}

/// A normalised linear blend of two unit rotations, along the shorter arc.
#[inline(always)]
fn shortest_blend(from: f32x4, to: f32x4, blend: f32x4) -> f32x4 {
    let to = to ^ (dot(from, to) & f32x4::splat(-0.0));
    let mixed = from + (to - from) * blend;
    mixed / dot(mixed, mixed).sqrt()
}

/// The dot product in every lane.
#[inline(always)]
fn dot(a: f32x4, b: f32x4) -> f32x4 {
    let products = a * b;
    let [p, q, r, s] = products.to_array();
    let pairs = products + f32x4::from([q, p, s, r]);
    let [p, q, r, s] = pairs.to_array();
    pairs + f32x4::from([r, s, p, q])
}
