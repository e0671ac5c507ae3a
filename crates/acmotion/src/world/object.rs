//! An actor with what its host must keep for it.

use interpreter::{
    Contact, Event, Input, Interpreter, Neighbour, ObjectId, PhysicsState, Position,
};
use motion_table::{Quat, Vec3};

use super::flight::Flight;
use super::scene::{Surroundings, View};
use crate::{Actor, Events};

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
    pub(super) linked: bool,
    /// Whether steps would change nothing until it is next driven.
    pub(super) asleep: bool,
    /// Whether it has teleported without its watchers being told yet.
    pub(super) teleported: bool,
    pub(super) rare: Option<Box<Rare>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rare {
    pub(super) parent: Option<ObjectId>,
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
            linked: false,
            teleported: false,
            rare: None,
        }
    }

    pub(super) fn as_neighbour(&self) -> Neighbour {
        Neighbour {
            location: self.position.location(),
            size: self.actor.size(),
            parent: self.parent(),
        }
    }

    pub(super) fn parent(&self) -> Option<ObjectId> {
        self.rare.as_ref()?.parent
    }

    pub(super) fn set_parent(&mut self, parent: Option<ObjectId>) {
        if parent.is_some() || self.rare.is_some() {
            self.rare.get_or_insert_default().parent = parent;
        }
    }

    pub(super) fn end_flight(&mut self) {
        self.rare.take_if(|rare| {
            rare.flight = None;
            rare.parent.is_none()
        });
    }

    /// Makes one call on the actor, and carries out what it asks for.
    #[inline(always)]
    pub(super) fn drive<T>(
        &mut self,
        around: &Surroundings,
        events: &mut Events,
        call: impl FnOnce(&mut Actor, &View, &mut Events) -> T,
    ) -> T {
        let first = events.len();
        let result = call(
            &mut self.actor,
            &View {
                around,
                position: &self.position,
            },
            events,
        );
        if events.take_has_orders() {
            self.carry_out(first, around, events);
        }
        result
    }

    /// A whole step, with no collisions.
    #[inline(always)]
    pub(super) fn step(&mut self, seconds: f32, around: &Surroundings, events: &mut Events) {
        if self.rare.is_some()
            || !self
                .actor
                .try_plain_step(seconds, &mut self.position, events)
        {
            self.step_in_phases(seconds, around, events);
        }
    }

    #[inline(never)]
    fn step_in_phases(&mut self, seconds: f32, around: &Surroundings, events: &mut Events) {
        let view = View {
            around,
            position: &self.position,
        };
        let Ok(offset) = self.actor.begin_step(seconds, &view, events) else {
            return;
        };
        self.position = self.position.moved(offset);
        let mut contact = self.actor.contact().unwrap_or_default();
        if self.rare.is_some() {
            contact = self.fly(seconds).unwrap_or(contact);
        }
        self.drive(around, events, |actor, view, events| {
            actor.end_step(contact, view, events)
        });
    }

    /// Asking in every step would cost a twentieth of it, so a one-phase step asks only when
    /// the report is due.
    #[inline(never)]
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
        self.rare.as_ref()?.flight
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
        let flight = self.rare.as_mut()?.flight.as_mut().filter(|_| !held)?;
        let contact = flight.advance(&mut self.position.origin, seconds);
        if contact == Contact::Ground {
            self.end_flight();
        }
        Some(contact)
    }

    #[inline(never)]
    pub(super) fn carry_out(&mut self, first: usize, around: &Surroundings, events: &mut Events) {
        let mut placed = false;
        for (_, event) in &events.as_slice()[first..] {
            match *event {
                Event::SetHeading { degrees } => {
                    self.position.rotation = Quat::from_heading(degrees)
                }
                Event::Place { position } => {
                    (self.position, self.rare, placed) = (position, None, true)
                }
                Event::Launch { velocity } => self.throw(self.position.rotation * velocity, around),
                Event::SetVelocity { velocity, .. } => self.throw(velocity, around),
                Event::Teleported => self.teleported = true,
                _ => {}
            }
        }
        if placed && around.flat_ground && self.actor.contact() != Some(Contact::Ground) {
            let land = Input::Contact(Contact::Ground);
            let _ = self.drive(around, events, |actor, view, events| {
                actor.apply(land, view, events)
            });
        }
    }

    /// Only an upward velocity starts a flight: flat ground has no edge to fall from.
    pub(super) fn throw(&mut self, velocity: Vec3, around: &Surroundings) {
        let falls = around.flat_ground
            && self.actor.contact().is_some()
            && self.actor.physics().contains(PhysicsState::GRAVITY);
        let ground = self.flight().map(|flight| flight.ground);
        if let Some(ground) =
            ground.or((falls && velocity.z > 0.0).then_some(self.position.origin.z))
        {
            self.rare.get_or_insert_default().flight = Some(Flight { velocity, ground });
            self.asleep = false;
        }
    }
}
