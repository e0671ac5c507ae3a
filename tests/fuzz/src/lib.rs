//! One function for each fuzz target. Each panics if its input breaks a promise.

mod checks;
mod choices;
mod container;
mod fixtures;
mod ground;
mod messages;
mod play;
mod records;
mod snapshot;
mod sprites;
mod tables;
mod text;

pub use container::container;
pub use ground::{landblock, region, sweep};
pub use messages::messages;
pub use play::play;
pub use records::{animation, mesh, script, script_table, setup, table};
pub use snapshot::snapshot;
pub use sprites::ani;
pub use text::{recording, scenario, trace};
