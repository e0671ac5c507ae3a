//! Block chains (files.md 2.2).

use std::borrow::Cow;

use crate::error::{Fault, Place};
use crate::{DatError, Storage};

pub(crate) const FIRST_BLOCK: usize = 0x400;
pub(crate) const LINK_SIZE: usize = 4;
/// The bit of a link that marks its block as free.
pub(crate) const FREE: u32 = 1 << 31;
/// The most bytes that are read on the guess that a chain's blocks are adjacent.
const READ_AHEAD: usize = 64 << 10;

/// A file seen as blocks.
#[derive(Clone, Copy)]
pub(crate) struct Blocks<'a> {
    pub(crate) file: &'a dyn Storage,
    pub(crate) block_size: usize,
}

impl<'a> Blocks<'a> {
    /// The first `size` bytes of the chain that starts at `first`.
    pub(crate) fn read(
        self,
        place: Place,
        first: u32,
        size: usize,
    ) -> Result<Cow<'a, [u8]>, DatError> {
        let damage = |offset: u32, fault| Err(place.damage(offset as usize, fault).into());
        if size > self.file.size() {
            return damage(first, Fault::LargerThanFile(size));
        }
        if size == 0 {
            return Ok(Cow::Borrowed(&[]));
        }
        let per_block = self.block_size - LINK_SIZE;
        let (mut bytes, mut earlier) = (Vec::new(), Vec::new());
        let (mut offset, mut ahead) = (first, usize::MAX);
        loop {
            let wanted = (size - bytes.len()).div_ceil(per_block);
            let run = self.run(place, offset, wanted.min(ahead))?;
            for (index, block) in run.chunks_exact(self.block_size).enumerate() {
                let (link, data) = block.split_first_chunk().expect("a block holds a link");
                let link = u32::from_le_bytes(*link);
                if link >= FREE {
                    return damage(offset, Fault::FreeBlock);
                }
                if let (Cow::Borrowed(run), true) = (&run, size <= per_block) {
                    return Ok(Cow::Borrowed(&run[LINK_SIZE..][..size]));
                }
                let left = size - bytes.len();
                bytes.reserve_exact(left);
                bytes.extend_from_slice(&data[..left.min(per_block)]);
                if bytes.len() == size {
                    // A chain that met any block twice has met its last one before, and cannot end there.
                    if link != 0 && earlier.contains(&offset) {
                        return damage(offset, Fault::ChainLoops);
                    }
                    return Ok(Cow::Owned(bytes));
                }
                if link == 0 {
                    return damage(offset, Fault::ChainEnds);
                }
                earlier.push(offset);
                let is_adjacent = link.checked_sub(offset) == Some(self.block_size as u32);
                offset = link;
                // Reading ahead only as far as it has paid keeps a scattered chain cheap.
                ahead = 2 * (index + 1);
                if !is_adjacent {
                    break;
                }
            }
        }
    }

    /// From one to `count` adjacent blocks, in one read.
    fn run(self, place: Place, offset: u32, count: usize) -> Result<Cow<'a, [u8]>, DatError> {
        let offset = offset as usize;
        let in_file = self.file.size().saturating_sub(offset) / self.block_size;
        if offset < FIRST_BLOCK || in_file == 0 {
            return Err(place.damage(offset, Fault::NoBlock).into());
        }
        let count = count.min(in_file).min(READ_AHEAD.div_ceil(self.block_size));
        (self.file.read_at(offset, count * self.block_size)).map_err(DatError::Read)
    }
}
