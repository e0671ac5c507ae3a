//! The commonest step, a walker's from walkable ground to walkable ground within one cell.

use motion_table::{Position, Vec3};

use super::shares::{along_ground, lift, split};
use super::site::Floor;
use crate::cells::{is_in_its_cell, lies_in, normalized};
use crate::geometry::{EPSILON, are_zero};
use crate::{Body, Footing, Ground, Plane, Shape, State, Terrain, Under};

/// The bits with which even a walker's step has more to it.
const UNUSUAL: State = State::MISSILE
    .union(State::ALIGN_TO_PATH)
    .union(State::SLEDDING);

/// Finishes a step over level ground, from the origin `from`, of a body that
/// [only walks](Body::only_walks): it keeps its height, takes the cell that it has come to, and
/// stays on the map (B30, D10).
#[inline(always)]
pub fn keep_to_level(position: &mut Position, from: Vec3) {
    position.origin.z = from.z;
    if !is_in_its_cell(position) {
        enter_cell(position, from);
    }
}

#[cold]
#[inline(never)]
fn enter_cell(position: &mut Position, from: Vec3) {
    match normalized(*position) {
        Some(entered) => *position = entered,
        None => position.origin = from,
    }
}

impl Body {
    /// As [`try_stride`](Self::try_stride), where the ground is level before and after (D10). If it
    /// is `gliding`, that ground follows it up or down.
    #[inline(always)]
    #[must_use]
    pub fn try_level_stride(
        &self,
        position: &mut Position,
        moved: &Position,
        gliding: bool,
        state: State,
        Terrain(ground): &Terrain<impl Ground>,
    ) -> bool {
        if !self.over_level || !self.only_walks(state) {
            return false;
        }
        let (mut to, mut from) = (*moved, position.origin);
        if gliding {
            from.z = moved.origin.z;
        }
        keep_to_level(&mut to, from);
        let is_level = matches!(
            ground.under(to.cell, to.origin.x, to.origin.y),
            Under::Nothing
        );
        if is_level {
            *position = to;
        }
        is_level
    }

    /// Takes a whole step to `moved`, the position that root motion leads to, if it is a plain
    /// stride: one in which the body stays on walkable ground, and nothing else happens.
    ///
    /// The result is exactly that of [`integrate`](Self::integrate), [`travel`](Self::travel) and
    /// [`finish`](Self::finish), at a fraction of the cost. If this returns false nothing has
    /// changed, and the caller goes on to those.
    #[inline(always)]
    #[must_use]
    pub fn try_stride(
        &mut self,
        position: &mut Position,
        moved: &Position,
        shape: &Shape,
        state: State,
        Terrain(ground): &Terrain<impl Ground>,
    ) -> bool {
        if !self.only_walks(state) {
            return false;
        }
        let Some(centre) = shape.fixed_centre(position.rotation, moved.rotation) else {
            return false;
        };
        let stride = Stride {
            ground,
            shape,
            centre,
            cell: position.cell,
        };
        let end = stride.shares(position.origin, &self.plane, moved.origin - position.origin);
        let Some((origin, plane)) = end else {
            return false;
        };
        (position.origin, position.rotation) = (origin, moved.rotation);
        (self.plane, self.over_level) = (plane, false);
        true
    }

    /// Whether it is on the ground, with no motion of its own and nothing to remember.
    #[inline(always)]
    pub fn only_walks(&self, state: State) -> bool {
        self.footing == Footing::Ground
            && !state.intersects(UNUSUAL)
            && are_zero([self.velocity, self.spin, self.wall])
            && self.take_off.is_none()
            && self.striking_object.is_none()
            && (self.stuck == 0) & !self.raised & !self.striking_world
    }
}

struct Stride<'a, G> {
    ground: &'a G,
    shape: &'a Shape,
    centre: Vec3,
    cell: u32,
}

impl<G: Ground> Stride<'_, G> {
    #[inline(always)]
    fn shares(&self, origin: Vec3, support: &Plane, offset: Vec3) -> Option<(Vec3, Plane)> {
        let (share, count) = split(offset, self.shape.sphere().radius)?;
        let (mut origin, mut support) = (origin, *support);
        for _ in 0..count {
            (origin, support) = self.share(origin, &support, share)?;
        }
        Some((origin, support))
    }

    /// The origin and the support after one share, unless there is more to it.
    #[inline(always)]
    fn share(&self, mut origin: Vec3, support: &Plane, share: Vec3) -> Option<(Vec3, Plane)> {
        let radius = self.shape.sphere().radius;
        let bent = along_ground(share, support.normal);
        // Past this it surely moves by more than ε along some axis, and cannot be stuck.
        if bent.x.abs() + bent.y.abs() < 4.0 * EPSILON {
            return None;
        }
        origin.z += lift(support, origin + self.centre, radius);
        origin += bent;
        let Vec3 { x, y, .. } = origin + self.centre;
        if !lies_in(self.cell, x, y) {
            return None;
        }
        let Under::Land(surface) = self.ground.under(self.cell, x, y) else {
            return None;
        };
        let floor = Floor::of(surface, self.centre.z - radius);
        let gap = origin.z - floor.rest;
        origin.z = if !floor.plane.is_walkable() {
            return None;
        } else if gap * floor.plane.normal.z <= EPSILON {
            floor.touched(origin.z)
        } else if gap <= self.shape.walking_reach() {
            floor.rest
        } else {
            return None;
        };
        Some((origin, floor.plane))
    }
}
