//! What is out of sight in a recording that does not say where the player is.

use std::collections::BTreeMap;

use acmotion::{Events, Input, LandblockId, ObjectId, Update, World};
use rustc_hash::FxHashMap;

/// How long retail keeps an object that is out of sight (B14).
const SECONDS_KEPT: f64 = 25.0;
const SECONDS_BETWEEN_LOOKS: f64 = 1.0;

/// What the user is told when this first acts.
pub(super) const ASSUMPTION: &str = "there is no player, so whatever is three landblocks from the latest new object, and has \
    had no message for 25 s, is taken to be out of sight: it stands still in no cell, and is deleted 25 s later";

/// A server describes only what is within a landblock of the player, and the player sees one further.
/// So whatever is three from the latest new object is out of sight (B15). A message for it casts doubt
/// on that, and keeps it in sight for as long as retail would have kept it. What is held shares its holder's fate.
#[derive(Debug, Default)]
pub(super) struct Onlooker {
    latest: Option<LandblockId>,
    /// When each object had its last message, if that was lately.
    heard: FxHashMap<ObjectId, f64>,
    unseen: BTreeMap<ObjectId, Unseen>,
    last_look: f64,
}

#[derive(Debug)]
struct Unseen {
    since: f64,
    /// One that has been taken out of the world has no cell to leave, or to come back to.
    left_a_cell: bool,
}

impl Unseen {
    fn begin(id: ObjectId, world: &mut World, events: &mut Events) -> Self {
        let is_placed = world
            .actor(id)
            .is_some_and(|actor| actor.contact().is_some());
        Self {
            since: world.now(),
            left_a_cell: is_placed && world.apply(id, Input::InSight(false), events).is_ok(),
        }
    }

    fn end(self, id: ObjectId, world: &mut World, events: &mut Events) {
        if self.left_a_cell {
            // It is no matter if the object has gone.
            _ = world.apply(id, Input::InSight(true), events);
        }
    }
}

impl Onlooker {
    /// Call it before the world receives the message.
    pub(super) fn hear(
        &mut self,
        id: ObjectId,
        update: &Update,
        world: &mut World,
        events: &mut Events,
    ) {
        let holders = std::iter::successors(Some(id), |&id| world.holder(id));
        let id = holders.last().unwrap_or(id);
        self.heard.insert(id, world.now());
        if let Some(unseen) = self.unseen.remove(&id) {
            unseen.end(id, world, events);
        }
        if let Update::Create(description) = update {
            let position = description.position.filter(|position| position.cell != 0);
            self.latest = position.map(LandblockId::from).or(self.latest);
        }
    }

    /// Stops what has gone out of sight, resumes what has come back, and deletes what the client has forgotten.
    pub(super) fn look_around(&mut self, world: &mut World, events: &mut Events) {
        let now = world.now();
        if now - self.last_look < SECONDS_BETWEEN_LOOKS {
            return;
        }
        self.last_look = now;
        self.heard.retain(|_, time| now - *time < SECONDS_KEPT);
        let mut were_unseen = std::mem::take(&mut self.unseen);
        for id in self.out_of_sight(world) {
            let unseen =
                (were_unseen.remove(&id)).unwrap_or_else(|| Unseen::begin(id, world, events));
            if now - unseen.since < SECONDS_KEPT {
                self.unseen.insert(id, unseen);
            } else {
                remove_with_held(id, world, events);
            }
        }
        for (id, unseen) in were_unseen {
            unseen.end(id, world, events);
        }
    }

    pub(super) fn hides_any(&self) -> bool {
        !self.unseen.is_empty()
    }

    /// In ascending order. With a player, the world sees to this itself.
    fn out_of_sight(&self, world: &World) -> Vec<ObjectId> {
        let Some(latest) = self.latest.filter(|_| world.player_position().is_none()) else {
            return Vec::new();
        };
        let is_far = |block: LandblockId| {
            block.x().abs_diff(latest.x()) > 2 || block.y().abs_diff(latest.y()) > 2
        };
        let far = world
            .iter()
            .filter(|(_, at)| at.cell != 0 && is_far((*at).into()));
        let mut ids: Vec<_> = far.map(|(actor, _)| actor.id()).collect();
        ids.retain(|&id| !self.heard.contains_key(&id) && world.holder(id).is_none());
        ids.sort_unstable();
        ids
    }
}

fn remove_with_held(id: ObjectId, world: &mut World, events: &mut Events) {
    let mut going = vec![id];
    while let Some(id) = going.pop() {
        going.extend(world.held_by(id));
        world.remove(id, events);
    }
}
