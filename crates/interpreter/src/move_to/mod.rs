//! Walking and turning towards a goal, watching a target, and sticking to it (M1-M29).

mod geometry;
mod legs;
mod mover;
mod plan;
mod sticky;
mod watch;

pub use mover::MoveStatus;
pub(crate) use mover::{Leg, Mark, Mover};
pub(crate) use sticky::Sticky;
pub(crate) use watch::Watch;
