//! The container `client_portal.dat`: from a record's id to its bytes, and back.
//!
//! [`Dat`] looks records up without reading the rest of the file, and [`DatWriter`] makes a file.
//! [`Dat::open`] takes a path or the game's folder, and [`Dat::new`] bytes.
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
mod directory;
mod error;
mod file;
mod header;
mod reader;
mod storage;
mod writer;
#[cfg(feature = "zlib")]
mod zlib;

pub use directory::DatEntry;
pub use error::{Damage, DatError, FileKind};
pub use file::DiskFile;
pub use reader::Dat;
pub use storage::Storage;
pub use writer::{DatWriter, to_bytes};

/// The most bytes in one record, stored or unpacked: 64 MiB. A 34-part animation of that size
/// would last over half an hour.
pub const MAX_RECORD_SIZE: usize = 64 << 20;

/// The id of the record that lists the patches applied to a file. Every file has one.
pub const ITERATION_ID: u32 = 0xFFFF_0001;
