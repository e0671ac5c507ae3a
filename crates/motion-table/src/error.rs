//! Why a record could not be read, written or used.

use std::fmt;

use crate::{RecordKind, name_records};

/// A fault in a record. It reads like `motion table 0x09000001: link list cut short at byte 412`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RecordError {
    pub(crate) id: Option<u32>,
    /// What it was read or written as, where the id alone would mislead.
    pub(crate) kind: Option<RecordKind>,
    pub(crate) offset: Option<usize>,
    pub(crate) fault: Fault,
}

impl RecordError {
    /// The record's id, unless there were too few bytes to hold one.
    pub fn id(&self) -> Option<u32> {
        self.id
    }

    /// Where reading failed, in bytes from the start of the record.
    pub fn offset(&self) -> Option<usize> {
        self.offset
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.id, self.kind) {
            (Some(id), Some(kind)) => write!(f, "{kind} 0x{id:08X}")?,
            (Some(id), None) => f.write_str(&name_records([id]))?,
            (None, _) => f.write_str("record")?,
        }
        write!(f, ": {}", self.fault)?;
        self.offset
            .map_or(Ok(()), |offset| write!(f, " at byte {offset}"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0} cut short")]
    CutShort(&'static str),
    #[error("{what} cut short: no room for a count of {count}")]
    NoRoom { what: &'static str, count: usize },
    #[error("{0} byte(s) left over")]
    LeftOver(usize),
    #[error("not a motion table, animation, setup, mesh, script or script table")]
    UnknownKind,
    #[error("wrong kind of record: expected {0}")]
    WrongKind(RecordKind),
    #[error("unknown version {0}")]
    UnknownVersion(u32),
    #[error("height {0} is not within 0 to 800 m")]
    ImpossibleHeight(usize),
    #[error("unknown hook type {0}")]
    UnknownHook(u32),
    #[error("hook {0} has a number that is not finite")]
    CueNotFinite(usize),
    #[error("unknown vertex format {0}")]
    UnknownVertexFormat(u32),
    #[error("{what} has {count} items, more than the format can store")]
    TooMany { what: &'static str, count: usize },
    #[error("{what} has {found} items, but the record's counts and flags call for {expected}")]
    WrongLength {
        what: &'static str,
        found: usize,
        expected: usize,
    },
    #[error("{0} is not exactly one tree")]
    NotATree(&'static str),
    #[error("entry 0x{0:08X} has the velocity or omega bit among its unknown presence bits")]
    KnownPresence(u32),
    #[error("polygon {polygon} names vertex {vertex}, which is not in the mesh")]
    MissingVertex { polygon: u16, vertex: u16 },
}
