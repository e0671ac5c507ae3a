//! Eight parts at a time, on processors that have AVX2.

use std::ops::{Add, BitAnd, BitXor, Div, Mul, Sub};

use pulp::cast;
use pulp::f32x8;
pub(super) use pulp::x86::V3 as Avx;
use wide::f32x4;

use super::lanes::Lanes;

/// Two blocks' lanes, side by side.
#[derive(Clone, Copy)]
pub(super) struct Pair(Avx, f32x8);

impl Pair {
    #[inline(always)]
    pub(super) fn joining(avx: Avx) -> impl Fn(f32x4, f32x4) -> Self {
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
