//! The plain values that go in and out: a host's own packet decoder can fill them in.

mod description;
mod movement;
mod position;
mod state;
mod update;

pub use description::{Appearance, Child, Description, PartSwap};
pub use movement::{MoveFlags, MoveParams, Movement, MovementKind, ServerState};
pub use position::{Location, ObjectId, Position};
pub use state::{Action, HoldKey, MotionState, RawState};
pub use update::{
    ClientSequences, MotionUpdate, MoveToState, ParentUpdate, PhysicsState, PositionUpdate,
    Sequences, Update,
};
