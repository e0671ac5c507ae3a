//! The cell that a body would be in, and the ground that it would meet there (B34, D10, D11).

use motion_table::{LandblockId, Position};

use crate::cells::Spot;
use crate::geometry::EPSILON;
use crate::{Footing, Ground, Halt, Plane, Request, State, Surface, Under};

#[derive(Clone, Copy)]
pub(super) struct Site {
    spot: Spot,
    /// None for a missile where there is no map.
    pub(super) floor: Option<Floor>,
}

#[derive(Clone, Copy)]
pub(super) struct Floor {
    /// The height of the body's origin when its foot is on this floor.
    pub(super) rest: f32,
    pub(super) plane: Plane,
    /// Whether it is D10's.
    pub(super) is_level: bool,
}

impl Site {
    /// The site of a body at `position`, or none if it is barred from there. On level ground its
    /// origin rests at `level`.
    pub(super) fn of(
        ground: &impl Ground,
        request: &Request,
        level: f32,
        position: &Position,
    ) -> Result<Option<Self>, Halt> {
        let foot = request.shape.foot(position.rotation);
        let Some(spot) = Spot::under(position.cell, position.origin + foot) else {
            return Ok(None);
        };
        let missile = request.state.contains(State::MISSILE);
        let raised = request.body.raised && !missile;
        let level = Floor {
            rest: level,
            plane: Plane::level(level + foot.z),
            is_level: true,
        };
        let floor = match ground.under(spot.cell, spot.x, spot.y) {
            Under::Land(surface) | Under::Sea(surface)
                if raised && surface.height - foot.z < level.rest =>
            {
                Some(level)
            }
            Under::Sea(_) if !missile => return Ok(None),
            Under::Land(surface) | Under::Sea(surface) => Some(Floor::of(surface, foot.z)),
            Under::Nothing => (!missile).then_some(level),
            Under::Waiting => return Err(Halt::Waiting(LandblockId::of_cell(spot.cell))),
        };
        Ok(Some(Self { spot, floor }))
    }

    /// The position that this is the site of, in the cell under its sphere's centre (B30).
    pub(super) fn entered(&self, mut position: Position) -> Position {
        position.cell = self.spot.cell;
        position.origin += self.spot.shift;
        position
    }
}

impl Floor {
    /// The ground, for a body whose foot is `foot` above its origin.
    #[inline(always)]
    pub(super) fn of(surface: Surface, foot: f32) -> Self {
        Self {
            rest: surface.height - foot,
            plane: surface.plane,
            is_level: false,
        }
    }

    /// The height of an origin at `z` that touches this floor: raised, if it is more than ε in
    /// (B36). Level ground is exact, or it would creep with each jump.
    #[inline(always)]
    pub(super) fn touched(&self, z: f32) -> f32 {
        if self.is_level || (z - self.rest) * self.plane.normal.z < -EPSILON {
            self.rest
        } else {
            z
        }
    }
}

impl Request<'_> {
    /// The height of the body's origin when it stands on level ground (D10).
    #[inline(always)]
    pub(crate) fn level(&self) -> f32 {
        let take_off = self.body.take_off;
        let aloft = take_off.filter(|_| self.body.footing == Footing::Air);
        aloft.unwrap_or(self.from.origin.z)
    }
}
