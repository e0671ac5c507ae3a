//! Block chains (files.md 2.2).

use std::borrow::Cow;

use crate::Damage;
use crate::error::{Fault, Place};

pub(crate) const FIRST_BLOCK: usize = 0x400;
pub(crate) const LINK_SIZE: usize = 4;
const FREE: u32 = 1 << 31;

/// A file seen as blocks.
#[derive(Clone, Copy)]
pub(crate) struct Blocks<'a> {
    pub(crate) file: &'a [u8],
    pub(crate) block_size: usize,
}

impl<'a> Blocks<'a> {
    /// The first `size` bytes of the chain that starts at `first`.
    pub(crate) fn read(
        self,
        place: Place,
        first: u32,
        size: usize,
    ) -> Result<Cow<'a, [u8]>, Damage> {
        if size > self.file.len() {
            return Err(place.damage(first as usize, Fault::LargerThanFile(size)));
        }
        if size == 0 {
            return Ok(Cow::Borrowed(&[]));
        }
        let (mut link, mut data) = self.block(place, first)?;
        if let Some(whole) = data.get(..size) {
            return Ok(Cow::Borrowed(whole));
        }

        let mut bytes = Vec::with_capacity(size);
        let mut offset = first;
        while bytes.len() + data.len() < size {
            bytes.extend_from_slice(data);
            if link == 0 {
                return Err(place.damage(offset as usize, Fault::ChainEnds));
            }
            offset = link;
            (link, data) = self.block(place, offset)?;
        }
        // A chain that met any block twice has met its last one before, and cannot end there.
        if link != 0
            && self
                .chain(place, first)
                .take(bytes.len() / data.len())
                .any(|earlier| earlier == offset)
        {
            return Err(place.damage(offset as usize, Fault::ChainLoops));
        }
        bytes.extend_from_slice(&data[..size - bytes.len()]);
        Ok(Cow::Owned(bytes))
    }

    fn chain(self, place: Place, first: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(first), move |&offset| {
            Some(self.block(place, offset).ok()?.0)
        })
    }

    /// A block's link and data.
    fn block(self, place: Place, offset: u32) -> Result<(u32, &'a [u8]), Damage> {
        let offset = offset as usize;
        let (link, data) = (self.file.get(offset..))
            .filter(|_| offset >= FIRST_BLOCK)
            .and_then(|rest| {
                rest.get(..self.block_size)?
                    .split_first_chunk::<LINK_SIZE>()
            })
            .ok_or_else(|| place.damage(offset, Fault::NoBlock))?;
        match u32::from_le_bytes(*link) {
            FREE.. => Err(place.damage(offset, Fault::FreeBlock)),
            link => Ok((link, data)),
        }
    }
}
