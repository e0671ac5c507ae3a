//! The vocabulary of Asheron's Call motion: commands, records and transforms.

#![forbid(unsafe_code)]

mod command;
mod ids;
mod math;

pub use command::MotionCommand;
pub use ids::{AnimationId, MeshId, SetupId, TableId};
pub use math::{Quat, Transform, Vec3};
