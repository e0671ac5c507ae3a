//! Eight parts at a time, on processors that have AVX2.

use std::ops::{Add, BitAnd, BitXor, Div, Mul, Sub};

use motion_table::Transform;
use pulp::cast;
use pulp::f32x8;
use pulp::x86::V3 as Avx;
use wide::f32x4;

use super::block::{LANES, Root};
use super::lanes::Lanes;
use super::output::{Pose, Source};

/// The work of [`Pose::matrices`] with AVX2. A closure would be called through a shim without it.
pub(super) struct Wide<'a>(
    pub(super) Avx,
    pub(super) &'a Pose<'a>,
    pub(super) &'a Transform,
    pub(super) &'a mut [[f32; 16]],
);

impl pulp::NullaryFnOnce for Wide<'_> {
    type Output = usize;

    #[inline(always)]
    fn call(self) -> usize {
        let Self(avx, pose, root, out) = self;
        let scale = Pair(avx, avx.splat_f32x8(pose.scale));
        let root = Root::new(*root, scale);
        let done = pose.write_pairs(&root, scale, out);
        pose.write(
            done,
            &root.narrowed(Pair::first),
            out,
            #[inline(always)]
            |at, block, out| {
                block.write_axes(pose.sizes(at), out);
                block.write_origins(out);
            },
        )
    }
}

impl Pose<'_> {
    /// Writes as many whole pairs of blocks as there are, and returns the number of blocks.
    #[inline(always)]
    fn write_pairs(&self, root: &Root<Pair>, scale: Pair, out: &mut [[f32; 16]]) -> usize {
        let (from, to) = match self.source {
            Source::Frame(from) => (from, None),
            Source::Between(from, to, blend) => (from, Some((to.as_chunks().0, blend))),
            Source::Loose(_) => return 0,
        };
        let (join, count) = (Pair::joining(scale.0), self.part_count.min(out.len()));
        let (pairs, _) = out[..count].as_chunks_mut::<{ 2 * LANES }>();
        let (from, _) = from.as_chunks();
        for (pair, out) in pairs.iter_mut().enumerate() {
            let [first, second] = &from[pair];
            let mut both = first.joined(second, &join);
            if let Some((to, blend)) = to {
                let [first, second] = &to[pair];
                both = both.blended(&first.joined(second, &join), scale.splat(blend));
            }
            let mut sizes = [scale; 3];
            if !self.mesh_scales.is_empty() {
                let (a, b) = (self.sizes(2 * pair), self.sizes(2 * pair + 1));
                sizes = [join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2])];
            }
            let placed = both.placed(root);
            placed.write_axes(sizes, out);
            placed.write_origins(out);
        }
        count / (2 * LANES) * 2
    }
}

/// Two blocks' lanes, side by side.
#[derive(Clone, Copy)]
struct Pair(Avx, f32x8);

impl Pair {
    #[inline(always)]
    fn first(self) -> f32x4 {
        cast::<_, [[f32; 4]; 2]>(self.1)[0].into()
    }

    #[inline(always)]
    fn joining(avx: Avx) -> impl Fn(f32x4, f32x4) -> Self {
        #[inline(always)]
        move |first, second| Self(avx, cast([first.to_array(), second.to_array()]))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $instruction:ident;)*) => {$(
        impl $trait for Pair {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0, self.0.$instruction(self.1, other.1))
            }
        }
    )*};
}

operators! {
    Add add add_f32x8;
    Sub sub sub_f32x8;
    Mul mul mul_f32x8;
    Div div div_f32x8;
    BitAnd bitand and_f32x8;
    BitXor bitxor xor_f32x8;
}

impl Lanes for Pair {
    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        Self(self.0, self.0.splat_f32x8(value))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0, self.0.sqrt_f32x8(self.1))
    }

    /// These shuffles keep to each half of a register, so they transpose both blocks at once.
    #[inline(always)]
    fn write_column([x, y, z, w]: [Self; 4], column: usize, out: &mut [[f32; 16]]) {
        let avx = x.0.avx;
        let (x, y, z, w) = (cast(x.1), cast(y.1), cast(z.1), cast(w.1));
        let (xy01, zw01) = (avx._mm256_unpacklo_ps(x, y), avx._mm256_unpacklo_ps(z, w));
        let (xy23, zw23) = (avx._mm256_unpackhi_ps(x, y), avx._mm256_unpackhi_ps(z, w));
        let parts = [
            avx._mm256_shuffle_ps::<0x44>(xy01, zw01),
            avx._mm256_shuffle_ps::<0xEE>(xy01, zw01),
            avx._mm256_shuffle_ps::<0x44>(xy23, zw23),
            avx._mm256_shuffle_ps::<0xEE>(xy23, zw23),
        ];
        for (lane, both) in parts.into_iter().enumerate() {
            let [first, second]: [[f32; 4]; 2] = cast(both);
            out[lane].as_chunks_mut().0[column] = first;
            out[lane + 4].as_chunks_mut().0[column] = second;
        }
    }
}
