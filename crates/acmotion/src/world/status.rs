//! An object's status, with what only the world knows.

use interpreter::ObjectId;

use super::World;
use super::stepping::is_near;
use crate::{ProblemKind, Status};

impl World {
    /// The object's [`Actor::status`](crate::Actor::status), which also says if it is out of sight,
    /// waits for loading, or was too far from the player to be animated in the last step (P32).
    pub fn status(&self, id: ObjectId) -> Option<Status> {
        let object = &self.objects[self.slot(id)?];
        let mut status = object.actor.status();
        if object.actor.contact().is_some() && !is_near(self.viewpoint, object.position) {
            status.report(
                ProblemKind::NotStepped,
                "it is too far from the player (P32)",
            );
        }
        if self.is_out_of_sight(id) {
            let reason = "it is out of the player's sight, and will be forgotten (B15)";
            status.report(ProblemKind::NotStepped, reason);
        }
        if self.is_loading(id) {
            let reason = "a message names an object whose records are loading";
            status.report(ProblemKind::NotStepped, reason);
        }
        Some(status)
    }
}
