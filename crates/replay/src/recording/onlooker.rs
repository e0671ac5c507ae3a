//! Forgetting objects in a recording that does not say where the player is.

use acmotion::{LandblockId, ObjectId, Update, World};
use rustc_hash::FxHashSet;

/// How long retail keeps an object that is out of sight (B14).
const SECONDS_KEPT: f64 = 25.0;

/// A server describes only what is within a landblock of the player, and the player sees one further.
/// So whatever is three from the latest new object is out of sight (B15).
#[derive(Debug, Default)]
pub(super) struct Onlooker {
    latest: Option<LandblockId>,
    /// The objects that were out of sight at the last look, and have had no message since.
    fading: FxHashSet<ObjectId>,
    last_look: f64,
}

impl Onlooker {
    pub(super) fn hear(&mut self, id: ObjectId, update: &Update) {
        self.fading.remove(&id);
        if let Update::Create(description) = update {
            let position = description.position.filter(|position| position.cell != 0);
            self.latest = position.map(LandblockId::from).or(self.latest);
        }
    }

    /// The objects that the client must have forgotten by now, in ascending order.
    pub(super) fn forgotten(&mut self, world: &World) -> Vec<ObjectId> {
        let is_due =
            world.now() - self.last_look >= SECONDS_KEPT && world.player_position().is_none();
        let Some(latest) = self.latest.filter(|_| is_due) else {
            return Vec::new();
        };
        self.last_look = world.now();
        let is_far = |block: LandblockId| {
            block
                .x()
                .abs_diff(latest.x())
                .max(block.y().abs_diff(latest.y()))
                > 2
        };
        let far = world
            .iter()
            .filter(|(_, at)| at.cell != 0 && is_far((*at).into()));
        let (mut gone, fading): (Vec<_>, _) = far
            .map(|(actor, _)| actor.id())
            .partition(|id| self.fading.contains(id));
        self.fading = fading.into_iter().collect();
        gone.sort_unstable();
        gone
    }
}
