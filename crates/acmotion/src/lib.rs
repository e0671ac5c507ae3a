//! Asheron's Call's motion system, played as the retail client plays it.
//!
//! Load records into a [`Library`]. Then either give a [`World`] every motion message, key press
//! and frame time, or keep an [`Actor`] in each of your own entities. Back come poses, root motion
//! and [`Events`]. Nothing here reads a clock, does I/O on its own or starts a thread, and equal
//! inputs give equal bits on every target.
//!
//! Rule numbers such as `P22` refer to the specification in the project's `docs/spec/`.
//!
//! # Features
//! - `zlib`: compressed records, which only modified files have.
//! - `rayon`: `World::par_step` and `World::par_figures`.
//! - `serde`: explanations, statuses, timings, commands and hooks can be serialised.
//! - `recorder`: the flight recorder, `Actor::start_recording`.
//! - `exhaustive`: events, inputs, updates and calls can be matched without a wildcard, so that the
//!   compiler lists the places that a later release's new case needs.
//! - `mint`: the maths types convert to and from mint's.

#![forbid(unsafe_code)]

mod actor;
mod body;
mod call;
mod clock;
mod events;
mod explain;
mod library;
mod outbox;
#[cfg(feature = "recorder")]
mod recorder;
mod snapshot;
mod timing;
mod world;

pub use actor::Actor;
pub use body::Body;
pub use call::{Call, Reply};
pub use clock::{StepClock, Steps};
pub use dat::{self, Dat};
pub use events::Events;
pub use explain::{Explanation, Problem, ProblemKind, Status, Verdict, Wait};
pub use interpreter::{
    Abilities, Action, Anchor, Appearance, Child, ClientSequences, Contact, Controls, Demands,
    Description, DropReason, EmptyScene, Event, Goal, HoldKey, Input, Key, Location, Motion,
    MotionError, MotionState, MotionUpdate, MoveFlags, MoveParams, MoveStatus, MoveToState,
    Movement, MovementKind, Neighbour, ObjectId, ParentUpdate, PartSwap, PhysicsState, Position,
    PositionUpdate, RawState, Receipt, Relief, Request, Ruling, Scene, Sequences, ServerState,
    Size, Spawn, Update, Velocity, WalkOutcome, skills,
};
pub use library::{Library, LoadError};
pub use motion_table::{
    self as records, AnimationId, Hook, HookKind, HookPayload, LandblockId, MeshId, MotionCommand,
    Numbering, Quat, ScriptId, ScriptTableId, SetupId, TableId, Transform, Vec3,
};
pub use outbox::{Outbox, Outgoing};
pub use physics::Plane;
#[cfg(feature = "recorder")]
#[doc(hidden)]
pub use recorder::ops as recorder_ops;
pub use sequencer::{
    AceTiming, Cycle, Hold, Lookup, MissingRoute, Route, Rule, SequencerError, TimedHook, Timing,
    TimingError, WalkStep,
};
pub use sequencer::{
    Hazard, Node, Pending, Playhead, Pose, Reel, Rig, RigError, Role, Sampling, Sequencer,
    Settings, SettingsError,
};
pub use snapshot::{SnapshotError, SnapshotInfo, SnapshotKind};
pub use world::{
    Collision, Destination, Figure, FigurePart, Loader, Look, Move, Part, World, WorldSettings,
};
pub use {physics, wire};
