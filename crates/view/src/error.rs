//! What can go wrong, and the limits.

use std::io;

use acmotion::dat::DatError;
use acmotion::records::RecordError;
use acmotion::{LoadError, SetupId};

/// The most steps that a film holds, summed over its actors: 40 minutes of 50 that never rest.
pub const MAX_SAMPLES: usize = 4_000_000;
/// The most inputs, events and changes of queue. Ten minutes of 50 busy actors have a fifth of it.
pub const MAX_MARKS: usize = 1_000_000;
/// The most actors. A walk through a busy town meets about a thousand objects.
pub const MAX_ACTORS: usize = 5_000;
/// The most keys of all parts in a glTF file, at 28 bytes each: two hours of a 34-part human.
pub const MAX_KEYS: usize = 8_000_000;
/// The most megabytes in a page, so that it can be sent. Ten minutes of 50 busy actors take a quarter.
pub const MAX_PAGE_MEGABYTES: usize = 25;

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A limit was passed.
    #[error(
        "there are more than {limit} {what} to show; choose actors with --id, or a time range with --from and --to"
    )]
    TooMuch {
        /// The limit.
        limit: usize,
        /// What it counts.
        what: &'static str,
    },
    /// The input or the selection leaves nothing, or less than was asked for.
    #[error("{0}")]
    Missing(String),
    /// The table does not play the motion that was asked for.
    #[error("{0}")]
    Refused(String),
    /// The setup that was asked for is not there.
    #[error("the DAT has no setup {0}")]
    NoSetup(SetupId),
    /// A table or one of its animations is missing or damaged.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The DAT is damaged.
    #[error(transparent)]
    Dat(#[from] DatError),
    /// A record is damaged.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// The output could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(crate) fn within(limit: usize, count: usize, what: &'static str) -> Result<(), Error> {
    if count > limit {
        return Err(Error::TooMuch { limit, what });
    }
    Ok(())
}
