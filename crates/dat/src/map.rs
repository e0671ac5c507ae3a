//! Finding landblocks, in the cell file or in a bundle.

use std::borrow::Cow;
use std::io::{Seek, Write};

use crate::{CellDat, Dat, DatError, DatWriter, DiskFile, Storage};

/// A bundle that carries landblocks has this record, which holds only its own id.
pub(crate) const MAP_ID: u32 = 0x7F01_0000;

/// A landblock's own id can be a portal record's, so a bundle files 0xXXYYFFFF under 0x7F00XXYY.
fn bundled_id(landblock: u32) -> u32 {
    0x7F00_0000 | landblock >> 16
}

/// The landblocks that go with a [`Dat`]; see [`Dat::map`].
#[derive(Debug)]
pub struct MapFile<'a>(Source<'a>);

#[derive(Debug)]
enum Source<'a> {
    Cells(&'a CellDat<DiskFile>),
    Bundle(Dat<&'a dyn Storage>),
}

impl<'a> MapFile<'a> {
    pub(crate) fn of_cells(cells: &'a CellDat<DiskFile>) -> Self {
        Self(Source::Cells(cells))
    }

    pub(crate) fn bundled(bundle: Dat<&'a dyn Storage>) -> Self {
        Self(Source::Bundle(bundle))
    }

    /// The bytes of the landblock 0xXXYYFFFF, or `None` if the file has none.
    pub fn read(&self, landblock: u32) -> Result<Option<Cow<'_, [u8]>>, DatError> {
        match &self.0 {
            Source::Cells(cells) => cells.read(landblock),
            Source::Bundle(bundle) => bundle.read(bundled_id(landblock)),
        }
    }

    /// What a message calls the file.
    pub fn name(&self) -> &'static str {
        match self.0 {
            Source::Cells(_) => "client_cell_1.dat",
            Source::Bundle(_) => "the bundle",
        }
    }
}

impl<W: Write + Seek> DatWriter<W> {
    /// Has a portal file carry all its landblocks, each as its id and its bytes. It needs the region
    /// record too, for its heights.
    pub fn add_landblocks(
        &mut self,
        landblocks: impl IntoIterator<Item = (u32, impl AsRef<[u8]>)>,
    ) -> Result<(), DatError> {
        self.add(MAP_ID, &MAP_ID.to_le_bytes())?;
        let mut landblocks = landblocks.into_iter();
        landblocks.try_for_each(|(id, bytes)| self.add(bundled_id(id), bytes.as_ref()))
    }
}
