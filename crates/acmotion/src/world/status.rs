//! An object's status, with what only the world knows.

use interpreter::ObjectId;

use super::World;
use super::stepping::is_near;
use crate::{ProblemKind, Status};

impl World {
    /// The object's [`Actor::status`](crate::Actor::status), which also says if it was too far from
    /// the player to be animated in the last step (P32).
    pub fn status(&self, id: ObjectId) -> Option<Status> {
        let object = &self.objects[self.slot(id)?];
        let mut status = object.actor.status();
        if object.actor.contact().is_some() && !is_near(self.viewpoint, object.position) {
            status.report(
                ProblemKind::NotStepped,
                "it is too far from the player (P32)",
            );
        }
        Some(status)
    }
}
