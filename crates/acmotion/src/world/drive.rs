//! Calls on one actor, with the rest of the world as its scene.

use interpreter::{Contact, Input, MotionError, Movement, MovementKind, ObjectId};

use super::World;
use super::object::Object;
use super::scene::{Surroundings, View};
use crate::{Actor, Body, Events};

impl World {
    /// Gives an object a request, a key or a piece of news. [`Input::SetLocal`], and
    /// [`Input::SetAbilities`] for a local player, may come before the object does.
    pub fn apply(
        &mut self,
        id: ObjectId,
        input: Input,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        let remembered = self.remember(id, input);
        let Some(slot) = self.slot(id) else {
            return if remembered {
                Ok(())
            } else {
                Err(MotionError::UnknownObject)
            };
        };
        let object = &mut self.objects[slot];
        match input {
            Input::Contact(Contact::Ground) | Input::EnterWorld(_) | Input::LeaveWorld => {
                object.end_flight();
            }
            // It has gone over an edge, so only the host knows where it will land.
            Input::Contact(_) if object.is_below_takeoff() => object.end_flight(),
            _ => {}
        }
        let result = self.drive(slot, events, |actor, view, events| {
            actor.apply(input, view, events)
        });
        match input {
            Input::LeaveWorld => self.tell_watchers(id, Input::TargetLost(id), events),
            Input::EnterWorld(_) => self.set_holder(slot, None),
            // The height that the flight would end at belongs to the old place.
            Input::Teleport if self.objects[slot].flight().is_some() => {
                return self.apply(id, Input::Contact(Contact::Ground), events);
            }
            _ => {}
        }
        result
    }

    /// Has an object obey a movement with no sequence check; see [`Actor::obey`].
    pub fn obey(
        &mut self,
        id: ObjectId,
        movement: &Movement,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        self.drive_movement(
            self.known(id)?,
            movement,
            events,
            #[inline(always)]
            |actor, view, events| actor.obey(movement, view, events),
        )
    }

    /// Gives an object another body; see [`Actor::set_body`].
    pub fn set_body(
        &mut self,
        id: ObjectId,
        body: Body,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        self.drive(self.known(id)?, events, |actor, view, events| {
            actor.set_body(body, view, events)
        });
        Ok(())
    }

    /// Keeps what an input says about a local player, and says whether it was such an input.
    fn remember(&mut self, id: ObjectId, input: Input) -> bool {
        match input {
            Input::SetLocal(true) => {
                let abilities = self.actor(id).map(|actor| actor.abilities());
                self.players
                    .entry(id)
                    .or_insert(abilities.unwrap_or_default());
            }
            Input::SetLocal(false) => drop(self.players.remove(&id)),
            Input::SetAbilities(abilities)
                if abilities.is_finite() && self.players.contains_key(&id) =>
            {
                self.players.insert(id, abilities);
            }
            _ => return false,
        }
        true
    }

    /// Makes one call on an actor, with the rest of the world as its scene, and carries out what
    /// it asks for.
    #[inline(always)]
    pub(super) fn drive<T>(
        &mut self,
        slot: usize,
        events: &mut Events,
        call: impl FnOnce(&mut Actor, &View, &mut Events) -> T,
    ) -> T {
        self.with_object(slot, events, |object, around, events| {
            object.drive(around, events, call)
        })
    }

    /// The same for a call that brings a movement. The usual one names no other object, and then
    /// it need not see the world, nor have its watches checked afterwards.
    #[inline(always)]
    pub(super) fn drive_movement<T>(
        &mut self,
        slot: usize,
        movement: &Movement,
        events: &mut Events,
        call: impl FnOnce(&mut Actor, &View, &mut Events) -> T,
    ) -> T {
        let object = &mut self.objects[slot];
        if object.linked
            || !matches!(&movement.kind, MovementKind::State(state) if state.sticky.is_none())
        {
            return self.drive_rarely(slot, events, call);
        }
        object.asleep = false;
        object.drive(&Surroundings::alone(self.now, &self.settings), events, call)
    }

    #[cold]
    fn drive_rarely<T>(
        &mut self,
        slot: usize,
        events: &mut Events,
        call: impl FnOnce(&mut Actor, &View, &mut Events) -> T,
    ) -> T {
        self.drive(slot, events, call)
    }

    #[inline(always)]
    pub(super) fn with_object<T>(
        &mut self,
        slot: usize,
        events: &mut Events,
        call: impl FnOnce(&mut Object, &mut Surroundings, &mut Events) -> T,
    ) -> T {
        let (before, rest) = self.objects.split_at_mut(slot);
        let (object, after) = rest.split_first_mut().expect("slots come from the index");
        let mut around = Surroundings::of(self.now, &self.settings, &self.index, before, after);
        around.distant = object.distant;
        let (id, watched) = (object.actor.id(), object.actor.watching());
        object.asleep = false;
        let result = call(object, &mut around, events);
        let (watching, teleported) = (
            object.actor.watching(),
            std::mem::take(&mut object.teleported),
        );
        if watching != watched {
            self.rewatch(id, watched, watching);
        }
        if teleported {
            self.tell_watchers(id, Input::TargetLost(id), events);
        }
        result
    }
}
