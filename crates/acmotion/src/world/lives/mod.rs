//! Objects' lives: how they come, by a host's hand or a server's messages, and how they go.

mod loading;
mod messages;

use interpreter::{Event, Input, MotionError, ObjectId, Position, Spawn};

pub(super) use self::messages::{Deferred, MAX_DEFERRED};
use super::object::{Flanks, Object};
use super::scene::{ObjectScene, Surroundings};
use super::{World, checked};
use crate::{Actor, Body, Events};

impl World {
    /// Adds an object of the host's own, in place of any with its id, and then offers it the
    /// messages that were deferred for it.
    pub fn spawn(
        &mut self,
        body: Body,
        mut spawn: Spawn,
        position: Position,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        let position = checked(position)?;
        if !spawn.is_finite() {
            return Err(MotionError::InvalidNumber);
        }
        let id = spawn.id;
        self.destroy(id, events);
        if spawn.local || self.players.contains_key(&id) {
            self.adopt_player(id).equip(&mut spawn);
        }
        self.insert(body, spawn, position, events);
        self.dress(self.objects.len() - 1, None, events);
        self.embody(self.objects.len() - 1, None, events);
        self.offer_deferred(id, events);
        Ok(())
    }

    /// Removes an object, and says whether there was one. Whoever watched it loses it, what it
    /// held is released, and its id is no longer a local player's.
    pub fn remove(&mut self, id: ObjectId, events: &mut Events) -> bool {
        self.dismiss_player(id, events);
        self.destroy(id, events)
    }

    /// The same for an object that may come back as the player that it was.
    pub(super) fn destroy(&mut self, id: ObjectId, events: &mut Events) -> bool {
        self.waiting.remove(&id);
        self.let_go(id, events);
        let Some(slot) = self.slot(id) else {
            return false;
        };
        self.recall_player(id);
        self.stage.unlist(id);
        self.index.remove(&id);
        let object = self.objects.swap_remove(slot);
        if let Some(moved) = self.objects.get(slot) {
            self.index.insert(moved.actor.id(), slot as u32);
        }
        self.change_watch(id, object.actor.watching(), None);
        events.push(id, Event::Deleted);
        self.tell_watchers(id, Input::TargetLost(id), events);
        true
    }

    pub(super) fn insert(
        &mut self,
        body: Body,
        spawn: Spawn,
        position: Position,
        events: &mut Events,
    ) {
        let id = spawn.id;
        let others = Flanks {
            index: &self.index,
            before: &self.objects,
            after: &[],
        };
        let around = Surroundings {
            others: Some(&others),
            ..Surroundings::alone(self.now, &self.settings)
        };
        let actor = Actor::new_in(
            body,
            spawn,
            &ObjectScene {
                around: &around,
                position: &position,
                mobile: None,
            },
        );
        self.admit(Object::new(actor, position, self.now, self.step_count));
        events.push(id, Event::Created);
    }

    /// Adds an object that is already under way, and whose id is free.
    pub(super) fn admit(&mut self, object: Object) {
        let (id, watching) = (object.actor.id(), object.actor.watching());
        self.index.insert(id, self.objects.len() as u32);
        self.objects.push(object);
        self.change_watch(id, None, watching);
    }
}
