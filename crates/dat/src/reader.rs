//! Reading records from a container.

use std::{borrow::Cow, fmt};

use crate::blocks::Blocks;
use crate::error::{Fault, Place};
use crate::header::{DataSet, Header};
use crate::map::{MAP_ID, MapFile};
use crate::{DatEntry, DatError, ITERATION_ID, MAX_RECORD_SIZE, Storage, directory, writer};

/// A `client_portal.dat`, over any [`Storage`]: a slice, a `Vec`, or a file on disk.
///
/// Only the header and one path through the directory are read at first, and a lookup touches only
/// its own path.
///
/// ```
/// let portal = dat::Dat::new(dat::to_bytes([(7, "seven"), (3, "three")])?)?;
/// let ids: Vec<u32> = portal.entries()?.iter().map(|entry| entry.id).collect();
/// assert_eq!(ids, [3, 7, dat::ITERATION_ID]);
/// assert_eq!(*portal.read(7)?.unwrap(), *b"seven");
/// # Ok::<(), dat::DatError>(())
/// ```
#[derive(Clone)]
#[doc(alias = "DiskController")]
pub struct Dat<B> {
    storage: B,
    header: Header,
    has_landblocks: bool,
}

impl<B: Storage> Dat<B> {
    /// Checks the header. A file that is cut short is refused, and so is any other kind, by name.
    pub fn new(storage: B) -> Result<Self, DatError> {
        let mut dat = Self::of(storage, DataSet::Portal)?;
        // Damage on that path is for whoever reads records to report.
        dat.has_landblocks = matches!(dat.entry(MAP_ID), Ok(Some(_)));
        Ok(dat)
    }

    /// Where its landblocks are: in it, if it is a bundle that carries some, or else in the cell file
    /// that [`open`](Dat::open) found. An error says why that could not be opened.
    pub fn map(&self) -> Option<Result<MapFile<'_>, &DatError>> {
        if self.has_landblocks {
            return Some(Ok(MapFile::bundled(self.as_dyn())));
        }
        Some(self.storage.cell_file()?.map(MapFile::of_cells))
    }

    pub(crate) fn of(storage: B, set: DataSet) -> Result<Self, DatError> {
        let header = Header::of(&storage, set)?;
        Ok(Self {
            storage,
            header,
            has_landblocks: false,
        })
    }

    /// A record's bytes, unpacked if need be, or `None` if the file has no such id.
    pub fn read(&self, id: u32) -> Result<Option<Cow<'_, [u8]>>, DatError> {
        let entry = directory::find(self.blocks(), self.header.root, id);
        self.unless_changed(entry.and_then(|entry| entry.map(|it| self.unpack(&it)).transpose()))
    }

    /// What the directory says about a record, or `None` if the file has no such id.
    pub fn entry(&self, id: u32) -> Result<Option<DatEntry>, DatError> {
        self.unless_changed(directory::find(self.blocks(), self.header.root, id))
    }

    /// The whole directory, in ascending order of id. It includes [`ITERATION_ID`].
    pub fn entries(&self) -> Result<Vec<DatEntry>, DatError> {
        self.unless_changed(directory::list(self.blocks(), self.header.root))
    }

    /// The bytes of a record that has already been looked up, unpacked if need be.
    pub fn read_entry(&self, entry: &DatEntry) -> Result<Cow<'_, [u8]>, DatError> {
        self.unless_changed(self.unpack(entry))
    }

    fn unpack(&self, entry: &DatEntry) -> Result<Cow<'_, [u8]>, DatError> {
        let size = entry.size as usize;
        if size > MAX_RECORD_SIZE {
            return Err(DatError::RecordTooLarge(entry.id));
        }
        let stored = self
            .blocks()
            .read(Place::Record(entry.id), entry.offset, size)?;
        match entry.is_compressed() {
            false => Ok(stored),
            #[cfg(feature = "zlib")]
            true => crate::zlib::unpack(entry, &stored).map(Cow::Owned),
            #[cfg(not(feature = "zlib"))]
            true => Err(DatError::Compressed(entry.id)),
        }
    }

    /// The number of the last patch applied, 2072 at the end of retail, if the file records it.
    pub fn iteration(&self) -> Result<Option<u32>, DatError> {
        let Some(entry) = self.entry(ITERATION_ID)? else {
            return Ok(None);
        };
        match self.read_entry(&entry)?.first_chunk() {
            Some(&word) => Ok(Some(u32::from_le_bytes(word))),
            None => Err(Place::Record(entry.id)
                .damage(entry.offset as usize, Fault::CutShort)
                .into()),
        }
    }

    /// The size of a block in bytes.
    pub fn block_size(&self) -> u32 {
        self.header.block_size
    }

    /// The file's size in bytes.
    pub fn size(&self) -> usize {
        self.storage.size()
    }

    /// Whether [`DatWriter`](crate::DatWriter) made the file, and no other tool has saved in it
    /// since. Other tools take free blocks, and date the records that they write.
    pub fn is_as_written(&self) -> Result<bool, DatError> {
        Ok(writer::is_own_header(self.header, self.size())
            && self.entries()?.iter().all(|entry| entry.time == 0))
    }

    /// The same file, as one type whatever its storage.
    pub fn as_dyn(&self) -> Dat<&dyn Storage> {
        Dat {
            storage: &self.storage,
            header: self.header,
            has_landblocks: self.has_landblocks,
        }
    }

    fn blocks(&self) -> Blocks<'_> {
        Blocks {
            file: &self.storage,
            block_size: self.block_size() as usize,
        }
    }

    /// What was read from a changed file may be a mix of old and new, so neither it nor its faults
    /// mean anything.
    fn unless_changed<T>(&self, read: Result<T, DatError>) -> Result<T, DatError> {
        if self.storage.has_changed().map_err(DatError::Read)? {
            return Err(DatError::Changed);
        }
        read
    }
}

impl<B: AsRef<[u8]>> Dat<B> {
    /// The whole file.
    pub fn as_bytes(&self) -> &[u8] {
        self.storage.as_ref()
    }
}

/// Leaves out the bytes, of which there may be a billion.
impl<B> fmt::Debug for Dat<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dat")
            .field("header", &self.header)
            .finish_non_exhaustive()
    }
}
