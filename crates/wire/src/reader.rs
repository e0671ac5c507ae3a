//! Reads the basic types (wire.md 1), and knows where it is for the sake of errors.

use byteorder::{ByteOrder, LE};
use interpreter::{Action, Location, ObjectId, Position};
use motion_table::{MotionCommand, Numbering, Quat, Vec3};

use crate::DecodeError;
use crate::error::Fault;

pub(crate) type Result<T> = std::result::Result<T, DecodeError>;

/// The top bit of a `u16`: "wide" in a packed id, "autonomous" in an action's stamp.
pub(crate) const TOP_BIT: u16 = 0x8000;

pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// The offset at which `rest` ends.
    end: usize,
    numbering: Numbering,
    /// The name that errors carry.
    pub(crate) message: &'static str,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8], message: &'static str, numbering: Numbering) -> Self {
        Self {
            rest: bytes,
            end: bytes.len(),
            numbering,
            message,
        }
    }

    pub(crate) fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// An error about the `width` bytes just read.
    #[cold]
    pub(crate) fn reject(&self, width: usize, fault: Fault) -> DecodeError {
        DecodeError {
            message: self.message,
            offset: self.offset() - width,
            fault,
        }
    }

    #[inline]
    pub(crate) fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            return Err(self.reject(0, Fault::CutShort));
        };
        self.rest = rest;
        Ok(taken)
    }

    /// A reader of the next `count` bytes alone, which this one steps over.
    pub(crate) fn section(&mut self, count: usize) -> Result<Self> {
        let rest = self.take(count)?;
        Ok(Self {
            rest,
            end: self.offset(),
            ..*self
        })
    }

    #[inline]
    pub(crate) fn align(&mut self) -> Result<()> {
        self.take(self.offset().wrapping_neg() % 4).map(drop)
    }

    /// Reads a field if `present`, and otherwise gives `absent`.
    #[inline]
    pub(crate) fn field<T>(
        &mut self,
        present: bool,
        absent: T,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if present { read(self) } else { Ok(absent) }
    }

    #[inline]
    pub(crate) fn u8(&mut self) -> Result<u8> {
        self.take(1).map(|byte| byte[0])
    }

    #[inline]
    pub(crate) fn u16(&mut self) -> Result<u16> {
        self.take(2).map(LE::read_u16)
    }

    #[inline]
    pub(crate) fn u32(&mut self) -> Result<u32> {
        self.take(4).map(LE::read_u32)
    }

    #[inline]
    pub(crate) fn f32(&mut self) -> Result<f32> {
        self.take(4).map(LE::read_f32)
    }

    #[inline]
    pub(crate) fn object(&mut self) -> Result<ObjectId> {
        self.u32().map(ObjectId)
    }

    #[inline]
    pub(crate) fn vec3(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.f32()?, self.f32()?, self.f32()?))
    }

    #[inline]
    pub(crate) fn location(&mut self) -> Result<Location> {
        Ok(Location {
            cell: self.u32()?,
            origin: self.vec3()?,
        })
    }

    pub(crate) fn position(&mut self) -> Result<Position> {
        Ok(Position {
            cell: self.u32()?,
            origin: self.vec3()?,
            rotation: Quat::new(self.f32()?, self.f32()?, self.f32()?, self.f32()?),
        })
    }

    #[inline]
    pub(crate) fn command16(&mut self) -> Result<MotionCommand> {
        self.u16().map(|index| self.numbering.command(index))
    }

    /// A packed id less its base. `mask` covers the high half of the wide form.
    pub(crate) fn packed(&mut self, mask: u16) -> Result<u32> {
        let first = self.u16()?;
        if first & TOP_BIT == 0 {
            return Ok(first.into());
        }
        Ok(u32::from(first & mask) << 16 | u32::from(self.u16()?))
    }

    pub(crate) fn packed_id(&mut self) -> Result<u32> {
        self.packed(0x3FFF)
    }

    pub(crate) fn string(&mut self) -> Result<&'a [u8]> {
        let length = match self.u16()? {
            u16::MAX => self.u32()?,
            short => short.into(),
        };
        let text = self.take(length as usize)?;
        self.align()?;
        Ok(text)
    }

    /// The action list whose count is the low five bits of `count`.
    #[inline]
    pub(crate) fn actions(&mut self, count: u32) -> Result<Vec<Action>> {
        let count = count as usize & crate::MAX_ACTIONS;
        let mut actions = Vec::with_capacity(count);
        for _ in 0..count {
            let (command, stamp) = (self.command16()?, self.u16()?);
            actions.push(Action {
                command,
                speed: self.f32()?,
                stamp: stamp & !TOP_BIT,
                autonomous: stamp & TOP_BIT != 0,
            });
        }
        Ok(actions)
    }
}
