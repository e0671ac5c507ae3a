//! An actor with what its host must keep for it.

use interpreter::{
    Contact, Demands, Input, Interpreter, Neighbour, ObjectId, PhysicsState, Position,
};
use motion_table::Vec3;
use rustc_hash::FxHashMap;

use super::effects::Outfit;
use super::flight::Flight;
use super::holding::Holding;
use super::scene::{ObjectScene, Others, Surroundings};
use crate::{Actor, Call, Events, Reply};

#[derive(Clone, Debug)]
pub(super) struct Object {
    pub(super) actor: Actor,
    pub(super) position: Position,
    /// When its last report to its watchers was due, whether or not it had any (M24).
    pub(super) last_report: f64,
    /// Whether it was far from the player at its last step (O5), as worked out after step number
    /// `distant_as_of`.
    pub(super) distant: bool,
    pub(super) distant_as_of: u32,
    /// Whether it watches or is watched, so that the order of steps matters to it.
    pub(super) entangled: bool,
    /// Whether steps would change nothing until it is next driven.
    pub(super) asleep: bool,
    /// Whether its parts, its scale or what holds it have changed since it was last drawn.
    pub(super) look_changed: bool,
    pub(super) holding: Option<Box<Holding>>,
    pub(super) outfit: Option<Box<Outfit>>,
    pub(super) attachments: Option<Box<Attachments>>,
}

/// State that few objects have.
#[derive(Clone, Debug, Default)]
pub(super) struct Attachments {
    pub(super) flight: Option<Flight>,
}

/// One that is off the ground must stay listed, for the host's physics to drop it.
fn can_sleep(actor: &Actor) -> bool {
    actor.is_settled() && actor.contact().unwrap_or_default() == Contact::Ground
}

impl Object {
    pub(super) fn new(actor: Actor, position: Position, now: f64, step_count: u32) -> Self {
        Self {
            asleep: can_sleep(&actor),
            actor,
            position,
            last_report: now,
            // O5: until its first step, an object's distance from the player is huge.
            distant: true,
            distant_as_of: step_count,
            entangled: false,
            look_changed: true,
            holding: None,
            outfit: None,
            attachments: None,
        }
    }

    pub(super) fn as_neighbour(&self) -> Neighbour {
        Neighbour {
            location: self.position.location(),
            size: self.actor.size(),
            parent: self.grip().map(|grip| grip.holder),
        }
    }

    pub(super) fn end_flight(&mut self) {
        self.attachments = None;
    }

    /// Its cell id becomes 0, and the rest of its position stays (B3).
    pub(super) fn leave_cell(&mut self) {
        self.position.cell = 0;
        self.end_flight();
    }

    /// Makes one call on the actor, and does what it asks for.
    #[inline(always)]
    pub(super) fn call(&mut self, call: Call, around: &Surroundings, events: &mut Events) -> Reply {
        let scene = ObjectScene {
            around,
            position: &self.position,
        };
        let reply = self.actor.call(call, &scene, events);
        if !reply.demands.is_empty() {
            self.meet(reply.demands.clone(), around, events);
        }
        reply
    }

    /// A whole step, with no collisions.
    #[inline(always)]
    pub(super) fn step(&mut self, seconds: f32, around: &Surroundings, events: &mut Events) {
        if self.attachments.is_some()
            || !self
                .actor
                .try_plain_step(seconds, &mut self.position, events)
        {
            self.step_in_phases(seconds, around, events);
        }
    }

    #[inline(never)]
    fn step_in_phases(&mut self, seconds: f32, around: &Surroundings, events: &mut Events) {
        let offset = self.call(Call::BeginStep(seconds), around, events).offset;
        self.position = self.position.moved(offset);
        let contact = self.fly(seconds).or(self.actor.contact());
        self.call(Call::EndStep(contact.unwrap_or_default()), around, events);
    }

    #[inline]
    pub(super) fn sleep_if_settled(&mut self) {
        self.asleep = can_sleep(&self.actor) && self.flight().is_none();
    }

    /// Whether its report is due, which restarts the timer (M24).
    #[inline(always)]
    pub(super) fn take_report(&mut self, now: f64) -> bool {
        let due = now - self.last_report >= Interpreter::REPORT_INTERVAL;
        if due {
            self.last_report = now;
        }
        due
    }

    #[inline]
    pub(super) fn flight(&self) -> Option<Flight> {
        self.attachments.as_ref()?.flight
    }

    /// Whether it is in flight, and has been placed under the height that it would land at.
    pub(super) fn is_below_takeoff(&self) -> bool {
        self.flight()
            .is_some_and(|flight| self.position.origin.z < flight.ground)
    }

    #[inline(never)]
    fn fly(&mut self, seconds: f32) -> Option<Contact> {
        let held = self
            .actor
            .physics()
            .intersects(PhysicsState::HIDDEN | PhysicsState::FROZEN);
        let flight = self
            .attachments
            .as_mut()?
            .flight
            .as_mut()
            .filter(|_| !held)?;
        let contact = flight.advance(&mut self.position.origin, seconds);
        if contact == Contact::Ground {
            self.end_flight();
        }
        Some(contact)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn meet(&mut self, demands: Demands, around: &Surroundings, events: &mut Events) {
        self.position = demands.applied_to(self.position);
        if demands.place.is_some() {
            self.attachments = None;
        }
        let velocity = demands
            .velocity
            .map(|velocity| velocity.in_world(self.position.rotation));
        if let Some(velocity) = velocity.or(demands.jumped.then_some(Vec3::ZERO)) {
            self.throw(velocity, demands.jumped, around);
        }
        if demands.place.is_some()
            && around.flat_ground
            && self.actor.contact() != Some(Contact::Ground)
        {
            self.call(Call::Apply(Input::Contact(Contact::Ground)), around, events);
        }
    }

    /// Only a jump or an upward velocity starts a flight: flat ground has no edge to fall from.
    pub(super) fn throw(&mut self, velocity: Vec3, jumped: bool, around: &Surroundings) {
        let falls = around.flat_ground
            && self.actor.contact().is_some()
            && self.actor.physics().contains(PhysicsState::GRAVITY);
        let ground = self.flight().map(|flight| flight.ground);
        if let Some(ground) =
            ground.or((falls && (jumped || velocity.z > 0.0)).then_some(self.position.origin.z))
        {
            self.attachments.get_or_insert_default().flight = Some(Flight { velocity, ground });
            self.asleep = false;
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
