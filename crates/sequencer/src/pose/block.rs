//! The transforms of four parts, a part to a lane, and the arithmetic of posing on them.
//!
//! Only IEEE additions, multiplications, divisions and square roots are used, in a fixed order,
//! so every target gives the same bits with or without vector instructions.

use std::array::from_fn;

use motion_table::lanes::{MAX_EXTENT, UNIT_SLACK, posable, splat};
use motion_table::{Quat, Transform, Vec3};
use wide::f32x4;

use super::lanes::Lanes;

/// The parts in a block.
pub(crate) const LANES: usize = 4;

/// The x, y and z of a vector for each part.
type Vectors<V> = [V; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block<V = f32x4> {
    origin: Vectors<V>,
    /// As w, x, y, z.
    rotation: [V; 4],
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

    /// This block and the next as one, with `join` putting their lanes side by side.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[inline(always)]
    pub(super) fn joined<V>(&self, next: &Self, join: impl Fn(f32x4, f32x4) -> V) -> Block<V> {
        let ((a, b), (p, q)) = ((self.origin, next.origin), (self.rotation, next.rotation));
        Block {
            origin: [join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2])],
            rotation: [
                join(p[0], q[0]),
                join(p[1], q[1]),
                join(p[2], q[2]),
                join(p[3], q[3]),
            ],
        }
    }
}

// Nothing here goes through a closure, as one that is not inlined would lose the wider instructions.
impl<V: Lanes> Block<V> {
    /// Towards `to`: along a line, and by a normalised blend along the shorter arc.
    #[inline(always)]
    pub(super) fn blended(&self, to: &Self, blend: V) -> Self {
        let ((a, b), (p, q)) = ((self.origin, to.origin), (self.rotation, to.rotation));
        let flip = dot(p, q) & blend.splat(-0.0);
        let [w, x, y, z] = [
            mix(p[0], q[0] ^ flip, blend),
            mix(p[1], q[1] ^ flip, blend),
            mix(p[2], q[2] ^ flip, blend),
            mix(p[3], q[3] ^ flip, blend),
        ];
        let length = dot([w, x, y, z], [w, x, y, z]).sqrt();
        Self {
            origin: [
                mix(a[0], b[0], blend),
                mix(a[1], b[1], blend),
                mix(a[2], b[2], blend),
            ],
            rotation: [w / length, x / length, y / length, z / length],
        }
    }

    /// These parts on an object (P29).
    #[inline(always)]
    pub(super) fn placed(&self, root: &Root<V>) -> Self {
        let ([x, y, z], [a, b, c], o) = (self.origin, &root.axes, &root.origin);
        let (q, [rw, rx, ry, rz]) = (self.rotation, root.rotation);
        Self {
            origin: [
                (a[0] * x + b[0] * y) + (c[0] * z + o[0]),
                (a[1] * x + b[1] * y) + (c[1] * z + o[1]),
                (a[2] * x + b[2] * y) + (c[2] * z + o[2]),
            ],
            rotation: [
                (rw * q[0] - rx * q[1]) - (ry * q[2] + rz * q[3]),
                (rx * q[0] + rw * q[1]) + (ry * q[3] - rz * q[2]),
                (ry * q[0] + rz * q[1]) + (rw * q[2] - rx * q[3]),
                (rz * q[0] - ry * q[1]) + (rx * q[2] + rw * q[3]),
            ],
        }
    }

    /// The first three columns of each part's model matrix: its axes, scaled by `sizes`.
    #[inline(always)]
    pub(super) fn write_axes(&self, sizes: Vectors<V>, out: &mut [[f32; 16]]) {
        let ([a, b, c], zero) = (axes(self.rotation), sizes[0].splat(0.0));
        V::write_column(extended(scaled(a, sizes[0]), zero), 0, out);
        V::write_column(extended(scaled(b, sizes[1]), zero), 1, out);
        V::write_column(extended(scaled(c, sizes[2]), zero), 2, out);
    }

    /// The last column.
    #[inline(always)]
    pub(super) fn write_origins(&self, out: &mut [[f32; 16]]) {
        V::write_column(extended(self.origin, self.origin[0].splat(1.0)), 3, out);
    }
}

/// An object's transform, in every lane.
pub(super) struct Root<V = f32x4> {
    origin: Vectors<V>,
    /// The rotated and scaled axes.
    axes: [Vectors<V>; 3],
    rotation: [V; 4],
}

impl<V: Lanes> Root<V> {
    #[inline(always)]
    pub(super) fn new(root: Transform, scale: V) -> Self {
        let (o, q, v) = (root.origin, root.rotation, scale);
        let rotation = [v.splat(q.w), v.splat(q.x), v.splat(q.y), v.splat(q.z)];
        let [a, b, c] = axes(rotation);
        Self {
            origin: [v.splat(o.x), v.splat(o.y), v.splat(o.z)],
            axes: [scaled(a, scale), scaled(b, scale), scaled(c, scale)],
            rotation,
        }
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
impl<V: Copy> Root<V> {
    #[inline(always)]
    pub(super) fn narrowed(&self, narrow: impl Fn(V) -> f32x4) -> Root {
        let ([a, b, c], o, q) = (self.axes, self.origin, self.rotation);
        Root {
            origin: [narrow(o[0]), narrow(o[1]), narrow(o[2])],
            axes: [
                [narrow(a[0]), narrow(a[1]), narrow(a[2])],
                [narrow(b[0]), narrow(b[1]), narrow(b[2])],
                [narrow(c[0]), narrow(c[1]), narrow(c[2])],
            ],
            rotation: [narrow(q[0]), narrow(q[1]), narrow(q[2]), narrow(q[3])],
        }
    }
}

/// The size of four parts' meshes. Those that the setup gives no scale have the object's alone.
#[inline(always)]
pub(super) fn sizes(mesh_scales: &[Vec3], scale: f32) -> Vectors<f32x4> {
    let scale = splat(scale);
    if mesh_scales.is_empty() {
        return [scale, scale, scale];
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
fn axes<V: Lanes>([w, x, y, z]: [V; 4]) -> [Vectors<V>; 3] {
    let (x2, y2, z2, one) = (x + x, y + y, z + z, w.splat(1.0));
    [
        [one - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2],
        [x * y2 - w * z2, one - (x * x2 + z * z2), y * z2 + w * x2],
        [x * z2 + w * y2, y * z2 - w * x2, one - (x * x2 + y * y2)],
    ]
}

#[inline(always)]
fn scaled<V: Lanes>([x, y, z]: Vectors<V>, factor: V) -> Vectors<V> {
    [x * factor, y * factor, z * factor]
}

#[inline(always)]
fn dot<V: Lanes>(a: [V; 4], b: [V; 4]) -> V {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

#[inline(always)]
fn mix<V: Lanes>(from: V, to: V, blend: V) -> V {
    from + (to - from) * blend
}

#[inline(always)]
fn extended<V>([x, y, z]: Vectors<V>, w: V) -> [V; 4] {
    [x, y, z, w]
}
