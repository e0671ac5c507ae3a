//! The world as one of its objects sees it.

use interpreter::{Neighbour, ObjectId, Position, Scene};
use motion_table::Vec3;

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
    pub(super) flat_ground: bool,
    pub(super) distant: bool,
    /// Where the object began the step that it is taking, and that step's length.
    pub(super) step: Option<(Vec3, f32)>,
    /// `None` for objects that are stepped side by side, and so may not see each other.
    pub(super) others: Option<&'a dyn Others>,
}

impl Surroundings<'_> {
    #[inline(always)]
    pub(super) fn alone(now: f64, settings: &WorldSettings) -> Self {
        Self {
            now,
            flat_ground: settings.flat_ground,
            distant: false,
            step: None,
            others: None,
        }
    }

    /// The velocity of an object that is now at `origin`, over the step that it is taking.
    pub(super) fn velocity(&self, origin: Vec3) -> Vec3 {
        let velocity = self
            .step
            .map(|(from, seconds)| (origin - from) * seconds.recip());
        velocity
            .filter(|velocity| velocity.is_finite())
            .unwrap_or_default()
    }
}

/// The scene that a world's actor is given.
pub(super) struct ObjectScene<'a> {
    pub(super) around: &'a Surroundings<'a>,
    pub(super) position: &'a Position,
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
        self.around.velocity(self.position.origin)
    }

    fn is_distant(&self) -> bool {
        self.around.distant
    }

    fn relays_reports(&self) -> bool {
        true
    }
}
