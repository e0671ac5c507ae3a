//! What belongs to a client, and outlasts its player's object.

use interpreter::{Abilities, Controls, Input, Location, ObjectId, Spawn};

use crate::{Actor, Outbox};

/// While the object exists, its actor has the abilities and the keys, and these are out of date.
#[derive(Clone, Debug, Default)]
pub(in crate::world) struct Client {
    pub(in crate::world) abilities: Abilities,
    pub(in crate::world) controls: Controls,
    pub(in crate::world) outbox: Outbox,
    pub(in crate::world) walk: Option<Walk>,
}

/// Where a walk leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    /// A point. Its height does not count.
    Point(Location),
    /// An object, which may move.
    Object(ObjectId),
}

impl From<Location> for Destination {
    fn from(point: Location) -> Self {
        Self::Point(point)
    }
}

impl From<ObjectId> for Destination {
    fn from(id: ObjectId) -> Self {
        Self::Object(id)
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Walk {
    pub(in crate::world) destination: Destination,
    /// How near counts as there, in metres.
    pub(in crate::world) within: f32,
    /// Where the destination was when the player last made progress, how far off, and when.
    pub(in crate::world) mark: Location,
    pub(in crate::world) mark_distance: f64,
    pub(in crate::world) mark_time: f64,
}

impl Client {
    /// Keeps an input for a player that does not exist, and says whether it is one that can wait.
    pub(super) fn note(&mut self, input: Input) -> bool {
        match input {
            Input::SetAbilities(abilities) if abilities.is_finite() => {
                self.abilities = abilities;
                true
            }
            _ => self.controls.note(input),
        }
    }

    /// Takes back what the player's actor has held.
    pub(in crate::world) fn recall(&mut self, actor: &Actor) {
        (self.abilities, self.controls) = (actor.abilities(), actor.controls());
    }

    /// Makes a new object this client's player.
    pub(in crate::world) fn equip(&self, spawn: &mut Spawn) {
        let controls = self.controls;
        spawn.controls = if spawn.controls.has_control() {
            controls.in_control()
        } else {
            controls
        };
        spawn.local = true;
        if spawn.abilities == Abilities::default() {
            spawn.abilities = self.abilities;
        }
    }
}
