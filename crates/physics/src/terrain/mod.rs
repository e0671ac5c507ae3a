//! The sweep over a ground that has one height at each point (B35-B40, D10, D11).

mod shares;
mod site;
mod stride;

use motion_table::Position;

use crate::cells::Spot;
use crate::geometry::EPSILON;
use crate::{Ground, Halt, Report, Request, Shape, State, Sweep, Under, normalized};
use site::Site;
pub use stride::keep_to_level;

/// The least upward part of the normal of ground that a body is lowered onto: 85° (B36).
const LANDABLE: f32 = 0.087_155_7;
/// The metres above the terrain beyond which a resting body stands on something else (D11).
const RAISED: f32 = 0.1;

/// Retail's outdoor sweep, over any [`Ground`]. Where that knows nothing, it is [`Level`].
#[derive(Clone, Copy, Debug)]
pub struct Terrain<G>(pub G);

impl<G: Ground> Sweep for Terrain<G> {
    fn sweep(&self, request: &Request) -> Result<Report, Halt> {
        shares::sweep(&self.0, request)
    }

    fn place(&self, request: &Request) -> Result<Report, Halt> {
        let mut position = on_the_map(request.to).ok_or(Halt::Failed)?;
        let site = Site::of(&self.0, request, position.origin.z, &position)?;
        let site = site.ok_or(Halt::Failed)?;
        let Some(floor) = site.floor else {
            return Ok(Report {
                over_level: true,
                ..Report::new(position)
            });
        };
        let gap = position.origin.z - floor.rest;
        let touches = gap * floor.plane.normal.z <= EPSILON;
        let lowered = !request.state.contains(State::MISSILE)
            && gap <= request.shape.walking_reach()
            && floor.plane.normal.z >= LANDABLE;
        if touches {
            position.origin.z = floor.touched(position.origin.z);
        } else if lowered {
            position.origin.z = floor.rest;
        }
        Ok(Report {
            plane: (touches || lowered).then_some(floor.plane),
            over_level: floor.is_level,
            ..Report::new(site.entered(position))
        })
    }

    fn is_raised(&self, position: &Position, shape: &Shape) -> bool {
        let foot = position.origin + shape.foot(position.rotation);
        let spot = Spot::under(position.cell, foot);
        spot.is_some_and(|spot| match self.0.under(spot.cell, spot.x, spot.y) {
            Under::Land(surface) | Under::Sea(surface) => foot.z - surface.height > RAISED,
            Under::Nothing | Under::Waiting => false,
        })
    }
}

/// A position that is fit to be placed at. Cell 0 is never normalised (D10).
fn on_the_map(position: Position) -> Option<Position> {
    if position.cell == 0 {
        Some(position)
    } else {
        normalized(position)
    }
}

/// No map: each body has level ground of its own, through its foot (D10).
///
/// That ground is wherever the body stands, so the caller may move one that is on it up or down.
/// A jump lands at the height that it left, and a missile meets no ground. The edge of the map
/// blocks, but cell 0 and indoor cells have no bounds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Level;

struct Unknown;

impl Ground for Unknown {
    #[inline]
    fn under(&self, _: u32, _: f32, _: f32) -> Under {
        Under::Nothing
    }
}

impl Sweep for Level {
    fn sweep(&self, request: &Request) -> Result<Report, Halt> {
        Terrain(Unknown).sweep(request)
    }

    fn place(&self, request: &Request) -> Result<Report, Halt> {
        Terrain(Unknown).place(request)
    }
}
