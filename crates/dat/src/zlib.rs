//! Compressed records: the unpacked size, and then a zlib stream (files.md 2.4).

use std::io::{self, Read, Write};

use flate2::{Compression, bufread::ZlibDecoder, write::ZlibEncoder};

use crate::error::{Fault, Place};
use crate::{DatEntry, DatError, MAX_RECORD_SIZE};

pub(crate) fn unpack(entry: &DatEntry, stored: &[u8]) -> Result<Vec<u8>, DatError> {
    let corrupt = || Place::Record(entry.id).damage(entry.offset as usize, Fault::Compression);
    let (&size, stream) = stored.split_first_chunk().ok_or_else(corrupt)?;
    let size = u32::from_le_bytes(size) as usize;
    if size > MAX_RECORD_SIZE {
        return Err(DatError::RecordTooLarge(entry.id));
    }
    // The stated size only limits the output: memory follows what the stream really yields.
    let mut bytes = Vec::new();
    match ZlibDecoder::new(stream)
        .take(size as u64 + 1)
        .read_to_end(&mut bytes)
    {
        Ok(unpacked) if unpacked == size => Ok(bytes),
        _ => Err(corrupt().into()),
    }
}

pub(crate) fn pack(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let size = (bytes.len() as u32).to_le_bytes();
    let mut encoder = ZlibEncoder::new(size.to_vec(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}
