//! Plays a motion table as the retail client does.
//!
//! A table and its animations are prepared once into a [`Rig`]. Each object has a [`Sequencer`],
//! which turns commands into a queue of animation ranges (the rules `S1`...) and plays that queue
//! (the rules `P1`...), yielding root motion, hooks and completions. A [`Playhead`] turns the
//! moment into a [`Pose`].
//!
//! Most programs want the `acmotion` crate, which adds everything between a packet and a command.

#![forbid(unsafe_code)]

mod checksum;
mod observer;
mod playback;
mod pose;
mod rig;
mod rule;
mod selection;
mod sequencer;
mod settings;
#[doc(hidden)]
pub mod snapshot;
mod timing;

pub use checksum::checksum;
pub use observer::{Hazard, Lookup, Observer, WalkStep};
pub use playback::{Node, Role};
pub use pose::{Playhead, Pose, Sampling};
pub use rig::{Reel, Rig, RigError};
pub use rule::{Bearing, Rule};
pub use selection::Pending;
pub use sequencer::{Sequencer, SequencerError};
pub use settings::{Settings, SettingsError};
pub use timing::{AceTiming, Cycle, Hold, MissingRoute, Route, TimedHook, Timing, TimingError};

/// The small-value threshold τ: the client's 0.0002 as an f32. It is not the frame epsilon.
pub const SMALL: f32 = 0.0002;
