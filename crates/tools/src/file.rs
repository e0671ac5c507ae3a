//! Reading single records, with errors that name them.

use std::fmt;

use acmotion::dat::{Dat, DatEntry, DatError, Storage};
use motion_table::{Animation, MotionTable, RecordError, RecordKind, Script, ScriptTable, Setup};
use serde::{Serialize, Serializer};

/// Hears how many records have been worked through, and how many there are.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

/// A record's id. It is shown and serialised as `0x09000001`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{:08X}", self.0)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Why a record could not be had from a file.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The container is damaged.
    #[error(transparent)]
    Dat(#[from] DatError),
    /// The record is malformed.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// The file has no such record.
    #[error("the file has no {kind} {id}; {}", nearest.map_or("it has none at all".into(), |id| format!("the nearest is {id}")))]
    Absent {
        /// What was asked for.
        kind: RecordKind,
        /// Its id.
        id: Id,
        /// The closest id of that kind.
        nearest: Option<Id>,
    },
    /// Landblocks were asked for, and this is why the cell file cannot be read.
    #[error("landblocks are in the game's client_cell_1.dat: {0}")]
    NoMap(String),
    /// The map has no such landblock.
    #[error("{file} has no landblock {id}")]
    NoLandblock {
        /// The file that was looked in.
        file: &'static str,
        /// The landblock.
        id: Id,
    },
    /// The id is not of the kind that was asked for.
    #[error("{id} is not the id of {expected}")]
    WrongKind {
        /// The id.
        id: Id,
        /// What would do.
        expected: &'static str,
    },
    /// The file holds a record under another's id.
    #[error("record {id} says that it is {found}")]
    WrongId {
        /// The directory's id.
        id: Id,
        /// The id at the start of the record.
        found: Id,
    },
}

impl FileError {
    /// Keeps a fault of one record, to be reported while the work goes on. A file that can no
    /// longer be read is an error.
    pub fn of_record(self) -> Result<Self, Self> {
        match &self {
            Self::Dat(error) if error.is_unreadable() => Err(self),
            _ => Ok(self),
        }
    }
}

/// The kinds of record that bear on motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Table,
    Animation,
    Setup,
    Script,
    ScriptTable,
}

impl Kind {
    pub(crate) fn of(id: u32) -> Result<Self, FileError> {
        match RecordKind::of(id) {
            Some(RecordKind::Table) => Ok(Self::Table),
            Some(RecordKind::Animation) => Ok(Self::Animation),
            Some(RecordKind::Setup) => Ok(Self::Setup),
            Some(RecordKind::Script) => Ok(Self::Script),
            Some(RecordKind::ScriptTable) => Ok(Self::ScriptTable),
            _ => Err(FileError::WrongKind {
                id: Id(id),
                expected: "a motion table (0x09......), an animation (0x03......), a setup (0x02......), a script (0x33......) or a script table (0x34......)",
            }),
        }
    }
}

/// An animation without its part frames, which are nearly all of its bytes.
#[derive(Debug)]
pub(crate) struct Outline {
    pub(crate) animation: Animation,
    pub(crate) parts: u32,
}

/// A container with its directory read.
pub(crate) struct File<'a, B> {
    pub(crate) dat: &'a Dat<B>,
    pub(crate) entries: Vec<DatEntry>,
}

impl<'a, B: Storage> File<'a, B> {
    pub(crate) fn new(dat: &'a Dat<B>) -> Result<Self, FileError> {
        let entries = dat.entries()?;
        Ok(Self { dat, entries })
    }

    /// The ids of one kind, in ascending order.
    pub(crate) fn ids(&self, kind: RecordKind) -> impl Iterator<Item = u32> {
        let ids = self.entries.iter().map(|entry| entry.id);
        ids.filter(move |&id| RecordKind::of(id) == Some(kind))
    }

    /// The animations, the tables and the setups, so that each follows what it names, and then
    /// the scripts and their tables.
    pub(crate) fn motion_ids(&self) -> Vec<u32> {
        let kinds = [
            RecordKind::Animation,
            RecordKind::Table,
            RecordKind::Setup,
            RecordKind::Script,
            RecordKind::ScriptTable,
        ];
        kinds.into_iter().flat_map(|kind| self.ids(kind)).collect()
    }

    pub(crate) fn has(&self, kind: RecordKind, id: u32) -> bool {
        self.entry(kind, id).is_some()
    }

    /// Checks an id that the user gave.
    pub(crate) fn require(&self, kind: RecordKind, id: u32) -> Result<&DatEntry, FileError> {
        self.entry(kind, id).ok_or_else(|| FileError::Absent {
            kind,
            id: Id(id),
            nearest: self
                .ids(kind)
                .min_by_key(|other| other.abs_diff(id))
                .map(Id),
        })
    }

    pub(crate) fn table(&self, id: u32) -> Result<MotionTable, FileError> {
        self.read(RecordKind::Table, id, |bytes| {
            Ok(MotionTable::from_bytes(bytes)?)
        })
    }

    pub(crate) fn setup(&self, id: u32) -> Result<Setup, FileError> {
        self.read(RecordKind::Setup, id, |bytes| Ok(Setup::from_bytes(bytes)?))
    }

    pub(crate) fn script(&self, id: u32) -> Result<Script, FileError> {
        self.read(RecordKind::Script, id, |bytes| {
            Ok(Script::from_bytes(bytes)?)
        })
    }

    pub(crate) fn script_table(&self, id: u32) -> Result<ScriptTable, FileError> {
        self.read(RecordKind::ScriptTable, id, |bytes| {
            Ok(ScriptTable::from_bytes(bytes)?)
        })
    }

    pub(crate) fn outline(&self, id: u32) -> Result<Outline, FileError> {
        self.read(RecordKind::Animation, id, |bytes| {
            let animation = Animation::from_bytes_without_part_frames(bytes)?;
            // The third word is the part count (files.md 4).
            let parts = word(bytes, 2).unwrap_or_default();
            Ok(Outline { animation, parts })
        })
    }

    pub(crate) fn read<T>(
        &self,
        kind: RecordKind,
        id: u32,
        take: impl FnOnce(&[u8]) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        let bytes = self.dat.read_entry(self.require(kind, id)?)?;
        match word(&bytes, 0) {
            Some(found) if found != id => Err(FileError::WrongId {
                id: Id(id),
                found: Id(found),
            }),
            _ => take(&bytes),
        }
    }

    fn entry(&self, kind: RecordKind, id: u32) -> Option<&DatEntry> {
        let at = self
            .entries
            .binary_search_by_key(&id, |entry| entry.id)
            .ok()?;
        (RecordKind::of(id) == Some(kind)).then(|| &self.entries[at])
    }
}

fn word(bytes: &[u8], index: usize) -> Option<u32> {
    bytes
        .as_chunks()
        .0
        .get(index)
        .copied()
        .map(u32::from_le_bytes)
}
