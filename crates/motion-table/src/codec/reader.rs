//! A place in a record's bytes, which checks every count against what is left (files.md 7).

use std::io::Cursor;

use binrw::BinRead;

use super::Result;
use crate::error::Fault;
use crate::{RecordError, RecordKind, Transform};

/// The stored size of a [`Transform`].
pub(super) const FRAME_SIZE: usize = 28;

/// Each method's `what` names the thing being read, for the error.
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    rest: &'a [u8],
    id: Option<u32>,
    kind: Option<RecordKind>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            rest: bytes,
            id: None,
            kind: None,
        }
    }

    pub(super) fn after_id(bytes: &'a [u8]) -> Result<Self> {
        let mut reader = Self::new(bytes);
        reader.id = Some(reader.value("id")?);
        Ok(reader)
    }

    /// Reads a record of one kind, whose `body` must take every byte after the id.
    pub(super) fn record<T>(
        bytes: &'a [u8],
        kind: RecordKind,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut reader = Self::after_id(bytes)?;
        if !kind.admits(reader.id()) {
            return Err(reader.error(None, Fault::WrongKind(kind)));
        }
        reader.kind = Some(kind);
        let record = body(&mut reader)?;
        match reader.rest.len() {
            0 => Ok(record),
            left => Err(reader.error_here(Fault::LeftOver(left))),
        }
    }

    pub(super) fn id(&self) -> u32 {
        self.id.unwrap_or(0)
    }

    pub(super) fn offset(&self) -> usize {
        self.bytes.len() - self.rest.len()
    }

    /// The bytes from `start` up to here.
    pub(super) fn since(&self, start: usize) -> &'a [u8] {
        &self.bytes[start..self.offset()]
    }

    pub(super) fn error(&self, offset: Option<usize>, fault: Fault) -> RecordError {
        RecordError {
            id: self.id,
            kind: self.kind,
            offset,
            fault,
        }
    }

    #[cold]
    fn error_here(&self, fault: Fault) -> RecordError {
        self.error(Some(self.offset()), fault)
    }

    /// A value of a fixed layout, in which any bits are valid.
    #[inline]
    pub(crate) fn value<T: BinRead<Args<'static>: Default>>(
        &mut self,
        what: &'static str,
    ) -> Result<T> {
        let mut cursor = Cursor::new(self.rest);
        let value = T::read_le_args(&mut cursor, Default::default())
            .map_err(|_| self.error_here(Fault::CutShort(what)))?;
        self.rest = &self.rest[cursor.position() as usize..];
        Ok(value)
    }

    pub(super) fn count(&mut self, what: &'static str) -> Result<usize> {
        self.value::<u32>(what).map(|count| count as usize)
    }

    /// Checks that `count` items of `size` bytes can follow, and returns their length.
    #[inline]
    pub(super) fn room(&self, what: &'static str, count: usize, size: usize) -> Result<usize> {
        count
            .checked_mul(size)
            .filter(|&length| length <= self.rest.len())
            .ok_or_else(|| self.error_here(Fault::NoRoom { what, count }))
    }

    /// The bytes of `count` items of `size` bytes.
    #[inline]
    pub(super) fn take(
        &mut self,
        what: &'static str,
        count: usize,
        size: usize,
    ) -> Result<&'a [u8]> {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.room(what, count, size)?);
        Ok(taken)
    }

    pub(super) fn align(&mut self) -> Result<()> {
        let padding = self.offset().next_multiple_of(4) - self.offset();
        (0..padding).try_for_each(|_| self.value::<u8>("padding").map(drop))
    }

    /// `count` items, each of at least `smallest` bytes.
    #[inline]
    pub(super) fn items<T>(
        &mut self,
        what: &'static str,
        count: usize,
        smallest: usize,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.room(what, count, smallest)?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// A `u32` count, and that many [`items`](Self::items).
    #[inline]
    pub(super) fn list<T>(
        &mut self,
        what: &'static str,
        smallest: usize,
        item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let count = self.count(what)?;
        self.items(what, count, smallest, item)
    }

    /// `count` values of a type that is stored as compactly as it is held.
    pub(super) fn values<T: BinRead<Args<'static>: Default>>(
        &mut self,
        what: &'static str,
        count: usize,
    ) -> Result<Vec<T>> {
        self.items(what, count, size_of::<T>(), |reader| reader.value(what))
    }

    /// A `u32` count, and that many [`values`](Self::values).
    pub(super) fn value_list<T: BinRead<Args<'static>: Default>>(
        &mut self,
        what: &'static str,
    ) -> Result<Vec<T>> {
        let count = self.count(what)?;
        self.values(what, count)
    }

    /// `count` transforms. They are nearly all that is ever loaded, so they are checked once and
    /// decoded as one copy.
    #[inline]
    pub(super) fn frames(
        &mut self,
        what: &'static str,
        count: usize,
    ) -> Result<impl Iterator<Item = Transform> + use<'a>> {
        let (words, _) = self.take(what, count, FRAME_SIZE)?.as_chunks();
        let (frames, _) = words.as_chunks::<7>();
        Ok(frames
            .iter()
            .map(|frame| frame.map(f32::from_le_bytes).into()))
    }

    /// A count of 1, 2 or 4 bytes, with its width if a shorter form would have done, or else 0.
    pub(super) fn varint(&mut self, what: &'static str) -> Result<(usize, u8)> {
        let first = self.value::<u8>(what)?;
        if first < 0x80 {
            return Ok((first.into(), 0));
        }
        let high = usize::from(first & 0x3F) << 8 | usize::from(self.value::<u8>(what)?);
        let (count, width) = if first < 0xC0 {
            (high, 2)
        } else {
            (high << 16 | usize::from(self.value::<u16>(what)?), 4)
        };
        Ok((
            count,
            if width > varint_width(count) {
                width
            } else {
                0
            },
        ))
    }
}

/// The fewest bytes that hold `count`.
pub(super) fn varint_width(count: usize) -> u8 {
    match count {
        ..0x80 => 1,
        0x80..0x4000 => 2,
        _ => 4,
    }
}
