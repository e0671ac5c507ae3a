//! Whether the recording has shown what the player is doing, and where the server is sending it.

use acmotion::{Location, Movement, MovementKind, ObjectId, Position, World};

use super::classify::Skip;

/// How long the links of an unseen state may go on after a known one is asked for, in seconds.
pub(super) const BLIND_SPELL: f64 = 1.0;

/// The metres that the sizes of the player and of its goal are taken to add up to, at most.
const REACH: f64 = 2.0;

#[derive(Clone, Copy)]
struct Blindness {
    reason: Skip,
    /// When it ends; `None` until something has told the state.
    until: Option<f64>,
}

pub(super) struct Knowledge {
    blindness: Option<Blindness>,
    /// Where a move-to leads whose goal has an unknown size, and from how far it may count as there.
    vague_goal: Option<(Location, f64)>,
}

impl Default for Knowledge {
    fn default() -> Self {
        Self {
            blindness: Some(Blindness {
                reason: Skip::StateUnknown,
                until: None,
            }),
            vague_goal: None,
        }
    }
}

impl Knowledge {
    /// Takes the server's order to `player`.
    pub(super) fn obey(&mut self, time: f64, order: &Movement, player: ObjectId, world: &World) {
        let has_size = |id| world.actor(id).is_some_and(|actor| actor.setup().is_some());
        self.vague_goal = None;
        match order.kind {
            MovementKind::TurnToObject { target, .. } if world.actor(target).is_none() => {
                return self.lose_goal();
            }
            MovementKind::MoveToObject {
                target,
                fallback,
                params,
                ..
            } if !has_size(target) || !has_size(player) => {
                let place = world.position(target).map_or(fallback, |at| at.location());
                self.vague_goal = Some((place, f64::from(params.distance_to_object) + REACH));
            }
            MovementKind::State(_)
            | MovementKind::MoveToObject { .. }
            | MovementKind::MoveToPosition { .. }
            | MovementKind::TurnToObject { .. }
            | MovementKind::TurnToHeading { .. } => {}
        }
        self.learn(time);
    }

    fn lose_goal(&mut self) {
        self.vague_goal = None;
        self.blindness = Some(Blindness {
            reason: Skip::GoalUnknown,
            until: None,
        });
    }

    fn learn(&mut self, time: f64) {
        if let Some(blindness) = &mut self.blindness {
            blindness.until.get_or_insert(time + BLIND_SPELL);
        }
    }

    /// Why nothing can be said of the interval from `start` to a report at `position`.
    pub(super) fn blindness(&mut self, start: f64, position: Position) -> Option<Skip> {
        if self
            .vague_goal
            .is_some_and(|(goal, reach)| goal.distance_to(position.location()) <= reach)
        {
            self.lose_goal();
        }
        self.blindness
            .take_if(|blindness| blindness.until.is_some_and(|until| start >= until));
        self.blindness.map(|blindness| blindness.reason)
    }

    /// Takes a MoveToState, for which the client had been motionless for `still` seconds.
    pub(super) fn see_keys(&mut self, time: f64, still: f64) {
        self.vague_goal = None;
        self.learn(time);
        self.blindness.take_if(|_| still >= BLIND_SPELL);
    }

    /// Whether nothing has told the player's state since the recording began.
    pub(super) fn is_at_start(&self) -> bool {
        self.blindness.is_some_and(|blindness| {
            blindness.reason == Skip::StateUnknown && blindness.until.is_none()
        })
    }
}
