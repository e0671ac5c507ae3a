//! Recorded traffic: message logs and packet captures, and what is made of them.

mod capture;
mod extract;
mod log;
mod source;
mod summary;

pub use capture::{MAX_CAPTURE_RECORD_BYTES, MAX_UNFINISHED_BYTES};
pub use extract::{ExtractError, extract};
pub use source::{
    Direction, Place, Recorded, Recording, RecordingError, RecordingOptions, TimedMessage,
};
pub use summary::Summary;
