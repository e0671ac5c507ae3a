//! What posing asks of a vector of numbers, so that one piece of arithmetic serves every width.

use std::ops::{Add, BitAnd, BitXor, Div, Mul, Sub};

use wide::f32x4;

/// One number for each of several parts.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
{
    /// `value` in every lane. It starts from a vector, as that proves the processor has the width.
    fn splat(self, value: f32) -> Self;

    fn sqrt(self) -> Self;

    /// Writes one column of each part's matrix, given its four rows.
    fn write_column(rows: [Self; 4], column: usize, out: &mut [[f32; 16]]);
}

impl Lanes for f32x4 {
    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        motion_table::lanes::splat(value)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn write_column(rows: [Self; 4], column: usize, out: &mut [[f32; 16]]) {
        // A loop would stay one, through memory, in WebAssembly's build for size.
        let [a, b, c, d] = Self::transpose(rows);
        let mut write = |lane: usize, values: Self| {
            if let Some(matrix) = out.get_mut(lane) {
                matrix.as_chunks_mut().0[column] = values.to_array();
            }
        };
        write(0, a);
        write(1, b);
        write(2, c);
        write(3, d);
    }
}
