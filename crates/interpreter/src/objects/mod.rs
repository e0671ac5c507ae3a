//! A server's messages: their gates, positions, and the glide towards them (I35, I36, O1-O21).

mod gate;
mod glide;
mod holding;
mod positions;

pub use gate::is_newer;
pub(crate) use gate::is_newer_stamp;
pub(crate) use glide::{Glide, MAX_NODES, WINDOW_STEPS};
