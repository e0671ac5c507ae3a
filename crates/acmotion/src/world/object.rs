//! An actor with what its host must keep for it.

use interpreter::{Contact, Demands, Neighbour, ObjectId, Position};
use motion_table::{LandblockId, Transform};
use rustc_hash::FxHashMap;

use super::bodies::Mobile;
use super::drawing::Sheet;
use super::effects::Outfit;
use super::holding::Holding;
use super::lives::Presence;
use super::scene::{ObjectScene, Others, Surroundings};
use crate::events::ActorListener;
use crate::{Actor, Call, Events, Reply};

#[derive(Clone, Debug)]
pub(super) struct Object {
    pub(super) actor: Actor,
    pub(super) position: Position,
    /// The landblock in which it, or its holder, was last placed.
    pub(super) placed_in: LandblockId,
    /// When a report to its watchers was due (M24). Later ones may have been, while it had none.
    pub(super) last_report: f64,
    /// Whether it was far from the player at its last step (O5), as worked out after step number
    /// `distant_as_of`.
    pub(super) distant: bool,
    pub(super) distant_as_of: u32,
    /// Whether it watches or is watched, so that the order of steps matters to it, or is loading.
    pub(super) entangled: bool,
    /// Whether steps would change nothing until it is next driven. Whoever wakes or moves it lists it
    /// on the roster.
    pub(super) asleep: bool,
    /// Whether its parts, its scale or what holds it have changed since it was last drawn.
    pub(super) look_changed: bool,
    /// Whether it may have moved since then.
    pub(super) touched: bool,
    pub(super) presence: Presence,
    pub(super) holding: Option<Box<Holding>>,
    pub(super) outfit: Option<Box<Outfit>>,
    pub(super) mobile: Option<Box<Mobile>>,
    pub(super) sheet: Option<Box<Sheet>>,
}

/// One that is off the ground must stay listed, for the host's physics to drop it.
#[inline(always)]
fn can_sleep(actor: &Actor) -> bool {
    actor.is_settled() && actor.contact().unwrap_or_default() == Contact::Ground
}

impl Object {
    pub(super) fn new(actor: Actor, position: Position, now: f64, step_count: u32) -> Self {
        Self {
            asleep: can_sleep(&actor),
            actor,
            position,
            placed_in: LandblockId::of_cell(position.cell),
            last_report: now,
            // O5: until its first step, an object's distance from the player is huge.
            distant: true,
            distant_as_of: step_count,
            entangled: false,
            look_changed: true,
            touched: true,
            presence: Presence::Spawned,
            holding: None,
            outfit: None,
            mobile: None,
            sheet: None,
        }
    }

    pub(super) fn as_neighbour(&self) -> Neighbour {
        Neighbour {
            location: self.position.location(),
            size: self.actor.size(),
            parent: self.grip().map(|grip| grip.holder),
        }
    }

    /// Makes one call on the actor, and does what it asks for.
    #[inline(always)]
    pub(super) fn call(&mut self, call: Call, around: &Surroundings, events: &mut Events) -> Reply {
        let scene = ObjectScene {
            around,
            position: &self.position,
            mobile: self.mobile.as_deref(),
        };
        let reply = self.actor.call(call, &scene, events);
        if !reply.demands.moves_nothing() {
            self.meet(reply.demands.clone(), around);
        }
        reply
    }

    /// Plays `seconds`, and returns the offset that the actor wants. A whole [`Call`] costs as much
    /// again as the playing, so the usual step does without.
    #[inline(always)]
    pub(super) fn begin_step(
        &mut self,
        seconds: f32,
        around: &Surroundings,
        events: &mut Events,
    ) -> Transform {
        let played = self.try_begin_step(seconds, events);
        played.unwrap_or_else(|| self.call_in_step(Call::BeginStep(seconds), around, events))
    }

    /// The same, only if the actor is simply playing on the ground.
    #[inline(always)]
    pub(super) fn try_begin_step(
        &mut self,
        seconds: f32,
        events: &mut Events,
    ) -> Option<Transform> {
        if self.actor.is_recording() {
            return None;
        }
        let id = self.actor.id();
        (self.actor.interpreter).try_begin_step(seconds, &mut ActorListener { id, events })
    }

    /// Ends a step, likewise.
    #[inline(always)]
    pub(super) fn end_step(
        &mut self,
        contact: Contact,
        around: &Surroundings,
        events: &mut Events,
    ) {
        let id = self.actor.id();
        if self.actor.is_recording()
            || !self
                .actor
                .interpreter
                .try_end_step(contact, &mut ActorListener { id, events })
        {
            self.call_in_step(Call::EndStep(contact), around, events);
        }
    }

    #[cold]
    #[inline(never)]
    fn call_in_step(
        &mut self,
        call: Call,
        around: &Surroundings,
        events: &mut Events,
    ) -> Transform {
        self.call(call, around, events).offset
    }

    #[inline(always)]
    pub(super) fn sleep_if_settled(&mut self) {
        self.asleep =
            can_sleep(&self.actor) && (self.is_at_rest() || self.actor.contact().is_none());
    }

    #[cold]
    #[inline(never)]
    pub(super) fn meet(&mut self, demands: Demands, around: &Surroundings) {
        if let Some(position) = demands.place {
            self.put_at(position);
        }
        self.position = demands.applied_to(self.position);
        if around.flat_ground {
            self.move_as_asked(&demands);
        }
    }
}

/// The objects in the slots on either side of the one that is looking.
pub(super) struct Flanks<'a> {
    pub(super) index: &'a FxHashMap<ObjectId, u32>,
    pub(super) before: &'a [Object],
    pub(super) after: &'a [Object],
}

impl Others for Flanks<'_> {
    fn find(&self, id: ObjectId, own: &Position) -> Option<Neighbour> {
        let slot = *self.index.get(&id)? as usize;
        let later = || self.after.get(slot.checked_sub(self.before.len() + 1)?);
        // No rule reads the size of an object that is its own target.
        let itself = Neighbour {
            location: own.location(),
            ..Neighbour::default()
        };
        Some(
            self.before
                .get(slot)
                .or_else(later)
                .map_or(itself, Object::as_neighbour),
        )
    }
}
