//! Copies a recording's motion, and nothing else, into a message log.

use std::io::{self, Write};

use acmotion::wire::Message;

use super::error::RecordingError;
use super::log;
use super::message::Direction;
use super::source::Recording;

/// Why [`extract`] stopped.
#[derive(Debug, thiserror::Error)]
pub enum ExtractError {
    /// The recording is at fault.
    #[error(transparent)]
    Read(#[from] RecordingError),
    /// The log could not be written.
    #[error("cannot write the log: {0}")]
    Write(#[from] io::Error),
}

/// Writes a log that is safe to share: motion messages only, and no text in any of them.
///
/// Each message is encoded afresh, so no stray byte in its padding or after its end is copied.
pub fn extract(recording: &mut Recording, out: &mut dyn Write) -> Result<(), ExtractError> {
    for timed in recording {
        let mut timed = timed?;
        if let Message::Server(message) = &mut timed.message {
            message.remove_text();
        }
        let bytes = timed.message.encode().map_err(io::Error::other)?;
        log::write(
            out,
            timed.time,
            Direction::of(&timed.message),
            timed.breaks,
            &bytes,
        )?;
    }
    Ok(())
}
