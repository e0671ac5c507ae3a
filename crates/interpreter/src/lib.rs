//! Decides what reaches the motion table, as the retail client does.
//!
//! An [`Interpreter`] sits between requests (server packets, keys, its own move-to logic) and one
//! object's [`Sequencer`](sequencer::Sequencer). It remembers what the object is trying to do, and
//! replays that when circumstances change. It takes plain decoded values, reads the world through
//! a [`Scene`], and asks for changes by returning [`Demands`]. The rules are `I1`..., `M1`... and `O1`...
//!
//! Most programs want the `acmotion` crate, whose `Actor` adds loading, poses and debugging.

#![forbid(unsafe_code)]

mod demands;
mod dispatch;
pub mod effects;
mod error;
mod event;
mod exchange;
mod input;
mod interpreter;
mod local;
mod motion;
mod move_to;
mod objects;
mod ruling;
mod scene;
#[doc(hidden)]
pub mod snapshot;
mod spawn;
mod step;
mod values;

pub use demands::{Anchor, Demands, Leap, Velocity};
pub use error::MotionError;
pub use event::{DropReason, Event, Listener, Receipt, WalkOutcome};
pub use input::{Contact, Goal, Input, Key, Motion};
pub use interpreter::Interpreter;
pub use local::Controls;
pub use local::skills::{self, Abilities};
pub use move_to::MoveStatus;
pub use objects::is_newer;
pub use ruling::{Consequence, Decision, Grounds, Request, Ruling};
pub use scene::{EmptyScene, Neighbour, Relief, Scene};
pub use spawn::{Size, Spawn};
pub use values::{
    Action, Appearance, Child, ClientSequences, Description, HoldKey, Location, MotionState,
    MotionUpdate, MoveFlags, MoveParams, MoveToState, Movement, MovementKind, ObjectId,
    ParentUpdate, PartSwap, PhysicsState, Position, PositionUpdate, RawState, Sequences,
    ServerState, Update,
};

/// The rules' ε, which is never the frame epsilon (I2).
const EPSILON: f64 = sequencer::SMALL as f64;
