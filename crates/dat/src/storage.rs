//! Where a container's bytes are kept.

use std::borrow::Cow;
use std::io::{self, ErrorKind};

use crate::{CellDat, DatError, DiskFile};

/// What a [`Dat`](crate::Dat) reads from: any bytes in memory, or a [`DiskFile`](crate::DiskFile).
///
/// A function that takes `&Dat<impl Storage>` works with both.
pub trait Storage {
    /// How many bytes there are.
    fn size(&self) -> usize;

    /// Exactly `length` bytes, from `offset` on.
    fn read_at(&self, offset: usize, length: usize) -> io::Result<Cow<'_, [u8]>>;

    /// Whether the bytes are no longer those that were opened. It is asked after reading.
    fn has_changed(&self) -> io::Result<bool> {
        Ok(false)
    }

    /// The cell file that goes with these bytes, or why it cannot be opened; `None` if none should.
    fn cell_file(&self) -> Option<Result<&CellDat<DiskFile>, &DatError>> {
        None
    }
}

impl<B: AsRef<[u8]>> Storage for B {
    fn size(&self) -> usize {
        self.as_ref().len()
    }

    fn read_at(&self, offset: usize, length: usize) -> io::Result<Cow<'_, [u8]>> {
        (self.as_ref().get(offset..))
            .and_then(|rest| rest.get(..length))
            .map(Cow::Borrowed)
            .ok_or(ErrorKind::UnexpectedEof.into())
    }
}

impl Storage for &dyn Storage {
    fn size(&self) -> usize {
        (**self).size()
    }

    fn read_at(&self, offset: usize, length: usize) -> io::Result<Cow<'_, [u8]>> {
        (**self).read_at(offset, length)
    }

    fn has_changed(&self) -> io::Result<bool> {
        (**self).has_changed()
    }

    fn cell_file(&self) -> Option<Result<&CellDat<DiskFile>, &DatError>> {
        (**self).cell_file()
    }
}
