//! The ground, as the library has it.

use acmotion::Vec3;
use acmotion::physics::Land;
use serde::Serialize;

/// The cells along a landblock's side, and the metres along a cell's.
const CELLS: u8 = 8;
const SIDE: f32 = 24.0;

/// One landblock. A cell's middle lies on the diagonal that cuts it, so the four triangles that
/// meet there are its surface, whichever way it is cut.
#[derive(Debug, Serialize)]
pub(crate) struct Patch {
    /// Where its south-west corner is in the film.
    origin: [f32; 3],
    side: f32,
    /// The heights of the cells' corners and of their middles: from the west, each from the south.
    corners: Vec<Vec<f32>>,
    middles: Vec<Vec<f32>>,
}

impl Patch {
    pub(super) fn new(land: &Land, origin: Vec3) -> Self {
        let heights = |count: u8, inset: f32| {
            let along = move || (0..count).map(move |cell| (f32::from(cell) + inset) * SIDE);
            let column = |x| along().map(|y| land.surface(x, y).height).collect();
            along().map(column).collect()
        };
        Self {
            origin: origin.into(),
            side: SIDE,
            corners: heights(CELLS + 1, 0.0),
            middles: heights(CELLS, 0.5),
        }
    }
}
