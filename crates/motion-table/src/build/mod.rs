//! Builders, for making records without the game's files.

mod animation;
mod land;
mod script;
mod setup;
mod table;

pub use animation::AnimationBuilder;
pub use land::{LandblockBuilder, RegionBuilder};
pub use script::{ScriptBuilder, ScriptTableBuilder};
pub use setup::SetupBuilder;
pub use table::TableBuilder;
