//! The file's header, and telling one kind of file from another (files.md 2.1 and 2.5).

use std::{io::Cursor, ops::RangeInclusive};

use binrw::{BinRead, BinWrite};

use crate::blocks::FIRST_BLOCK;
use crate::error::{Fault, Place};
use crate::{DatError, FileKind, Storage};

/// The block sizes that are read. The game's files use 256 and 1,024.
const BLOCK_SIZES: RangeInclusive<u32> = 16..=1 << 20;

pub(crate) const HEADER_OFFSET: usize = 0x140;
const PRE_2005_HEADER_OFFSET: usize = 0x12C;
const MAGIC: u32 = 0x5442;
const PORTAL: u32 = 1;
const CELL: u32 = 2;
const LANGUAGE: u32 = 3;
/// The number in `client_cell_1.dat`.
const CELL_SUBSET: u32 = 1;
const HIGH_RES_SUBSET: u32 = u32::from_le_bytes(*b"HiFi");
const FINAL_ENGINE_VERSION: u32 = 110;

/// The kinds of container that are read and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DataSet {
    Portal,
    Cell,
}

impl DataSet {
    /// The size of a block in the game's file of this kind.
    pub(crate) const fn block_size(self) -> usize {
        match self {
            Self::Portal => 1024,
            Self::Cell => 256,
        }
    }

    fn kind(self) -> FileKind {
        match self {
            Self::Portal => FileKind::Portal,
            Self::Cell => FileKind::Cell,
        }
    }

    fn refusal(self, found: FileKind) -> DatError {
        match self {
            Self::Portal => DatError::WrongFile(found),
            Self::Cell => DatError::NotCell(found),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BinRead, BinWrite)]
#[brw(little)]
pub(crate) struct Header {
    magic: u32,
    pub(crate) block_size: u32,
    file_size: u32,
    data_set: u32,
    subset: u32,
    free_list: [u32; 3],
    pub(crate) root: u32,
    cache: [u32; 3],
    master_map: u32,
    engine_version: u32,
    game_version: u32,
    version_guid: [u8; 16],
    minor_version: u32,
}

impl Header {
    /// The header of a file whose last `free_blocks` blocks are free.
    pub(crate) fn new(set: DataSet, file_size: u32, root: u32, free_blocks: u32) -> Self {
        let block_size = set.block_size() as u32;
        let (data_set, subset) = match set {
            DataSet::Portal => (PORTAL, 0),
            DataSet::Cell => (CELL, CELL_SUBSET),
        };
        let free_list = match free_blocks {
            0 => [0; 3],
            count => [
                file_size - count * block_size,
                file_size - block_size,
                count,
            ],
        };
        Self {
            magic: MAGIC,
            block_size,
            file_size,
            data_set,
            subset,
            free_list,
            root,
            engine_version: FINAL_ENGINE_VERSION,
            ..Self::default()
        }
    }

    /// The header of `storage`, if that is a whole file of this data set.
    pub(crate) fn of(storage: &dyn Storage, set: DataSet) -> Result<Self, DatError> {
        let size = storage.size();
        let head = (storage.read_at(0, size.min(FIRST_BLOCK))).map_err(DatError::Read)?;
        let magic_at = |offset| head.get(offset..offset + 4) == Some(&MAGIC.to_le_bytes());
        if !magic_at(HEADER_OFFSET) {
            return Err(set.refusal(if magic_at(PRE_2005_HEADER_OFFSET) {
                FileKind::Pre2005
            } else if head.starts_with(b"PK") {
                FileKind::Zip
            } else {
                FileKind::Unknown
            }));
        }
        let damage = |offset, fault| DatError::from(Place::Header.damage(offset, fault));
        let header = Self::read(&mut Cursor::new(&head[HEADER_OFFSET..]))
            .map_err(|_| damage(size, Fault::CutShort))?;
        if header.kind() != set.kind() {
            return Err(set.refusal(header.kind()));
        }
        if !BLOCK_SIZES.contains(&header.block_size) {
            return Err(damage(
                HEADER_OFFSET + 4,
                Fault::BlockSize(header.block_size),
            ));
        }
        if size < header.file_size as usize {
            return Err(damage(size, Fault::FileCutShort(header.file_size)));
        }
        Ok(header)
    }

    fn kind(&self) -> FileKind {
        match (self.data_set, self.subset) {
            (PORTAL, 0) => FileKind::Portal,
            (PORTAL, HIGH_RES_SUBSET) => FileKind::HighRes,
            (CELL, _) => FileKind::Cell,
            (LANGUAGE, _) => FileKind::Language,
            _ => FileKind::OtherDataSet,
        }
    }
}
