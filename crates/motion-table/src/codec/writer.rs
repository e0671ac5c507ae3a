//! A record's bytes as they are made.

use std::io::Cursor;

use binrw::BinWrite;

use super::Result;
use super::reader::varint_width;
use crate::error::Fault;
use crate::{RecordError, RecordKind};

/// Each method's `what` names the thing being written, for the error.
pub(crate) struct Writer {
    bytes: Cursor<Vec<u8>>,
    id: u32,
    kind: Option<RecordKind>,
}

impl Writer {
    /// The id, and then whatever `body` writes.
    pub(super) fn record(
        id: u32,
        kind: RecordKind,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Vec<u8>> {
        let mut writer = Self {
            bytes: Cursor::default(),
            id,
            kind: kind.admits(id).then_some(kind),
        };
        if writer.kind.is_none() {
            return Err(writer.error(Fault::WrongKind(kind)));
        }
        writer.value(&id);
        body(&mut writer)?;
        Ok(writer.bytes.into_inner())
    }

    pub(super) fn error(&self, fault: Fault) -> RecordError {
        RecordError {
            id: Some(self.id),
            kind: self.kind,
            offset: None,
            fault,
        }
    }

    /// A value of a fixed layout, or a run of them with no count.
    pub(crate) fn value<T: BinWrite<Args<'static>: Default> + ?Sized>(&mut self, value: &T) {
        value
            .write_le_args(&mut self.bytes, Default::default())
            .expect("writing to memory cannot fail");
    }

    pub(super) fn align(&mut self) {
        while !self.bytes.position().is_multiple_of(4) {
            self.value(&0u8);
        }
    }

    /// A count, as an `N`.
    pub(super) fn count<N>(&mut self, what: &'static str, count: usize) -> Result<()>
    where
        N: TryFrom<usize> + BinWrite<Args<'static>: Default>,
    {
        let count = N::try_from(count).map_err(|_| self.error(Fault::TooMany { what, count }))?;
        self.value(&count);
        Ok(())
    }

    /// A `u32` count, and the items.
    pub(super) fn list<T>(
        &mut self,
        what: &'static str,
        items: &[T],
        mut item: impl FnMut(&mut Self, &T) -> Result<()>,
    ) -> Result<()> {
        self.count::<u32>(what, items.len())?;
        items.iter().try_for_each(|each| item(self, each))
    }

    /// A `u32` count, and the values.
    pub(super) fn value_list<T: BinWrite<Args<'static>: Default>>(
        &mut self,
        what: &'static str,
        values: &[T],
    ) -> Result<()> {
        self.count::<u32>(what, values.len())?;
        self.values(what, values, values.len())
    }

    /// Values whose number a reader works out from other fields, as `expected`.
    pub(super) fn values<T: BinWrite<Args<'static>: Default>>(
        &mut self,
        what: &'static str,
        values: &[T],
        expected: usize,
    ) -> Result<()> {
        self.check_length(what, values.len(), expected)?;
        values.iter().for_each(|value| self.value(value));
        Ok(())
    }

    pub(super) fn check_length(
        &self,
        what: &'static str,
        found: usize,
        expected: usize,
    ) -> Result<()> {
        if found == expected {
            return Ok(());
        }
        Err(self.error(Fault::WrongLength {
            what,
            found,
            expected,
        }))
    }

    /// A count of 1, 2 or 4 bytes: the fewest that it needs, but no fewer than `width`.
    pub(super) fn varint(&mut self, what: &'static str, count: usize, width: u8) -> Result<()> {
        if count >= 1 << 30 {
            return Err(self.error(Fault::TooMany { what, count }));
        }
        let [a, b, c, d] = (count as u32).to_be_bytes();
        match varint_width(count).max(width) {
            1 => self.value(&d),
            2 => self.value(&[0x80 | c, d]),
            _ => self.value(&[0xC0 | a, b, d, c]),
        }
        Ok(())
    }
}
