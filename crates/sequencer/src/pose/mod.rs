//! From a moment of playback to each part's transform (P28, P29, D8).

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx;
mod block;
mod lanes;
mod output;
mod playhead;
mod seam;

pub(crate) use block::{Block, LANES};
pub use output::Pose;
pub(crate) use playhead::look_ahead;
pub use playhead::{Playhead, Sampling};
pub(crate) use seam::loops_smoothly;
