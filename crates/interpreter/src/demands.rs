//! What an object asks of its host.

use motion_table::{Quat, Vec3};

use crate::{Location, MoveToState, Position};

/// What one call asks the host to do to the object's body. The events `Place`, `SetHeading`,
/// `Launch`, `SetVelocity` and `Teleported` say the same, one at a time.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Demands {
    /// Put it here.
    pub place: Option<Position>,
    /// Then turn it to this compass heading.
    pub heading: Option<f32>,
    /// Then give it this velocity.
    pub velocity: Option<Velocity>,
    /// Give it this spin, in radians a second about the world's axes.
    pub spin: Option<Vec3>,
    /// It has jumped, however weakly, and is no longer on the ground.
    pub jump: Option<Leap>,
    /// It has teleported, so whoever watches it has lost it.
    pub teleported: bool,
    /// Arm its leash, to this position of the server's (O17).
    pub anchor: Option<Anchor>,
    /// Have whatever holds it let go (B4).
    pub released: bool,
    /// Attach it to the holder that the message names (B5).
    pub attached: bool,
    /// Make the message's part swaps (B55).
    pub dressed: bool,
    /// The server has forced the local player's position, and awaits an answer (B44).
    pub forced: bool,
    /// Send these, each as it was at the moment when it arose (B45).
    pub states: Vec<MoveToState>,
}

/// A jump, as the server is told of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leap {
    /// How hard, from 0 to 1.
    pub extent: f32,
    /// The launch velocity, in the player's own axes.
    pub velocity: Vec3,
}

/// Where the server says that an object is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    /// The place.
    pub location: Location,
    /// Whether it is said to touch the ground there.
    pub contact: bool,
}

/// Metres a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Velocity {
    /// In the object's own axes.
    Own(Vec3),
    /// In the world's axes.
    World(Vec3),
}

impl Demands {
    /// Whether it asks nothing of the body's position and velocity.
    #[inline(always)]
    pub fn moves_nothing(&self) -> bool {
        let moves = self.place.is_some() || self.heading.is_some() || self.velocity.is_some();
        !(moves || self.jump.is_some() || self.teleported || self.anchor.is_some())
    }

    /// Where an object that was at `position` is, once it has been placed and turned.
    pub fn applied_to(&self, position: Position) -> Position {
        let position = self.place.unwrap_or(position);
        let rotation = self.heading.map_or(position.rotation, Quat::from_heading);
        Position {
            rotation,
            ..position
        }
    }
}

impl Velocity {
    /// In the world's axes, for an object that faces this way.
    pub fn in_world(self, rotation: Quat) -> Vec3 {
        match self {
            Self::Own(velocity) => rotation * velocity,
            Self::World(velocity) => velocity,
        }
    }
}
