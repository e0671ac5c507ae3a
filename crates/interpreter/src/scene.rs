//! What an object may ask about the world (M1).

use motion_table::Vec3;

use crate::{Location, ObjectId, Position, Size};

/// The world as one object sees it. It is consulted only by move-to, sticking, position updates
/// and jumps, and never changed: changes are asked for through [`Event`](crate::Event)s.
pub trait Scene {
    /// The host's clock, in seconds.
    fn now(&self) -> f64;

    /// Where the object itself is.
    fn position(&self) -> Position;

    /// Another object, or `None` if the host does not know it.
    fn object(&self, id: ObjectId) -> Option<Neighbour>;

    /// How far the object itself moved in its last step, divided by that step's length. It only
    /// tunes how often a relayed target reports (M21).
    fn velocity(&self) -> Vec3 {
        Vec3::ZERO
    }

    /// Whether the object was 96 m or more from the local player at its last step, so that it
    /// snaps to the server's positions and does not glide (O5).
    fn is_distant(&self) -> bool {
        false
    }

    /// Whether the host's leash to the server's position is at its limit (O17).
    fn is_constrained(&self) -> bool {
        false
    }

    /// How much of a difference in height the object can make up by walking.
    fn relief(&self) -> Relief {
        Relief::Full
    }

    /// Whether the host sends [`TargetReport`](crate::Input::TargetReport) and
    /// [`TargetLost`](crate::Input::TargetLost) on each target's own timer, which gives retail's
    /// timing (M24). If not, a watcher looks its target up every half second.
    fn relays_reports(&self) -> bool {
        false
    }
}

/// What an object walks on. Its move-tos, chases and sticking leave out the height that it could
/// never climb, or it would circle under its goal for ever (D10).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Relief {
    /// The whole world, with its stairs and floors. Every height counts, as in retail.
    #[default]
    Full,
    /// Terrain alone. Height counts up to the steepest walkable slope.
    Terrain,
    /// Level ground. No height counts.
    Level,
}

impl Relief {
    /// `goal`, at the nearest height that a walk from `here` could come to.
    pub(crate) fn within_reach(self, here: Location, mut goal: Location) -> Location {
        /// The rise in a metre of ground at 48.381° (B27).
        const STEEPEST: f32 = 1.1256;
        let reach = match self {
            Self::Full => return goal,
            Self::Terrain => {
                STEEPEST
                    * Vec3 {
                        z: 0.0,
                        ..here.offset_to(goal)
                    }
                    .length() as f32
            }
            Self::Level => 0.0,
        };
        goal.origin.z = goal
            .origin
            .z
            .min(here.origin.z + reach)
            .max(here.origin.z - reach);
        goal
    }
}

/// Another object, as a mover sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Neighbour {
    /// Where it is.
    pub location: Location,
    /// How large it is, with its scale applied.
    pub size: Size,
    /// The object that holds it.
    pub parent: Option<ObjectId>,
}

/// A scene with nothing in it, for objects that never move to or stick to anything.
#[derive(Clone, Copy, Debug, Default)]
pub struct EmptyScene;

impl Scene for EmptyScene {
    fn now(&self) -> f64 {
        0.0
    }

    fn position(&self) -> Position {
        Position::default()
    }

    fn object(&self, _: ObjectId) -> Option<Neighbour> {
        None
    }
}
