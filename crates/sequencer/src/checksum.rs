//! The CRC-32 of snapshots and of rigs' fingerprints.

use crc::{CRC_32_ISO_HDLC, Crc, Table};

/// Sixteen tables are faster than one, but would add 15 KB to a page's download.
pub(crate) type Tables = Table<{ if cfg!(target_arch = "wasm32") { 1 } else { 16 } }>;

pub(crate) static CRC32: Crc<u32, Tables> = Crc::<u32, Tables>::new(&CRC_32_ISO_HDLC);

/// The CRC-32 that zlib gives.
pub fn checksum(bytes: &[u8]) -> u32 {
    CRC32.checksum(bytes)
}
