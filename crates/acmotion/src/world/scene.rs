//! The world as one of its objects sees it.

use interpreter::{Location, Neighbour, ObjectId, Position, Relief, Scene};
use motion_table::Vec3;

use super::bodies::Mobile;
use super::settings::WorldSettings;

/// Finds the other objects.
pub(super) trait Others {
    /// `own` is where the object that is looking is, since it cannot be read while it is changed.
    fn find(&self, id: ObjectId, own: &Position) -> Option<Neighbour>;
}

/// Everything but the object itself.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub(super) now: f64,
    /// Whether the world moves bodies.
    pub(super) flat_ground: bool,
    /// What the ground is where it is not level.
    pub(super) relief: Relief,
    pub(super) distant: bool,
    /// Where the object began the step that it is taking, and that step's length.
    pub(super) step: Option<(Location, f32)>,
    /// `None` for objects that are stepped side by side, and so may not see each other.
    pub(super) others: Option<&'a dyn Others>,
}

impl Surroundings<'_> {
    #[inline(always)]
    pub(super) fn alone(now: f64, settings: &WorldSettings) -> Self {
        Self {
            now,
            flat_ground: settings.flat_ground,
            relief: Relief::Terrain,
            distant: false,
            step: None,
            others: None,
        }
    }

    /// The velocity of an object that is now at `location`, over the step that it is taking.
    pub(super) fn velocity(&self, location: Location) -> Vec3 {
        let velocity = self
            .step
            .map(|(from, seconds)| from.offset_to(location) * seconds.recip());
        velocity
            .filter(|velocity| velocity.is_finite())
            .unwrap_or_default()
    }
}

/// The scene that a world's actor is given.
pub(super) struct ObjectScene<'a> {
    pub(super) around: &'a Surroundings<'a>,
    pub(super) position: &'a Position,
    pub(super) mobile: Option<&'a Mobile>,
}

impl Scene for ObjectScene<'_> {
    fn now(&self) -> f64 {
        self.around.now
    }

    fn position(&self) -> Position {
        *self.position
    }

    fn object(&self, id: ObjectId) -> Option<Neighbour> {
        let find = |id| self.around.others?.find(id, self.position);
        let object = find(id)?;
        // A held object is where its holder is, if the world has that.
        Some(match object.parent.and_then(find) {
            Some(holder) => Neighbour {
                location: holder.location,
                ..object
            },
            None => Neighbour {
                parent: None,
                ..object
            },
        })
    }

    fn velocity(&self) -> Vec3 {
        self.around.velocity(self.position.location())
    }

    fn is_distant(&self) -> bool {
        self.around.distant
    }

    fn is_constrained(&self) -> bool {
        self.around.flat_ground && self.mobile.is_some_and(Mobile::is_constrained)
    }

    fn relief(&self) -> Relief {
        if self.around.flat_ground {
            Mobile::relief(self.mobile, self.around.relief)
        } else {
            Relief::Full
        }
    }

    fn relays_reports(&self) -> bool {
        true
    }
}
