//! Whether a cycle's end joins its start.

use motion_table::Transform;

use crate::Reel;

/// How many times its neighbouring steps a part may move across the seam without popping.
const TOLERANCE: f64 = 3.0;
/// A jump too small to see, in metres or in quaternion units.
const INVISIBLE: f64 = 0.005;

/// Whether every part goes from `high` to `low` much as it moves on either side of them.
/// A range that ends far from where it began must snap, or its parts would sweep through the body.
pub(crate) fn loops_smoothly(reel: &Reel, low: u32, high: u32) -> bool {
    if low == high {
        return false;
    }
    let [first, second, penultimate, last] =
        [low, low + 1, high - 1, high].map(|f| reel.parts(f as usize));
    (0..first.len()).all(|part| {
        let seam = jump(last[part], first[part]);
        let usual = jump(first[part], second[part]).max(jump(penultimate[part], last[part]));
        seam <= TOLERANCE * usual + INVISIBLE
    })
}

fn jump(from: Transform, to: Transform) -> f64 {
    let cosine = f64::from((from.rotation.conjugate() * to.rotation).w);
    (to.origin - from.origin).length() + (1.0 - cosine * cosine).max(0.0).sqrt()
}
