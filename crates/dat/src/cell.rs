//! Reading the cell file, which holds the map.

use std::{borrow::Cow, fmt};

use crate::header::DataSet;
use crate::{Dat, DatEntry, DatError, Storage};

/// A `client_cell_1.dat`, over any [`Storage`].
///
/// Its ids are places on the map, and can look like a portal file's, so it is a type of its own.
///
/// ```
/// let mut writer = dat::DatWriter::for_cells(std::io::Cursor::new(Vec::new()))?;
/// writer.add(0xA9B4_FFFF, b"a landblock")?;
/// let cells = dat::CellDat::new(writer.finish()?.into_inner())?;
/// assert_eq!(*cells.read(0xA9B4_FFFF)?.unwrap(), *b"a landblock");
/// # Ok::<(), dat::DatError>(())
/// ```
#[derive(Clone)]
pub struct CellDat<B>(Dat<B>);

impl<B: Storage> CellDat<B> {
    /// Checks the header. A file that is cut short is refused, and so is any other kind, by name.
    pub fn new(storage: B) -> Result<Self, DatError> {
        Dat::of(storage, DataSet::Cell).map(Self)
    }

    /// A record's bytes, unpacked if need be, or `None` if the file has no such id.
    pub fn read(&self, id: u32) -> Result<Option<Cow<'_, [u8]>>, DatError> {
        self.0.read(id)
    }

    /// The whole directory, in ascending order of id.
    pub fn entries(&self) -> Result<Vec<DatEntry>, DatError> {
        self.0.entries()
    }

    /// The same file, as one type whatever its storage.
    pub fn as_dyn(&self) -> CellDat<&dyn Storage> {
        CellDat(self.0.as_dyn())
    }
}

impl<B> fmt::Debug for CellDat<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CellDat").field(&self.0).finish()
    }
}
