//! From a moment of playback to each part's transform (P28, P29, D8).

mod block;
mod output;
mod playhead;
mod seam;

pub(crate) use block::{Block, LANES};
pub use output::Pose;
pub(crate) use playhead::look_ahead;
pub use playhead::{Playhead, Sampling};
pub(crate) use seam::loops_smoothly;
