//! Reading records from a container.

use std::{borrow::Cow, fmt};

use crate::blocks::Blocks;
use crate::error::{Fault, Place};
use crate::header::Header;
use crate::{DatEntry, DatError, ITERATION_ID, MAX_RECORD_SIZE, directory};

/// A `client_portal.dat`, over any bytes: a slice, a `Vec`, or a mapped file.
///
/// Only the header is read at first, and a lookup touches only its own path through the directory.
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
    bytes: B,
    header: Header,
}

impl<B: AsRef<[u8]>> Dat<B> {
    /// Checks the header. A file that is cut short is refused, and so is any other kind, by name.
    pub fn new(bytes: B) -> Result<Self, DatError> {
        let header = Header::of_portal(bytes.as_ref())?;
        Ok(Self { bytes, header })
    }

    /// A record's bytes, unpacked if need be, or `None` if the file has no such id.
    pub fn read(&self, id: u32) -> Result<Option<Cow<'_, [u8]>>, DatError> {
        self.entry(id)?
            .map(|entry| self.read_entry(&entry))
            .transpose()
    }

    /// What the directory says about a record, or `None` if the file has no such id.
    pub fn entry(&self, id: u32) -> Result<Option<DatEntry>, DatError> {
        Ok(directory::find(self.blocks(), self.header.root, id)?)
    }

    /// The whole directory, in ascending order of id. It includes [`ITERATION_ID`].
    pub fn entries(&self) -> Result<Vec<DatEntry>, DatError> {
        Ok(directory::list(self.blocks(), self.header.root)?)
    }

    /// The bytes of a record that has already been looked up, unpacked if need be.
    pub fn read_entry(&self, entry: &DatEntry) -> Result<Cow<'_, [u8]>, DatError> {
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
    #[doc(hidden)]
    pub fn block_size(&self) -> u32 {
        self.header.block_size
    }

    /// The whole file.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    fn blocks(&self) -> Blocks<'_> {
        Blocks {
            file: self.as_bytes(),
            block_size: self.block_size() as usize,
        }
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
