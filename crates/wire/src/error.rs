//! What can go wrong in each direction.

use motion_table::MeshId;
use thiserror::Error;

/// Bytes that are not the message that their opcode promises. It reads like
/// `UpdateMotion, byte 24: cut short`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{message}, byte {offset}: {fault}")]
pub struct DecodeError {
    /// What was being read.
    pub(crate) message: &'static str,
    pub(crate) offset: usize,
    pub(crate) fault: Fault,
}

impl DecodeError {
    /// Where the faulty field starts, in bytes from the first that was given.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(crate) enum Fault {
    /// The bytes end inside a field, or a count promises more than is left.
    #[error("cut short")]
    CutShort,
    /// A movement type with no wire form.
    #[error("movement type {0} is not one of 0, 6, 7, 8 and 9")]
    MovementType(u8),
    /// A hold key that the client does not have.
    #[error("hold key {0} is not one of 0, 1 and 2")]
    HoldKey(u32),
    /// A model description that does not start as all do.
    #[error("the model description starts with 0x{0:02X}, not 0x11")]
    ModelMarker(u8),
}

/// A value that no message can carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// An action list longer than [`MAX_ACTIONS`](crate::MAX_ACTIONS).
    #[error("{0} actions do not fit in a message, which holds {max}", max = crate::MAX_ACTIONS)]
    TooManyActions(usize),
    /// More part swaps than a byte can count.
    #[error("{0} part swaps do not fit in a message, which holds 255")]
    TooManyPartSwaps(usize),
    /// A part swap whose id has no packed form.
    #[error("{0} is not the id of a mesh")]
    NotAMesh(MeshId),
    /// A kind of update that this version has no message for.
    #[error("no message carries this kind of update")]
    UnknownUpdate,
}
