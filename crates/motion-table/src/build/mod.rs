//! Builders, for making records without the game's files.

mod animation;
mod setup;
mod table;

pub use animation::AnimationBuilder;
pub use setup::SetupBuilder;
pub use table::TableBuilder;
