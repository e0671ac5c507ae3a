//! Writes the basic types (wire.md 1).

use interpreter::{Action, Location, Position};
use motion_table::{MotionCommand, Vec3};

use crate::reader::TOP_BIT;
use crate::{EncodeError, MAX_ACTIONS};

#[derive(Default)]
pub(crate) struct Writer(pub(crate) Vec<u8>);

impl Writer {
    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    pub(crate) fn align(&mut self) {
        self.0.resize(self.0.len().next_multiple_of(4), 0);
    }

    /// Writes a field if `present`.
    pub(crate) fn field<T>(&mut self, present: bool, value: T, write: impl FnOnce(&mut Self, T)) {
        if present {
            write(self, value);
        }
    }

    pub(crate) fn u8(&mut self, value: u8) {
        self.0.push(value);
    }

    pub(crate) fn u16(&mut self, value: u16) {
        self.bytes(&value.to_le_bytes());
    }

    pub(crate) fn u16s<const N: usize>(&mut self, values: [u16; N]) {
        values.into_iter().for_each(|value| self.u16(value));
    }

    pub(crate) fn u32(&mut self, value: u32) {
        self.bytes(&value.to_le_bytes());
    }

    pub(crate) fn f32(&mut self, value: f32) {
        self.u32(value.to_bits());
    }

    pub(crate) fn f32s<const N: usize>(&mut self, values: [f32; N]) {
        values.into_iter().for_each(|value| self.f32(value));
    }

    pub(crate) fn vec3(&mut self, value: Vec3) {
        self.f32s::<3>(value.into());
    }

    pub(crate) fn location(&mut self, value: Location) {
        self.u32(value.cell);
        self.vec3(value.origin);
    }

    pub(crate) fn position(&mut self, value: Position) {
        self.location(value.location());
        self.f32s::<4>(value.rotation.into());
    }

    pub(crate) fn command16(&mut self, command: MotionCommand) {
        self.u16(command.index());
    }

    /// A packed id less its base, in the shorter form that holds it.
    pub(crate) fn packed(&mut self, value: u32) {
        if value >= TOP_BIT.into() {
            self.u16((value >> 16) as u16 | TOP_BIT);
        }
        self.u16(value as u16);
    }

    pub(crate) fn string(&mut self, text: &[u8]) {
        let short = u16::try_from(text.len()).unwrap_or(u16::MAX);
        self.u16(short);
        self.field(short == u16::MAX, text.len() as u32, Self::u32);
        self.bytes(text);
        self.align();
    }

    pub(crate) fn actions(&mut self, actions: &[Action]) -> Result<(), EncodeError> {
        if actions.len() > MAX_ACTIONS {
            return Err(EncodeError::TooManyActions(actions.len()));
        }
        for action in actions {
            self.command16(action.command);
            self.u16(action.stamp & !TOP_BIT | if action.autonomous { TOP_BIT } else { 0 });
            self.f32(action.speed);
        }
        Ok(())
    }
}

/// The union of the bits whose condition holds.
#[inline]
pub(crate) fn flags_where<const N: usize>(conditions: [(u32, bool); N]) -> u32 {
    conditions
        .into_iter()
        .fold(0, |flags, (bit, set)| flags | (bit * u32::from(set)))
}
