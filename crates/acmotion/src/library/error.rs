//! Why loading fails.

use dat::DatError;
use motion_table::{RecordError, RecordKind, name_records};
use sequencer::RigError;

/// Why records could not be loaded, or a body made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The container is damaged.
    #[error(transparent)]
    Dat(#[from] DatError),
    /// A record is malformed.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// A record is well formed, but would poison playback.
    #[error(transparent)]
    Unfit(#[from] RigError),
    /// These records are needed, and are neither in the library nor in the file.
    #[error("missing records: {}", name_records(.0.iter().copied()))]
    Missing(Vec<u32>),
    /// The id given for a table or a setup is of another kind, as when the two are swapped.
    #[error("wrong kind of record: expected {expected}, found {}", name_records([*id]))]
    WrongKind {
        /// The id.
        id: u32,
        /// What it was given as.
        expected: RecordKind,
    },
    /// The file holds a record under another's id.
    #[error("record 0x{id:08X} says that it is 0x{found:08X}")]
    WrongId {
        /// The id asked for.
        id: u32,
        /// The id at the start of its bytes.
        found: u32,
    },
}
