//! The layouts of a landblock and a region (files.md 6.4).

use super::{Reader, Result, Writer};
use crate::error::Fault;
use crate::{Landblock, LandblockId, RecordKind, Region};

/// The only layout of a region that retail reads.
const VERSION: u32 = 3;
/// In place of a string's length: the real one follows, in 32 bits.
const LONG_STRING: u16 = u16::MAX;

impl Landblock {
    /// Reads a whole record. Bytes left over are an error, and so is an id that does not end in
    /// 0xFFFF.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Reader::record(bytes, RecordKind::Landblock, |reader| {
            let landblock = Self {
                id: LandblockId(reader.id()),
                has_objects: reader.value("object flag")?,
                terrain: reader.value("terrain list")?,
                heights: reader.value("height list")?,
            };
            reader.align()?;
            Ok(landblock)
        })
    }

    /// The record's bytes: those that were read, if it is unchanged, with padding zeroed. It is an
    /// error if the id does not end in 0xFFFF.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Writer::record(self.id.0, RecordKind::Landblock, |writer| {
            writer.value(&self.has_objects);
            writer.value(&self.terrain);
            writer.value(&self.heights);
            writer.align();
            Ok(())
        })
    }
}

impl Region {
    /// Reads a whole record. Another version, another kind's id and a height outside
    /// [`HEIGHTS`](Self::HEIGHTS) are errors.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Reader::record(bytes, RecordKind::Region, |reader| {
            let number = reader.value("region number")?;
            let at = reader.offset();
            let version = reader.value("version")?;
            if version != VERSION {
                return Err(reader.error(Some(at), Fault::UnknownVersion(version)));
            }
            let (length, long_name) = match reader.value("name")? {
                LONG_STRING => {
                    let length = reader.count("name")?;
                    (length, length < LONG_STRING.into())
                }
                length => (length.into(), false),
            };
            let name = reader.take("name", length, 1)?.to_vec();
            reader.align()?;
            let constants = reader.value("map constants")?;
            let at = reader.offset();
            let heights = reader.value("height table")?;
            if let Some(index) = first_impossible(&heights) {
                return Err(reader.error(Some(at + 4 * index), Fault::ImpossibleHeight(index)));
            }
            Ok(Self {
                id: reader.id(),
                number,
                name,
                long_name,
                constants,
                heights,
                rest: reader
                    .take("rest", bytes.len() - reader.offset(), 1)?
                    .to_vec(),
            })
        })
    }

    /// The record's bytes: those that were read, if it is unchanged, with padding zeroed. What
    /// could not be read back is an error.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Writer::record(self.id, RecordKind::Region, |writer| {
            if let Some(index) = first_impossible(&self.heights) {
                return Err(writer.error(Fault::ImpossibleHeight(index)));
            }
            writer.value(&[self.number, VERSION]);
            if self.long_name || self.name.len() >= LONG_STRING.into() {
                writer.value(&LONG_STRING);
                writer.count::<u32>("name", self.name.len())?;
            } else {
                writer.count::<u16>("name", self.name.len())?;
            }
            writer.value(&self.name);
            writer.align();
            writer.value(&self.constants);
            writer.value(&self.heights);
            writer.value(&self.rest);
            Ok(())
        })
    }
}

fn first_impossible(heights: &[f32; 256]) -> Option<usize> {
    heights
        .iter()
        .position(|height| !Region::HEIGHTS.contains(height))
}
