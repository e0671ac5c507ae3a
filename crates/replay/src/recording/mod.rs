//! Recorded traffic: message logs and packet captures, and what is made of them.

mod breaks;
mod capture;
mod extract;
mod log;
mod playback;
mod player;
mod script;
mod source;
mod stand_in;
mod summary;
mod verify;

pub use breaks::{Breaks, Span};
pub use capture::{MAX_CAPTURE_RECORD_BYTES, MAX_UNFINISHED_BYTES};
pub use extract::{ExtractError, extract};
pub use playback::{MAX_GAP_SECONDS, MAX_STAND_INS, PlaybackError};
pub use player::Player;
pub use source::{
    Direction, Place, Recorded, Recording, RecordingError, RecordingOptions, TimedMessage,
};
pub use summary::{Loss, Summary};
pub use verify::{Change, Inexact, Measure, Residual, Score, Skip, Verdict, verify};
