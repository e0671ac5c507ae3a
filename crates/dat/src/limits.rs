//! The limits on what is read and written.

/// The most bytes in one record, stored or unpacked: 64 MiB. A 34-part animation of that size
/// would last over half an hour.
pub const MAX_RECORD_SIZE: usize = 64 << 20;

/// The most levels that a directory may have. The game's 80,000 records need four at most.
pub(crate) const MAX_DIRECTORY_DEPTH: usize = 16;

/// The largest file that can be written: 2 GiB, since the top bit of a link marks a free block.
/// The game's own is 0.9 GB.
pub(crate) const MAX_FILE_SIZE: usize = 1 << 31;
