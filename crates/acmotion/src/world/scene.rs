//! The world as one of its objects sees it.

use interpreter::{Neighbour, ObjectId, Position, Scene};
use motion_table::Vec3;
use rustc_hash::FxHashMap;

use super::WorldSettings;
use super::object::Object;

/// Everything but the object itself, which is borrowed for change while this is read.
pub(super) struct Surroundings<'a> {
    pub(super) now: f64,
    pub(super) flat_ground: bool,
    pub(super) distant: bool,
    /// Where the object began the step that it is taking, and that step's length.
    pub(super) step: Option<(Vec3, f32)>,
    /// `None` for objects that are stepped side by side, and so may not see each other.
    others: Option<Others<'a>>,
}

/// The objects in the slots on either side of the one that is looking.
#[derive(Clone, Copy)]
struct Others<'a> {
    index: &'a FxHashMap<ObjectId, u32>,
    before: &'a [Object],
    after: &'a [Object],
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub(super) fn of(
        now: f64,
        settings: &WorldSettings,
        index: &'a FxHashMap<ObjectId, u32>,
        before: &'a [Object],
        after: &'a [Object],
    ) -> Self {
        Self {
            others: Some(Others {
                index,
                before,
                after,
            }),
            ..Self::alone(now, settings)
        }
    }

    #[inline(always)]
    pub(super) fn alone(now: f64, settings: &WorldSettings) -> Self {
        let flat_ground = settings.flat_ground;
        Self {
            now,
            flat_ground,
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

pub(super) struct View<'a> {
    pub(super) around: &'a Surroundings<'a>,
    pub(super) position: &'a Position,
}

impl View<'_> {
    fn find(&self, id: ObjectId) -> Option<Neighbour> {
        let Others {
            index,
            before,
            after,
        } = self.around.others?;
        let slot = *index.get(&id)? as usize;
        let other = before
            .get(slot)
            .or_else(|| after.get(slot.checked_sub(before.len() + 1)?));
        // No rule reads the size of an object that is its own target.
        let itself = Neighbour {
            location: self.position.location(),
            ..Neighbour::default()
        };
        Some(other.map_or(itself, Object::as_neighbour))
    }
}

impl Scene for View<'_> {
    fn now(&self) -> f64 {
        self.around.now
    }

    fn position(&self) -> Position {
        *self.position
    }

    fn object(&self, id: ObjectId) -> Option<Neighbour> {
        let object = self.find(id)?;
        // A held object is where its holder is, if the world has that.
        Some(match object.parent.and_then(|parent| self.find(parent)) {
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
