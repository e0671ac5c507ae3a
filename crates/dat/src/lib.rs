//! The container `client_portal.dat`: from a record's id to its bytes, and back.
//!
//! [`Dat`] looks records up without reading the rest of the file, and [`DatWriter`] makes a file.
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
//! - `mmap`: `Dat::open` maps a file, given its path or the game's folder.
//! - `zlib`: compressed records are read and written. The game's own files have none.

#![cfg_attr(not(feature = "mmap"), forbid(unsafe_code))]

mod blocks;
mod directory;
mod error;
#[cfg(feature = "mmap")]
mod file;
mod header;
mod reader;
mod writer;
#[cfg(feature = "zlib")]
mod zlib;

pub use directory::DatEntry;
pub use error::{Damage, DatError, FileKind};
#[cfg(feature = "mmap")]
pub use file::MappedFile;
pub use reader::Dat;
pub use writer::{DatWriter, to_bytes};

/// The most bytes in one record, stored or unpacked: 64 MiB. A 34-part animation of that size
/// would last over half an hour.
pub const MAX_RECORD_SIZE: usize = 64 << 20;

/// The id of the record that lists the patches applied to a file. Every file has one.
pub const ITERATION_ID: u32 = 0xFFFF_0001;
