//! Objects' lives: how they come, by a host's hand or a server's messages, and how they go.

mod backlogs;
mod catching_up;
mod deadlines;
mod deferrals;
mod loading;
mod messages;
mod sight;
pub(super) mod stored;
mod timers;
mod visit;

use interpreter::{Event, Input, MotionError, ObjectId, Position, Spawn, Update};

use self::backlogs::MissedStep;
pub(super) use self::loading::Asked;
pub(super) use self::sight::Presence;
use super::object::{Flanks, Object};
use super::scene::{ObjectScene, Surroundings};
use super::{World, checked};
use crate::{Actor, Body, Events};

/// A world's part.
#[derive(Clone, Debug, Default)]
pub(super) struct Lives {
    deferrals: deferrals::Deferrals,
    deadlines: timers::Timers,
    /// When each placeholder's object is next asked for. An id is here for as long as it is one.
    requests: timers::Timers,
    sight: sight::Sight,
    journey: visit::Journey,
    backlogs: backlogs::Backlogs,
    loading: loading::Loading,
}

impl Lives {
    pub(super) fn asked(&mut self) -> &mut Asked {
        &mut self.loading.asked
    }
}

impl World {
    /// What comes before a step from the time `began`: cells, and then deadlines (B12).
    #[inline]
    pub(super) fn tend_lives(&mut self, began: f64, seconds: f32, events: &mut Events) {
        self.lives.backlogs.note_step(MissedStep {
            began,
            seconds,
            viewpoint: self.viewpoint,
        });
        // Few objects ever stray, so they are looked for only once a second.
        self.look_around(began as u64 != self.now as u64, events);
        self.keep_deadlines(events);
        self.give_back_records();
    }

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
        self.cancel_timers(id);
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
        let backlog = self.lives.backlogs.remove(id);
        self.let_go(id, events);
        let slot = self.slot(id);
        if let Some(slot) = slot {
            self.expel(slot, events);
        }
        self.cancel_timers(id);
        for (_, update) in backlog.into_iter().flat_map(|backlog| backlog.messages) {
            if !matches!(update, Update::Create(_) | Update::Recreate(_)) {
                self.defer(id, id, &update, events);
            }
        }
        // Retail loses the messages for the object's next life (B17). They are kept for a while (D13).
        if self.lives.deferrals.any_awaits(id) {
            self.set_deadline(id);
        }
        slot.is_some()
    }

    fn expel(&mut self, slot: usize, events: &mut Events) {
        let id = self.objects[slot].actor.id();
        self.recall_player(id);
        self.stage.unlist(id);
        self.index.remove(&id);
        let object = self.objects.swap_remove(slot);
        self.roster.resize(self.objects.len(), slot);
        if let Some(moved) = self.objects.get(slot) {
            self.index.insert(moved.actor.id(), slot as u32);
        }
        self.change_watch(id, object.actor.watching(), None);
        events.push(id, Event::Deleted);
        self.tell_watchers(id, Input::TargetLost(id), events);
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
        self.step_times.make_room();
        self.roster
            .resize(self.objects.len(), self.objects.len() - 1);
        self.change_watch(id, None, watching);
    }
}
