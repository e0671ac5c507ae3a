//! Why a container could not be read or written.

use std::{fmt, io, path::PathBuf};

use crate::limits::{MAX_DIRECTORY_DEPTH, MAX_FILE_SIZE, MAX_RECORD_SIZE};

/// Why a container could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatError {
    /// The file is something other than `client_portal.dat`.
    #[error("this is {0}")]
    WrongFile(FileKind),
    /// The file is something other than `client_cell_1.dat`, where that is needed.
    #[error("this is {}", .0.in_place_of("client_cell_1.dat"))]
    NotCell(FileKind),
    /// The file is a container, but its structure is broken.
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// This record is compressed, and the `zlib` feature is off.
    #[error("record 0x{0:08X} is compressed, and this build lacks the `zlib` feature")]
    Compressed(u32),
    /// This record is larger than [`MAX_RECORD_SIZE`].
    #[error("record 0x{0:08X} is larger than the limit of {limit} MiB", limit = MAX_RECORD_SIZE >> 20)]
    RecordTooLarge(u32),
    /// The file being written would be larger than the format allows, 2 GiB.
    #[error("the file would be larger than the format's limit of {} GiB", MAX_FILE_SIZE >> 30)]
    FileTooLarge,
    /// This id was given to the writer twice.
    #[error("record 0x{0:08X} was added twice")]
    Duplicate(u32),
    /// The path could not be opened.
    #[error("cannot open {path:?}: {error}")]
    Open {
        /// The file or folder.
        path: PathBuf,
        /// What went wrong.
        error: io::Error,
    },
    /// The file was rewritten or cut short while it was open, as by a patch. Open it again.
    #[error("the DAT has changed since it was opened; open it again")]
    Changed,
    /// The open file could not be read.
    #[error("cannot read the DAT: {0}")]
    Read(io::Error),
    /// The writer's destination failed.
    #[error("cannot write the file: {0}")]
    Write(io::Error),
}

impl DatError {
    /// Whether the file can no longer be read. That says nothing about the record that was asked
    /// for, so a caller that passes over damaged records should stop.
    pub fn is_unreadable(&self) -> bool {
        matches!(self, Self::Changed | Self::Read(_))
    }
}

/// What a file that is not the one needed turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// `portal.dat` or `cell.dat` from before June 2005.
    Pre2005,
    /// `client_cell_1.dat`.
    Cell,
    /// `client_local_English.dat`, or another language's.
    Language,
    /// `client_highres.dat`.
    HighRes,
    /// A container of some other data set.
    OtherDataSet,
    /// A zip archive.
    Zip,
    /// No container at all.
    Unknown,
    /// `client_portal.dat`.
    Portal,
}

impl FileKind {
    /// What the file is, and what to use where the file named `wanted` is needed.
    fn in_place_of(self, wanted: &str) -> String {
        let what = match self {
            Self::Pre2005 => "a pre-2005 portal.dat or cell.dat, which is not supported;",
            Self::Portal => "the portal DAT (client_portal.dat), which holds models and motions;",
            Self::Cell => "the cell DAT (client_cell_1.dat), which holds the map;",
            Self::Language => {
                "a language DAT (client_local_English.dat or the like), which holds text;"
            }
            Self::HighRes => "the highres DAT (client_highres.dat), which holds textures;",
            Self::OtherDataSet => "a DAT of an unknown data set;",
            Self::Zip => "a zip archive; unpack it and",
            Self::Unknown => return "not a DAT file: it has no DAT header at byte 320".into(),
        };
        format!("{what} use {wanted}")
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_place_of("client_portal.dat"))
    }
}

/// Where and how a container is broken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {fault} at byte {offset}")]
pub struct Damage {
    place: Place,
    offset: usize,
    fault: Fault,
}

impl Damage {
    /// The record that was being looked for or read, if any.
    pub fn id(&self) -> Option<u32> {
        match self.place {
            Place::Lookup(id) | Place::Record(id) => Some(id),
            Place::Header | Place::Directory => None,
        }
    }

    /// Where the fault was met, in bytes from the start of the file.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

/// What was being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Header,
    Directory,
    Lookup(u32),
    Record(u32),
}

impl Place {
    pub(crate) fn damage(self, offset: usize, fault: Fault) -> Damage {
        Damage {
            place: self,
            offset,
            fault,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Header => write!(f, "DAT header"),
            Self::Directory => write!(f, "DAT directory"),
            Self::Lookup(id) => write!(f, "DAT directory, looking for record 0x{id:08X}"),
            Self::Record(id) => write!(f, "record 0x{id:08X}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("cut short")]
    CutShort,
    #[error("the file should have {0} bytes, but is cut short")]
    FileCutShort(u32),
    #[error("impossible block size {0}")]
    BlockSize(u32),
    #[error("a size of {0} bytes is more than the whole file, for the block chain")]
    LargerThanFile(usize),
    #[error("the file has no block")]
    NoBlock,
    #[error("block chain reaches a free block")]
    FreeBlock,
    #[error("block chain ends early")]
    ChainEnds,
    #[error("block chain loops")]
    ChainLoops,
    #[error("impossible count of {0} entries in the node")]
    EntryCount(usize),
    #[error("loops, or is more than {MAX_DIRECTORY_DEPTH} levels deep,")]
    TooDeep,
    #[error("loops back to the node")]
    NodeMetTwice,
    #[error("record 0x{0:08X} is out of order in the node")]
    OutOfOrder(u32),
    #[error("records overlap, as they add up to more than the file, by the node")]
    Overlap,
    #[cfg(feature = "zlib")]
    #[error("compressed data is corrupt, or not of its stated size, in the block chain")]
    Compression,
}
