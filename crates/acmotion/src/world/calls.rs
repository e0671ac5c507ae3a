//! Calls on one actor, with the rest of the world as its scene.

use interpreter::{Input, MotionError, Movement, MovementKind, ObjectId, Receipt};

use super::World;
use super::map::Map;
use super::object::{Flanks, Object};
use super::scene::Surroundings;
use crate::{Actor, Body, Call, Events, Reply};

impl World {
    /// Gives an object a request, a key or a piece of news. [`Input::SetLocal`], and a
    /// local player's movement keys, run key and abilities, may come before the object does.
    pub fn apply(
        &mut self,
        id: ObjectId,
        input: Input,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        let remembered = self.tell_client(id, input, events);
        let Some(slot) = self.slot(id) else {
            return if remembered {
                Ok(())
            } else {
                Err(MotionError::UnknownObject)
            };
        };
        if let Input::EnterWorld(_) = input {
            self.release(id, events);
        }
        let result = self.apply_to_body(slot, input, events).result;
        match input {
            Input::LeaveWorld => self.tell_watchers(id, Input::TargetLost(id), events),
            Input::TakeOut => {
                self.objects[slot].leave_cell();
                self.note_taken_out(slot);
            }
            Input::SetScale(_) => self.take_scale(slot, events),
            _ => {}
        }
        result
    }

    /// Has an object obey a movement with no sequence check; see [`Actor::obey`](crate::Actor::obey).
    pub fn obey(
        &mut self,
        id: ObjectId,
        movement: &Movement,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        let slot = self.known(id)?;
        self.call_with_movement(slot, Call::Obey(movement), movement, events)
            .0
    }

    /// Gives an object another body; see [`Actor::set_body`](crate::Actor::set_body).
    pub fn set_body(
        &mut self,
        id: ObjectId,
        body: Body,
        events: &mut Events,
    ) -> Result<(), MotionError> {
        let slot = self.known(id)?;
        if self.objects[slot].actor.setup() != body.setup() {
            self.objects[slot].forget_swaps();
            self.objects[slot].sheet = None;
        }
        self.call(slot, Call::SetBody(&body), events).result
    }

    /// Makes one call on an actor, with the rest of the world as its scene.
    #[inline(never)]
    pub(super) fn call(&mut self, slot: usize, call: Call, events: &mut Events) -> Reply {
        let state_of = |actor: &Actor| (actor.physics(), actor.sequences().state);
        let state = state_of(&self.objects[slot].actor);
        let reply = self.with_object(slot, |object, around| object.call(call, around, events));
        if let Call::SetBody(_) = call {
            self.objects[slot].break_stride();
        }
        if reply.demands.released && self.objects[slot].grip().is_some() {
            self.put_down(slot, events);
        }
        if state_of(&self.objects[slot].actor) != state {
            self.take_state(slot, state.0, events);
        }
        self.follow_up_body(slot, &reply.demands, events);
        if self.objects[slot].holding.is_some() {
            self.lead_held(slot, events);
        }
        if self.objects[slot].actor.is_local() {
            self.collect_messages(slot, &reply.demands, events);
        }
        if reply.demands.teleported {
            let id = self.objects[slot].actor.id();
            self.tell_watchers(id, Input::TargetLost(id), events);
        }
        reply
    }

    /// Releases an object that has accepted a position or been picked up (B8, B9).
    fn put_down(&mut self, slot: usize, events: &mut Events) {
        self.release(self.objects[slot].actor.id(), events);
        self.drop_body(slot);
    }

    /// Gives an actor news from the world's own rules, which see to what follows from it.
    pub(super) fn tell_quietly(&mut self, slot: usize, news: Input, events: &mut Events) {
        self.with_object(slot, |object, around| {
            object.call(Call::Apply(news), around, events)
        });
    }

    /// The same for a call that brings a movement. The usual one names no other object, and then
    /// it need not see the world, nor have its watches checked afterwards.
    #[inline(always)]
    pub(super) fn call_with_movement(
        &mut self,
        slot: usize,
        call: Call,
        movement: &Movement,
        events: &mut Events,
    ) -> (Result<(), MotionError>, Receipt) {
        let answer = |reply: Reply| (reply.result, reply.receipt);
        let object = &mut self.objects[slot];
        if object.entangled
            || !matches!(&movement.kind, MovementKind::State(state) if state.sticky.is_none())
        {
            std::hint::cold_path();
            return answer(self.call(slot, call, events));
        }
        object.asleep = false;
        self.roster.list(slot);
        answer(object.call(call, &Surroundings::alone(self.now, &self.settings), events))
    }

    /// Wakes an object and lends it out with a view of the others, and then notes whom it watches.
    #[inline(always)]
    pub(super) fn with_object<T>(
        &mut self,
        slot: usize,
        change: impl FnOnce(&mut Object, &mut Surroundings) -> T,
    ) -> T {
        self.with_object_on_map(slot, |object, around, _| change(object, around))
    }

    #[inline(always)]
    pub(super) fn with_object_on_map<T>(
        &mut self,
        slot: usize,
        change: impl FnOnce(&mut Object, &mut Surroundings, &Map) -> T,
    ) -> T {
        self.roster.list(slot);
        let (before, rest) = self.objects.split_at_mut(slot);
        let (object, after) = rest.split_first_mut().expect("slots come from the index");
        let others = Flanks {
            index: &self.index,
            before,
            after,
        };
        let mut around = Surroundings {
            others: Some(&others),
            distant: object.distant,
            // In two phases, bodies are the host's.
            flat_ground: self.settings.flat_ground && self.open_step.is_none(),
            relief: self.map.relief(),
            ..Surroundings::alone(self.now, &self.settings)
        };
        let (id, watched) = (object.actor.id(), object.actor.watching());
        (object.asleep, object.touched) = (false, true);
        let result = change(object, &mut around, &self.map);
        let watching = object.actor.watching();
        if watching != watched {
            self.change_watch(id, watched, watching);
        }
        result
    }
}
