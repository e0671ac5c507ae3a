//! A jump over flat ground, for hosts with no physics of their own.

use interpreter::Contact;
use motion_table::Vec3;

/// In m/s², as the jump formula assumes (I52).
const GRAVITY: f32 = 9.8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    /// In world axes.
    pub(super) velocity: Vec3,
    /// The height that it left.
    pub(super) ground: f32,
}

impl Flight {
    /// Moves `origin` along the arc, and returns the footing there.
    pub(super) fn advance(&mut self, origin: &mut Vec3, seconds: f32) -> Contact {
        let fall = Vec3::new(0.0, 0.0, GRAVITY * seconds);
        let next = *origin + (self.velocity - fall * 0.5) * seconds;
        self.velocity -= fall;
        if next.is_finite() {
            *origin = next;
            if next.z > self.ground || self.velocity.z > 0.0 {
                return Contact::Air;
            }
        }
        origin.z = self.ground;
        Contact::Ground
    }
}
