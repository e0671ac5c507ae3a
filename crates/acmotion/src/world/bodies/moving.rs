//! An object's step, with its body's travel between its actor's two phases (P33, B27, B28).

use interpreter::{Contact, Event, Input, ObjectId, Position};
use motion_table::{HookPayload, Transform};
use physics::{Settling, State, keep_to_level};

use super::placing::Placing;
use super::travel::Wish;
use super::{Mobile, contact_of, physics_of, state_of};
use crate::world::map::{Map, Obstacles};
use crate::world::object::Object;
use crate::world::scene::Surroundings;
use crate::{Actor, Call, Events, World};

impl Object {
    /// A whole step, in a world with no collision of the host's. `is_level` says that it has
    /// bodies and no map.
    #[inline(always)]
    pub(in crate::world) fn step(
        &mut self,
        seconds: f32,
        around: &Surroundings,
        map: &Map,
        is_level: bool,
        events: &mut Events,
    ) {
        let from = self.position.origin;
        if self.mobile.is_none()
            && (is_level || !around.flat_ground)
            && self
                .actor
                .try_plain_step(seconds, &mut self.position, events)
        {
            if is_level {
                keep_to_level(&mut self.position, from);
            }
        } else {
            self.step_with_body(seconds, around, map, events);
        }
    }

    /// Takes a walker's step by a short path, with the result that the long one would have.
    #[inline(always)]
    fn step_with_body(
        &mut self,
        seconds: f32,
        around: &Surroundings,
        map: &Map,
        events: &mut Events,
    ) {
        let is_settled = |mobile: &Mobile| mobile.placing.is_none() && !mobile.perched;
        if !around.flat_ground || !self.mobile.as_deref().is_some_and(is_settled) {
            return self.step_in_phases(seconds, None, around, map, events);
        }
        let played = self.try_begin_step(seconds, events);
        if let (Some(mut offset), Some(mobile)) = (played, self.mobile.as_deref_mut()) {
            let mut leash = mobile.leash;
            if let Some(leash) = &mut leash {
                offset.origin = leash.let_out(offset.origin, true);
            }
            let moved = self.position.moved(offset);
            if mobile.try_stride(&mut self.position, &moved, false, &self.actor, map) {
                mobile.leash = leash;
                return self.end_step(Contact::Ground, around, events);
            }
        }
        self.step_in_phases(seconds, played, around, map, events);
    }

    /// `played` is the offset of a plain step that has begun already.
    #[inline(never)]
    fn step_in_phases(
        &mut self,
        seconds: f32,
        played: Option<Transform>,
        around: &Surroundings,
        map: &Map,
        events: &mut Events,
    ) {
        let obstacles = Obstacles { map, host: None };
        self.place_in_step(&obstacles, around, events);
        let wish = match played {
            Some(offset) => Wish {
                seconds,
                offset,
                goal: None,
                arrived: false,
            },
            None => self.wish(seconds, around, map, events),
        };
        let mobile = self.mobile.as_deref_mut();
        let settling = mobile
            .and_then(|mobile| mobile.advance(&mut self.position, &self.actor, &wish, &obstacles));
        if self.end_move(settling, around, events) {
            events.push_world_hook(self.actor.id(), HookPayload::DefaultScript);
        }
        self.place_in_step(&obstacles, around, events);
    }

    #[inline(always)]
    fn place_in_step(&mut self, obstacles: &Obstacles, around: &Surroundings, events: &mut Events) {
        if let Some(mobile) = &mut self.mobile
            && mobile.placing.is_some()
            && around.flat_ground
            && let Some(placed) = mobile.place(&mut self.position, &self.actor, obstacles)
            && self.settle_placed(placed, around, events)
        {
            events.push_world_hook(self.actor.id(), HookPayload::DefaultScript);
        }
    }

    /// Plays the step. An object that can do without a body is moved here and now.
    #[inline(always)]
    fn wish(
        &mut self,
        seconds: f32,
        around: &Surroundings,
        map: &Map,
        events: &mut Events,
    ) -> Wish {
        let goal = self.actor.interpreter.glide_goal();
        let offset = self.begin_step(seconds, around, events);
        if self.mobile.is_none() || !around.flat_ground {
            self.move_without_body(offset, goal.is_some(), around.flat_ground, map);
        }
        Wish {
            seconds,
            offset,
            goal,
            arrived: goal.is_some() && goal != self.actor.interpreter.glide_goal(),
        }
    }

    /// Adds root motion alone, or else gives the object the body that it turns out to need.
    fn move_without_body(&mut self, offset: Transform, glides: bool, flat_ground: bool, map: &Map) {
        let from = self.position.origin;
        match self.actor.contact() {
            _ if !flat_ground => {
                self.mobile = None;
                self.position.move_by(offset);
            }
            None => {}
            Some(Contact::Ground) if map.is_bare() && !glides => {
                self.position.move_by(offset);
                keep_to_level(&mut self.position, from);
            }
            Some(_) => self.mobile().placing = (!map.is_bare()).then_some(Placing::Perched),
        }
    }

    /// Ends the step, and says whether its default script is to play.
    #[inline(always)]
    fn end_move(
        &mut self,
        settling: Option<Settling>,
        around: &Surroundings,
        events: &mut Events,
    ) -> bool {
        let plays_script = settling.is_some_and(|settling| self.settle(settling, around, events));
        let contact = self.actor.contact().unwrap_or_default();
        self.end_step(contact, around, events);
        plays_script
    }

    /// Tells the actor its footing, and then strikes and bounces (B27, B28). Says whether its
    /// default script is to play.
    #[inline(never)]
    pub(super) fn settle(
        &mut self,
        settling: Settling,
        around: &Surroundings,
        events: &mut Events,
    ) -> bool {
        self.take_contact(contact_of(settling.after), around, events);
        let state = state_of(&self.actor);
        let Some(strike) = self.mobile().body.finish(settling, state) else {
            return false;
        };
        if strike.state != state {
            let news = Input::SetPhysics(physics_of(strike.state));
            self.call(Call::Apply(news), around, events);
        }
        let (object, missile) = (strike.object.map(ObjectId), state.contains(State::MISSILE));
        events.push(self.actor.id(), Event::Struck { object, missile });
        strike.plays_script
    }

    pub(super) fn take_contact(
        &mut self,
        contact: Contact,
        around: &Surroundings,
        events: &mut Events,
    ) {
        if self.actor.contact() != Some(contact) {
            self.call(Call::Apply(Input::Contact(contact)), around, events);
        }
    }
}

impl World {
    /// A whole step of one object, which sees the others, and its report if that is due. The body
    /// travels as a copy, so that a host's collision can read the world meanwhile.
    pub(in crate::world) fn step_alone(&mut self, slot: usize, seconds: f32, events: &mut Events) {
        self.finish_placing(slot, events);
        let from = self.objects[slot].position.location();
        let wish = self.with_object_on_map(slot, |object, around, map| {
            object.wish(seconds, around, map, events)
        });
        let settling = self.with_body(slot, |mobile, position, actor, obstacles| {
            mobile.advance(position, actor, &wish, obstacles)
        });
        let mut plays_script = false;
        self.move_and_report(slot, seconds, events, |object, around, events| {
            around.step = Some((from, seconds));
            plays_script = object.end_move(settling, around, events);
        });
        if plays_script {
            self.play_default_script(slot, events);
        }
        self.finish_placing(slot, events);
    }

    /// Lends out a copy of an object's body and position, if it has a body, and keeps what becomes of them.
    pub(super) fn with_body<T>(
        &mut self,
        slot: usize,
        change: impl FnOnce(&mut Mobile, &mut Position, &Actor, &Obstacles) -> Option<T>,
    ) -> Option<T> {
        let object = &self.objects[slot];
        let (mut mobile, mut position) = (**object.mobile.as_ref()?, object.position);
        let obstacles = self.obstacles(object.actor.id());
        let result = change(&mut mobile, &mut position, &object.actor, &obstacles);
        let object = &mut self.objects[slot];
        (*object.mobile(), object.position, object.touched) = (mobile, position, true);
        result
    }
}
