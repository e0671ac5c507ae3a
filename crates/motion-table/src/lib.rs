//! The vocabulary of Asheron's Call motion: commands, records and transforms.

#![forbid(unsafe_code)]

mod animation;
mod build;
mod command;
mod hook;
mod ids;
mod interop;
mod math;
mod mesh;
mod record;
mod setup;
mod table;

pub use animation::{Animation, AnimationFlags};
pub use build::{AnimationBuilder, SetupBuilder, TableBuilder};
pub use command::{CommandClass, MotionCommand, Numbering, ParseCommandError};
pub use hook::{Emitter, Hook, HookKind, HookPayload, PackedMeshId, Ramp};
pub use ids::{AnimationId, MeshId, SetupId, TableId};
pub use math::{Quat, Transform, Vec3};
pub use mesh::{Mesh, MeshFlags, Polygon, PolygonFlags, Vertex};
pub use record::{Record, RecordKind};
pub use setup::{Cylinder, Light, Location, Placement, Setup, SetupFlags, Sphere};
pub use table::{Clip, Entry, EntryFlags, LinkGroup, MotionTable, key};
