//! Why a recording is not read, or not played.

use std::io;

use acmotion::LoadError;

use super::message::Place;
use crate::LineError;

/// Why a recording cannot be read any further.
#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    /// The file itself cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It has nothing, or only blank lines, as after a failed export.
    #[error("the file is empty")]
    Empty,
    /// A log has a bad line.
    #[error(transparent)]
    Line(#[from] LineError),
    /// A capture's own structure is damaged.
    #[error("byte {offset}: {cause}")]
    Capture {
        /// Where the damaged record starts.
        offset: usize,
        /// What is wrong with it.
        cause: String,
    },
}

/// Why a recording did not play to its end.
#[derive(Debug, thiserror::Error)]
pub enum PlaybackError {
    /// The recording is at fault.
    #[error(transparent)]
    Read(#[from] RecordingError),
    /// A message needs a record that is damaged, or the stand-ins' table is missing.
    #[error("{place}: {error}")]
    Load {
        /// Where the message is.
        place: Place,
        /// What could not be loaded.
        error: LoadError,
    },
    /// The observer gave up.
    #[error(transparent)]
    Observer(#[from] io::Error),
}
