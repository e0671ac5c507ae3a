//! The container `client_portal.dat`: from a record's id to its bytes, and back.
//!
//! [`Dat`] looks records up without reading the rest of the file, and [`DatWriter`] makes a file.
//! [`Dat::open`] takes a path or the game's folder, and [`Dat::new`] bytes. [`CellDat`] is the same
//! for `client_cell_1.dat`, which holds the map.
//!
//! ```
//! let bytes = dat::to_bytes([(0x0900_0001, b"any bytes")])?;
//!
//! let portal = dat::Dat::new(bytes)?;
//! assert_eq!(portal.read(0x0900_0001)?.as_deref(), Some(&b"any bytes"[..]));
//! assert_eq!(portal.read(0x0900_0002)?, None);
//! # Ok::<(), dat::DatError>(())
//! ```
//!
//! # Features
//! - `zlib`: compressed records are read and written. The game's own files have none.

#![forbid(unsafe_code)]

mod blocks;
mod cell;
mod directory;
mod error;
mod file;
mod header;
mod limits;
mod map;
mod reader;
mod storage;
mod writer;
#[cfg(feature = "zlib")]
mod zlib;

pub use cell::CellDat;
pub use directory::DatEntry;
pub use error::{Damage, DatError, FileKind};
pub use file::DiskFile;
pub use limits::MAX_RECORD_SIZE;
pub use map::MapFile;
pub use reader::Dat;
pub use storage::Storage;
pub use writer::{DatWriter, to_bytes};

/// The id of the record that lists the patches applied to a file. Every file has one.
pub const ITERATION_ID: u32 = 0xFFFF_0001;
