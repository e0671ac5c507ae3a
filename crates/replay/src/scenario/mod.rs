//! Scenarios: scripts of requests, messages and ticks, as `docs/scenarios.md` describes them.

mod input_ops;
mod op;
mod reading;
mod recorded;
mod reenact;
mod runner;
mod simple_rules;
mod values;

pub use reading::{MAX_ACTOR_UPDATES, MAX_UPDATES, Scenario};
pub use runner::{PlayError, Played};
pub use values::{MAX_COORDINATE, MAX_FACTOR, MAX_SECONDS};
