//! What the terrain sweep asks of the ground, and a ground made from a height function.

use motion_table::lanes::MAX_EXTENT;
use motion_table::{LandblockId, Location, Vec3};

use crate::Plane;
use crate::cells::LANDBLOCK;

/// A ground with one height at each point, for [`Terrain`](crate::Terrain) to sweep over.
pub trait Ground {
    /// What is under a point of `cell`, at `x` and `y` metres from its landblock's corner. A point
    /// of a land cell lies in that cell; one of cell 0, or indoors, can be anywhere.
    fn under(&self, cell: u32, x: f32, y: f32) -> Under;
}

impl<G: Ground + ?Sized> Ground for &G {
    #[inline(always)]
    fn under(&self, cell: u32, x: f32, y: f32) -> Under {
        (**self).under(cell, x, y)
    }
}

/// What a [`Ground`] has at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Under {
    /// Ground, wet or dry.
    Land(Surface),
    /// The sea, which only missiles enter (B34).
    Sea(Surface),
    /// Nothing is known here, so the ground is level (D10).
    Nothing,
    /// The landblock is on its way, and the body waits for it.
    Waiting,
}

/// The ground at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// The height at which a foot rests: the plane's, less the depth of any water.
    pub height: f32,
    /// The plane of the ground there.
    pub plane: Plane,
}

/// A host's own ground, as its height at (x, y) metres from the map's south-west corner. In cell 0
/// those are the position's own coordinates. It is not asked indoors.
///
/// Make a cliff a steep slope: a body steps up any sudden rise. Where the height is not finite,
/// the ground is level (D10).
#[derive(Clone, Copy, Debug)]
pub struct Heights<F: Fn(f64, f64) -> f64>(pub F);

/// The metres over which a slope is measured.
const RUN: f64 = 1.0 / 64.0;

impl<F: Fn(f64, f64) -> f64> Ground for Heights<F> {
    fn under(&self, cell: u32, x: f32, y: f32) -> Under {
        let origin = Vec3::new(x, y, 0.0);
        if (Location { cell, origin }).is_indoors() {
            return Under::Nothing;
        }
        let (block, x, y) = (LandblockId::of_cell(cell), f64::from(x), f64::from(y));
        let east = f64::from(block.x()) * f64::from(LANDBLOCK) + x;
        let north = f64::from(block.y()) * f64::from(LANDBLOCK) + y;
        let known = |x, y| Some(self.0(x, y)).filter(|z| z.abs() <= f64::from(MAX_EXTENT));
        let Some(height) = known(east, north) else {
            return Under::Nothing;
        };
        let slope = |ahead: Option<f64>| ahead.map_or(0.0, |ahead| (ahead - height) / RUN);
        let slope_x = slope(known(east + RUN, north));
        let slope_y = slope(known(east, north + RUN));
        let up = (slope_x * slope_x + slope_y * slope_y + 1.0).sqrt().recip();
        Under::Land(Surface {
            height: height as f32,
            plane: Plane {
                normal: [-slope_x * up, -slope_y * up, up].map(|c| c as f32).into(),
                d: ((slope_x * x + slope_y * y - height) * up) as f32,
                water: false,
            },
        })
    }
}
