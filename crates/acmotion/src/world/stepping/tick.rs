//! The loop over the objects that depend on no other.

use interpreter::{Location, Position};

use super::roster::{LEEWAY, WORD, Word, ones};
use crate::Events;
use crate::world::WorldSettings;
use crate::world::map::Map;
use crate::world::object::Object;
use crate::world::scene::Surroundings;
use crate::world::step_lists::Slots;

/// The metres from the player beyond which an object is not animated (P32).
const ACTIVE_RANGE: f64 = 96.0;

/// What is the same for every object in one step.
#[derive(Clone, Copy)]
pub(super) struct Tick {
    pub(super) seconds: f32,
    pub(super) number: u32,
    pub(super) now: f64,
    pub(super) viewpoint: Option<Location>,
    pub(super) settings: WorldSettings,
    /// Whether there are bodies, and no map.
    pub(super) is_level: bool,
    /// Asking in every step whether an object has settled would cost a twentieth of it, so that is
    /// asked twice a second.
    pub(super) is_bedtime: bool,
}

impl Tick {
    /// Visits each object that is awake, in range and depends on no other, with its slot. Those that
    /// watch or are watched are listed for later.
    #[inline(always)]
    pub(super) fn each_due(
        self,
        (objects, roster): (&mut [Object], &mut [Word]),
        first_slot: usize,
        entangled: &mut Slots,
        mut visit: impl FnMut(&mut Object, u32),
    ) {
        // Knowing this, the compiler drops the same checks from each object's step.
        assert!((0.0..f32::INFINITY).contains(&self.seconds));
        for (at, (objects, word)) in objects.chunks_mut(WORD).zip(roster).enumerate() {
            for bit in ones(word.listed) {
                let Some(object) = objects.get_mut(bit) else {
                    break;
                };
                let slot = (first_slot + at * WORD + bit) as u32;
                if !(object.entangled | object.asleep) && is_near(self.viewpoint, object.position) {
                    object.note_stride(self.number);
                    visit(object, slot);
                } else if object.entangled {
                    entangled.push((object.actor.id(), slot));
                } else if object.asleep {
                    word.strike_off(bit);
                } else if self.stays_far(object) {
                    word.strike_off_as_far(bit);
                }
            }
        }
    }

    /// Whether it is out of range wherever the player goes before the roster is renewed. That is
    /// within the leeway of a point which is within the leeway of here.
    #[cold]
    fn stays_far(&self, object: &Object) -> bool {
        let distance = |player: Location| player.distance_to(object.position.location());
        (self.viewpoint).is_some_and(|player| distance(player) > ACTIVE_RANGE + 2.0 * LEEWAY)
    }

    /// Takes the whole step of each of them.
    #[inline(never)]
    pub(super) fn step_all(
        self,
        objects: (&mut [Object], &mut [Word]),
        first_slot: usize,
        entangled: &mut Slots,
        map: &Map,
        events: &mut Events,
    ) {
        let alone = Surroundings::alone(self.now, &self.settings);
        self.each_due(
            objects,
            first_slot,
            entangled,
            #[inline(always)]
            |object, _| {
                if self.stays_awake(object) {
                    object.step(self.seconds, &alone, map, self.is_level, events);
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn stays_awake(&self, object: &mut Object) -> bool {
        !self.is_bedtime || {
            object.sleep_if_settled();
            !object.asleep
        }
    }
}

#[inline(always)]
pub(in crate::world) fn is_near(viewpoint: Option<Location>, position: Position) -> bool {
    match viewpoint {
        Some(player) => player.distance_to(position.location()) < ACTIVE_RANGE,
        None => true,
    }
}
