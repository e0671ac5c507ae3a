//! Result codes (I53).

use sequencer::SequencerError;

/// Why a request was refused, or why a move-to was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MotionError {
    /// 0x07.
    #[error("the object has no motion table")]
    NoTable,
    /// 0x08.
    #[error("there is no such object")]
    UnknownObject,
    /// 0x24.
    #[error("the object is not on the ground")]
    NotOnGround,
    /// 0x36.
    #[error("another request took over")]
    Cancelled,
    /// A key of a dead player (K19). Retail has no code for that; this has `Cancelled`'s, 0x36.
    #[error("the server holds the player dead")]
    Dead,
    /// 0x37.
    #[error("the target is gone")]
    TargetLost,
    /// 0x38.
    #[error("the target was never found")]
    TargetNotFound,
    /// 0x3C.
    #[error("the object teleported")]
    Teleported,
    /// 0x3D.
    #[error("the object went further than its fail distance")]
    TooFar,
    /// 0x3F.
    #[error("cannot crouch in combat")]
    CrouchInCombat,
    /// 0x40.
    #[error("cannot sit in combat")]
    SitInCombat,
    /// 0x41.
    #[error("cannot lie down in combat")]
    SleepInCombat,
    /// 0x42.
    #[error("no chat emotes in combat")]
    EmoteInCombat,
    /// 0x43.
    #[error("the motion table refused the command")]
    TableRefused,
    /// 0x45.
    #[error("six actions are waiting already")]
    TooManyActions,
    /// 0x47.
    #[error("the object is held at the limit of its leash")]
    Constrained,
    /// 0x48.
    #[error("cannot jump from this position")]
    JumpBlocked,
    /// 0x49.
    #[error("too heavily loaded to jump, or not the local player")]
    CannotJump,
    /// Retail would store the number; this has its general code, 0x47.
    #[error("a number is not finite, a time is negative, or a rotation is all zeros")]
    InvalidNumber,
}

impl MotionError {
    /// The retail client's code.
    pub fn code(self) -> u32 {
        self.retail().0
    }

    /// The name that servers and traces use for the code.
    pub fn name(self) -> &'static str {
        self.retail().1
    }

    fn retail(self) -> (u32, &'static str) {
        match self {
            Self::NoTable => (0x07, "NoAnimationTable"),
            Self::UnknownObject => (0x08, "NoPhysicsObject"),
            Self::NotOnGround => (0x24, "YouCantJumpWhileInTheAir"),
            Self::Cancelled | Self::Dead => (0x36, "ActionCancelled"),
            Self::TargetLost => (0x37, "ObjectGone"),
            Self::TargetNotFound => (0x38, "NoObject"),
            Self::Teleported => (0x3C, "ITeleported"),
            Self::TooFar => (0x3D, "YouChargedTooFar"),
            Self::CrouchInCombat => (0x3F, "CantCrouchInCombat"),
            Self::SitInCombat => (0x40, "CantSitInCombat"),
            Self::SleepInCombat => (0x41, "CantLieDownInCombat"),
            Self::EmoteInCombat => (0x42, "CantChatEmoteInCombat"),
            Self::TableRefused => (0x43, "NoMtableData"),
            Self::TooManyActions => (0x45, "TooManyActions"),
            Self::Constrained | Self::InvalidNumber => (0x47, "GeneralMovementFailure"),
            Self::JumpBlocked => (0x48, "YouCantJumpFromThisPosition"),
            Self::CannotJump => (0x49, "CantJumpLoadedDown"),
        }
    }
}

impl From<SequencerError> for MotionError {
    #[inline]
    fn from(refusal: SequencerError) -> Self {
        if refusal == SequencerError::NoTable {
            Self::NoTable
        } else {
            Self::TableRefused
        }
    }
}
