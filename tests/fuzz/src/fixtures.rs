//! The records that inputs play on.

use std::sync::LazyLock;

use acmotion::{Dat, Library, SetupId, TableId};

pub(crate) const TABLE: TableId = TableId(0x0900_0001);
pub(crate) const SETUP: SetupId = SetupId(0x0200_0001);
pub(crate) const STEP: f32 = 1.0 / 30.0;

/// What the scenario vectors play on.
pub(crate) fn portal() -> Dat<&'static [u8]> {
    Dat::new(&include_bytes!("../../../dat-fixtures/portal.dat")[..]).unwrap()
}

/// What the samples of the stored formats were made with.
pub(crate) fn samples() -> Dat<&'static [u8]> {
    Dat::new(&include_bytes!("../../samples/records.dat")[..]).unwrap()
}

/// Every body of [`portal`], ready made.
pub(crate) fn portal_library() -> Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| prepared(&portal(), 3));
    LIBRARY.clone()
}

/// Every body of [`samples`], ready made.
pub(crate) fn samples_library() -> Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| prepared(&samples(), 2));
    LIBRARY.clone()
}

fn prepared(dat: &Dat<&[u8]>, bodies: u32) -> Library {
    let mut library = Library::new();
    for n in 0..bodies {
        let (table, setup) = (TableId(TABLE.0 + n), SetupId(SETUP.0 + n));
        library.load(dat, Some(table), Some(setup)).unwrap();
    }
    library
}
