//! Motion commands and their classes.

mod catalogue;
mod numbering;

use std::{fmt, str::FromStr};

use binrw::{BinRead, BinWrite};
pub use numbering::{Numbering, ParseCommandError};

/// A 32-bit motion command: class bits in the top byte, and the wire index in the low 16 bits.
///
/// Any value is allowed. The constants, and the names that are printed and parsed, are those of
/// the final client; see [`Numbering`] for the other.
///
/// ```
/// use motion_table::MotionCommand;
///
/// let wave: MotionCommand = "wave".parse()?;
/// assert_eq!(wave, MotionCommand::WAVE);
/// assert!(wave.is_action());
/// assert_eq!(wave.to_string(), "Wave");
/// assert_eq!(MotionCommand(0x1000_0999).to_string(), "0x10000999");
/// # Ok::<(), motion_table::ParseCommandError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, BinRead, BinWrite)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
#[repr(transparent)]
pub struct MotionCommand(pub u32);

bitflags::bitflags! {
    /// The class bits of a command (wire.md 8.2). A command can have several.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct CommandClass: u32 {
        /// A stance.
        const STYLE = 0x8000_0000;
        /// A state that lasts, with a looping cycle.
        const SUBSTATE = 0x4000_0000;
        /// Layered over the current cycle.
        const MODIFIER = 0x2000_0000;
        /// Queued, and played once.
        const ACTION = 0x1000_0000;
        /// An interface command, which never animates.
        const UI = 0x0800_0000;
        /// Held and released.
        const TOGGLE = 0x0400_0000;
        /// Can be started from chat.
        const CHAT_EMOTE = 0x0200_0000;
        /// Can be bound to a key.
        const MAPPABLE = 0x0100_0000;
    }
}

impl MotionCommand {
    /// No command: an idle sidestep or turn slot. This is not [`INVALID`](Self::INVALID).
    pub const NONE: Self = Self(0);

    /// The class bits.
    #[inline]
    pub const fn class(self) -> CommandClass {
        CommandClass::from_bits_truncate(self.0)
    }

    /// The 16 bits that stand for this command in a message; [`Numbering::command`] goes back.
    #[inline]
    pub const fn index(self) -> u16 {
        self.0 as u16
    }

    /// Whether this is a stance.
    #[inline]
    pub const fn is_style(self) -> bool {
        self.0 & CommandClass::STYLE.bits() != 0
    }

    /// Whether this is a lasting state. Turns and sidesteps are both substates and modifiers.
    #[inline]
    pub const fn is_substate(self) -> bool {
        self.0 & CommandClass::SUBSTATE.bits() != 0
    }

    /// Whether this can be layered over a cycle.
    #[inline]
    pub const fn is_modifier(self) -> bool {
        self.0 & CommandClass::MODIFIER.bits() != 0
    }

    /// Whether this is queued and played once.
    #[inline]
    pub const fn is_action(self) -> bool {
        self.0 & CommandClass::ACTION.bits() != 0
    }

    /// Whether this can be started from chat.
    #[inline]
    pub const fn is_chat_emote(self) -> bool {
        self.0 & CommandClass::CHAT_EMOTE.bits() != 0
    }
}

impl fmt::Display for MotionCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Numbering::Final.label(*self))
    }
}

impl fmt::Debug for MotionCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for MotionCommand {
    type Err = ParseCommandError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Numbering::Final.parse(text)
    }
}
