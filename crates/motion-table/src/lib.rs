//! The vocabulary of Asheron's Call motion: commands, records and transforms.
//!
//! The kinds of [`Record`] are plain data that mirror the game's formats. Each is read with
//! `from_bytes` and written with `to_bytes`, and what was read is written back byte for byte,
//! padding aside. Reading checks the layout alone, and holds no more than about nine times the
//! record's size. The outdoor ground's [`Landblock`] and [`Region`] are read and written in the
//! same way. The builders make records without the game's files.
//!
//! ```
//! use motion_table::{AnimationId, Clip, MotionCommand as M, MotionTable, TableBuilder, TableId};
//!
//! let table = TableBuilder::new(TableId(0x0900_0001), M::NON_COMBAT)
//!     .style(M::NON_COMBAT, M::READY)
//!     .cycle(M::NON_COMBAT, M::READY, Clip::whole(AnimationId(0x0300_0001), 30.0))
//!     .build();
//! let bytes = table.to_bytes()?;
//! assert_eq!(MotionTable::from_bytes(&bytes)?, table);
//!
//! let error = MotionTable::from_bytes(&bytes[..54]).unwrap_err();
//! assert_eq!(error.to_string(), "motion table 0x09000001: link list cut short at byte 52");
//! # Ok::<(), motion_table::RecordError>(())
//! ```
//!
//! # Features
//! - `mint`: [`Vec3`] and [`Quat`] convert to and from mint's types, and so to most engines'.
//! - `serde`: the maths types, ids, commands and hooks can be serialised.

#![forbid(unsafe_code)]

mod animation;
mod build;
mod codec;
mod command;
mod error;
mod hook;
mod ids;
mod interop;
mod land;
#[doc(hidden)]
pub mod lanes;
mod math;
mod mesh;
mod position;
mod record;
mod script;
mod setup;
mod table;

pub use animation::{Animation, AnimationFlags};
pub use build::{
    AnimationBuilder, LandblockBuilder, RegionBuilder, ScriptBuilder, ScriptTableBuilder,
    SetupBuilder, TableBuilder,
};
pub use command::{CommandClass, MotionCommand, Numbering, ParseCommandError};
pub use error::RecordError;
pub use hook::{Emitter, Hook, HookKind, HookPayload, PackedMeshId, Ramp};
pub use ids::{AnimationId, LandblockId, MeshId, ScriptId, ScriptTableId, SetupId, TableId};
pub use land::{Landblock, Region};
pub use math::{Quat, Transform, Vec3};
pub use mesh::{Mesh, MeshFlags, Polygon, PolygonFlags, Vertex};
pub use position::{Location, Position};
#[doc(hidden)]
pub use record::name_records;
pub use record::{Record, RecordKind};
pub use script::{Cue, Script, ScriptChoice, ScriptGroup, ScriptTable};
pub use setup::{Cylinder, Light, PartLocation, Placement, Setup, SetupFlags, Sphere};
pub use table::{Clip, Entry, EntryFlags, LinkGroup, MotionTable, key};
