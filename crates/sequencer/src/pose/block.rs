//! The transforms of four parts, a part to a lane, and the arithmetic of posing on them.
//!
//! Only IEEE additions, multiplications, divisions and square roots are used, in a fixed order,
//! so every target gives the same bits with or without vector instructions.

use std::array::from_fn;

use motion_table::lanes::{MAX_EXTENT, UNIT_SLACK, posable, splat};
use motion_table::{Quat, Transform, Vec3};
use wide::f32x4;

/// The parts in a block.
pub(crate) const LANES: usize = 4;

/// The x, y and z of four vectors.
type Vectors = [f32x4; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    origin: Vectors,
    /// As w, x, y, z.
    rotation: [f32x4; 4],
}

impl Block {
    /// Up to four parts; the lanes left over hold the identity.
    #[inline(always)]
    pub(crate) fn gather(parts: &[Transform]) -> Self {
        let padded = || from_fn(|lane| parts.get(lane).copied().unwrap_or_default());
        let parts: [Transform; LANES] = parts.first_chunk().copied().unwrap_or_else(padded);
        let [x, y, z, _] = f32x4::transpose(parts.map(
            |Transform {
                 origin: o,
                 rotation: q,
             }| [o.x, o.y, o.z, q.w].into(),
        ));
        Self {
            origin: [x, y, z],
            rotation: f32x4::transpose(parts.map(|part| f32x4::from_array(part.rotation.into()))),
        }
    }

    /// The same with each part made [`posable`].
    #[inline(always)]
    pub(crate) fn gather_normalized(parts: &[Transform]) -> Self {
        let block = Self::gather(parts);
        let error = (dot(block.rotation, block.rotation) - f32x4::ONE).abs();
        let [x, y, z] = block.origin.map(f32x4::abs);
        let near = (x + y + z).simd_le(splat(MAX_EXTENT));
        if (near & error.simd_le(splat(UNIT_SLACK))).all() {
            return block;
        }
        Self::gather(&block.transforms().map(posable))
    }

    /// Towards `to`: along a line, and by a normalised blend along the shorter arc.
    #[inline(always)]
    pub(super) fn blended(&self, to: &Self, blend: f32x4) -> Self {
        let flip = dot(self.rotation, to.rotation) & splat(-0.0);
        let mix = |from: f32x4, to: f32x4| from + (to - from) * blend;
        let mixed = from_fn(|at| mix(self.rotation[at], to.rotation[at] ^ flip));
        let length = dot(mixed, mixed).sqrt();
        Self {
            origin: from_fn(|at| mix(self.origin[at], to.origin[at])),
            rotation: from_fn(|at| mixed[at] / length),
        }
    }

    /// These parts on an object (P29).
    #[inline(always)]
    pub(super) fn placed(&self, root: &Root) -> Self {
        let ([x, y, z], [a, b, c]) = (self.origin, &root.axes);
        let (q, [rw, rx, ry, rz]) = (self.rotation, root.rotation);
        Self {
            origin: from_fn(|at| (a[at] * x + b[at] * y) + (c[at] * z + root.origin[at])),
            rotation: [
                (rw * q[0] - rx * q[1]) - (ry * q[2] + rz * q[3]),
                (rx * q[0] + rw * q[1]) + (ry * q[3] - rz * q[2]),
                (ry * q[0] + rz * q[1]) + (rw * q[2] - rx * q[3]),
                (rz * q[0] - ry * q[1]) + (rx * q[2] + rw * q[3]),
            ],
        }
    }

    #[inline(always)]
    pub(crate) fn transforms(&self) -> [Transform; LANES] {
        let ([x, y, z], [w, i, j, k]) = (self.origin, self.rotation);
        let (heads, tails) = (
            f32x4::transpose([x, y, z, w]),
            f32x4::transpose([i, j, k, k]),
        );
        from_fn(|lane| {
            let ([x, y, z, w], [i, j, k, _]) = (heads[lane].to_array(), tails[lane].to_array());
            Transform::new(Vec3::new(x, y, z), Quat::new(w, i, j, k))
        })
    }

    /// Column-major model matrices, with each part's axes scaled by `sizes`.
    #[inline(always)]
    pub(super) fn write_matrices(&self, sizes: Vectors, out: &mut [[f32; 16]; LANES]) {
        let mut write = |column: usize, [x, y, z]: Vectors, last: f32x4| {
            for (matrix, values) in out.iter_mut().zip(f32x4::transpose([x, y, z, last])) {
                matrix.as_chunks_mut().0[column] = values.to_array();
            }
        };
        let [a, b, c] = axes(self.rotation);
        write(0, scaled(a, sizes[0]), f32x4::ZERO);
        write(1, scaled(b, sizes[1]), f32x4::ZERO);
        write(2, scaled(c, sizes[2]), f32x4::ZERO);
        write(3, self.origin, f32x4::ONE);
    }
}

/// An object's transform, in every lane.
pub(super) struct Root {
    origin: Vectors,
    /// The rotated and scaled axes.
    axes: [Vectors; 3],
    rotation: [f32x4; 4],
}

impl Root {
    #[inline(always)]
    pub(super) fn new(
        Transform {
            origin: o,
            rotation: q,
        }: Transform,
        scale: f32,
    ) -> Self {
        let scale = splat(scale);
        let rotation = [splat(q.w), splat(q.x), splat(q.y), splat(q.z)];
        let [a, b, c] = axes(rotation);
        Self {
            origin: [splat(o.x), splat(o.y), splat(o.z)],
            axes: [scaled(a, scale), scaled(b, scale), scaled(c, scale)],
            rotation,
        }
    }
}

/// The size of four parts' meshes. Those that the setup gives no scale have the object's alone.
#[inline(always)]
pub(super) fn sizes(mesh_scales: &[Vec3], scale: f32) -> Vectors {
    let scale = splat(scale);
    if mesh_scales.is_empty() {
        return [scale; 3];
    }
    let padded = || from_fn(|lane| mesh_scales.get(lane).copied().unwrap_or(Vec3::ONE));
    let [a, b, c, d]: [Vec3; LANES] = mesh_scales.first_chunk().copied().unwrap_or_else(padded);
    scaled(
        [
            [a.x, b.x, c.x, d.x].into(),
            [a.y, b.y, c.y, d.y].into(),
            [a.z, b.z, c.z, d.z].into(),
        ],
        scale,
    )
}

/// The columns of a rotation's matrix.
#[inline(always)]
fn axes([w, x, y, z]: [f32x4; 4]) -> [Vectors; 3] {
    let (x2, y2, z2, one) = (x + x, y + y, z + z, f32x4::ONE);
    [
        [one - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2],
        [x * y2 - w * z2, one - (x * x2 + z * z2), y * z2 + w * x2],
        [x * z2 + w * y2, y * z2 - w * x2, one - (x * x2 + y * y2)],
    ]
}

#[inline(always)]
fn scaled([x, y, z]: Vectors, factor: f32x4) -> Vectors {
    [x * factor, y * factor, z * factor]
}

#[inline(always)]
fn dot(a: [f32x4; 4], b: [f32x4; 4]) -> f32x4 {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}
