//! What is too far to be played, in a recording that does not say where the player is.

use std::collections::BTreeMap;

use acmotion::{Events, Input, LandblockId, ObjectId, PhysicsState, Position, Update, World};
use rustc_hash::FxHashMap;

/// How long retail keeps an object that is out of sight (B14).
const SECONDS_KEPT: f64 = 25.0;
const SECONDS_BETWEEN_LOOKS: f64 = 1.0;
/// The metres from the player beyond which retail does not animate (P32).
const RANGE: f32 = 96.0;
const LANDBLOCK: f32 = 192.0;

/// What the user is told when this first acts.
pub(super) const ASSUMPTION: &str = "there is no player, so it is taken to be within a landblock of the latest new \
    object: whatever is out of its range, and has had no message for 25 s, is frozen, and is deleted once out of its sight";

/// A server describes only what is within a landblock of the player, so the latest new object tells
/// roughly where that is. A message for a far object casts doubt on this, and spares it for as long as
/// retail would have kept it. What is held shares its holder's fate.
#[derive(Debug, Default)]
pub(super) struct Onlooker {
    latest: Option<LandblockId>,
    /// When each object had its last message, if that was lately.
    heard: FxHashMap<ObjectId, f64>,
    far: BTreeMap<ObjectId, Far>,
    last_look: f64,
}

#[derive(Debug)]
struct Far {
    /// The last time that it may have been in sight.
    seen: f64,
    /// Whether the server had frozen it already.
    was_frozen: bool,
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
        if let Some(far) = self.far.remove(&id) {
            set_frozen(id, far.was_frozen, world, events);
        }
        if let Update::Create(description) = update {
            let position = description.position.filter(|position| position.cell != 0);
            self.latest = position.map(LandblockId::from).or(self.latest);
        }
    }

    /// Stops what has gone out of range, resumes what has come back, and deletes what the client has forgotten.
    pub(super) fn look_around(&mut self, world: &mut World, events: &mut Events) {
        let now = world.now();
        if now - self.last_look < SECONDS_BETWEEN_LOOKS {
            return;
        }
        self.last_look = now;
        self.heard.retain(|_, time| now - *time < SECONDS_KEPT);
        let mut were_far = std::mem::take(&mut self.far);
        for (id, reach) in self.out_of_range(world) {
            let mut far = were_far.remove(&id).unwrap_or_else(|| Far {
                seen: now,
                was_frozen: set_frozen(id, true, world, events),
            });
            if reach == Reach::OutOfRange {
                far.seen = now;
            }
            if now - far.seen < SECONDS_KEPT {
                self.far.insert(id, far);
            } else {
                remove_with_held(id, world, events);
            }
        }
        for (id, far) in were_far {
            set_frozen(id, far.was_frozen, world, events);
        }
    }

    pub(super) fn has_frozen_any(&self) -> bool {
        !self.far.is_empty()
    }

    /// With a player, the world sees to this itself.
    fn out_of_range(&self, world: &World) -> BTreeMap<ObjectId, Reach> {
        let Some(latest) = self.latest.filter(|_| world.player_position().is_none()) else {
            return BTreeMap::new();
        };
        (world.iter())
            .filter_map(|(actor, at)| Some((actor.id(), Reach::of(at, latest)?)))
            .filter(|&(id, _)| !self.heard.contains_key(&id) && world.holder(id).is_none())
            .collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reach {
    OutOfRange,
    OutOfSight,
}

impl Reach {
    /// What holds wherever the player is in the nine landblocks around `latest`. It sees one further (B15).
    fn of(position: Position, latest: LandblockId) -> Option<Self> {
        let block = LandblockId::from(position);
        match (block.x().abs_diff(latest.x())).max(block.y().abs_diff(latest.y())) {
            _ if position.cell == 0 => None,
            3.. => Some(Self::OutOfSight),
            // A dungeon's rooms can lie far outside its landblock.
            2 if !position.location().is_indoors() => {
                let origin = position.seen_from(latest.0).origin;
                let beyond = |along: f32| (along - 0.5 * LANDBLOCK).abs() - 1.5 * LANDBLOCK;
                (beyond(origin.x).max(beyond(origin.y)) > RANGE).then_some(Self::OutOfRange)
            }
            _ => None,
        }
    }
}

/// Says whether it was frozen before.
fn set_frozen(id: ObjectId, frozen: bool, world: &mut World, events: &mut Events) -> bool {
    let Some(before) = world.actor(id).map(|actor| actor.physics()) else {
        return false;
    };
    let mut physics = before;
    physics.set(PhysicsState::FROZEN, frozen);
    // Only an unknown object would refuse it.
    _ = world.apply(id, Input::SetPhysics(physics), events);
    before.contains(PhysicsState::FROZEN)
}

fn remove_with_held(id: ObjectId, world: &mut World, events: &mut Events) {
    let mut going = vec![id];
    while let Some(id) = going.pop() {
        going.extend(world.held_by(id));
        world.remove(id, events);
    }
}
