//! Motion commands.

/// A 32-bit motion command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct MotionCommand(pub u32);

impl MotionCommand {
    /// No command: an idle sidestep or turn slot.
    pub const NONE: Self = Self(0);
    /// `Ready`
    pub const READY: Self = Self(0x4100_0003);
    /// `NonCombat`
    pub const NON_COMBAT: Self = Self(0x8000_003D);
}
