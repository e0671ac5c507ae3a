//! Recorded traffic: message logs and packet captures, and what is made of them.

mod ahead;
mod breaks;
mod capture;
mod driver;
mod error;
mod extract;
mod keys;
mod log;
mod message;
mod onlooker;
mod playback;
mod player;
mod script;
mod source;
mod stand_in;
mod summary;
mod verify;

pub use breaks::{Breaks, Span};
pub(crate) use capture::recognises as is_capture;
pub use capture::{MAX_CAPTURE_RECORD_BYTES, MAX_UNFINISHED_BYTES};
pub use driver::{MAX_GAP_SECONDS, MAX_STAND_INS};
pub use error::{PlaybackError, RecordingError};
pub use extract::{ExtractError, extract};
pub use message::{Direction, Place, Recorded, TimedMessage};
pub use source::{Recording, RecordingOptions};
pub use summary::{Loss, Summary};
pub use verify::{
    Change, Comparison, Excuse, Inexact, Interval, Match, Measure, MessageScore, Residual, Score,
    ScoredMessage, Skip, Tally, Verdict, verify,
};
