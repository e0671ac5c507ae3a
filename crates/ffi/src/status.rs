//! Result codes and their messages.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use acmotion::dat::DatError;
use acmotion::wire::EncodeError;
use acmotion::{LoadError, MotionError, SnapshotError};
use num_enum::TryFromPrimitive;

/// The result of a call. A positive value is a refusal, with the retail client's code: an ordinary
/// outcome of play. A negative one is an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, TryFromPrimitive)]
#[repr(i32)]
pub enum AcmStatus {
    /// Success.
    #[default]
    Ok = 0,
    /// A pointer is null or misaligned.
    BadPointer = -1,
    /// An enum's value, a size, a count or a name is not valid.
    BadArgument = -2,
    /// A number is NaN or infinite, a time is negative, or a rotation is all zeros.
    BadNumber = -3,
    /// A file cannot be opened, or it, a record, a message or a snapshot is malformed or unfit.
    BadData = -4,
    /// No object has the id: it was removed, or never made, or is waiting for its records.
    UnknownObject = -5,
    /// The buffer is too small; the count says how much is needed.
    ShortBuffer = -6,
    /// Records must be loaded first; the message lists them.
    MissingRecords = -7,
    /// The table cannot play the route that was to be timed.
    NoRoute = -8,
    /// A fault in the library. If the call could change a world, that world can now only be freed.
    Internal = -9,
    /// The object has no motion table.
    NoTable = 0x07,
    /// The object is not on the ground.
    NotOnGround = 0x24,
    /// Another request took over.
    Cancelled = 0x36,
    /// The target is gone.
    TargetLost = 0x37,
    /// The target was never found.
    TargetNotFound = 0x38,
    /// The object teleported.
    Teleported = 0x3C,
    /// The object went further than its fail distance.
    TooFar = 0x3D,
    /// It cannot crouch in combat.
    CrouchInCombat = 0x3F,
    /// It cannot sit in combat.
    SitInCombat = 0x40,
    /// It cannot lie down in combat.
    SleepInCombat = 0x41,
    /// There are no chat emotes in combat.
    EmoteInCombat = 0x42,
    /// The motion table refused the command.
    TableRefused = 0x43,
    /// Six actions are waiting already.
    TooManyActions = 0x45,
    /// The object is held at the limit of its leash.
    Constrained = 0x47,
    /// It cannot jump from this position.
    JumpBlocked = 0x48,
    /// It is too heavily loaded to jump, or is not the local player.
    CannotJump = 0x49,
}

impl From<MotionError> for AcmStatus {
    fn from(error: MotionError) -> Self {
        match error {
            MotionError::UnknownObject => Self::UnknownObject,
            MotionError::InvalidNumber => Self::BadNumber,
            _ => Self::try_from(error.code() as i32).unwrap_or(Self::Internal),
        }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's latest unsuccessful call failed or was refused. It is never null, and belongs
/// to the library until the thread's next call.
#[unsafe(no_mangle)]
pub extern "C" fn acm_last_error() -> *const c_char {
    let message = LAST_ERROR.try_with(|message| message.borrow().as_ptr());
    message.unwrap_or(c"".as_ptr())
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    status: AcmStatus,
    message: String,
}

impl AcmStatus {
    #[cold]
    pub(crate) fn because(self, message: impl Display) -> Failure {
        Failure {
            status: self,
            message: message.to_string(),
        }
    }
}

/// Runs a function's body, and turns its failure or its panic into a status and a message.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> AcmStatus {
    let Failure { status, message } = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return AcmStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let text = formatted.or_else(|| panic.downcast_ref::<&str>().copied());
            AcmStatus::Internal.because(format!("a fault in acmotion: {}", text.unwrap_or("?")))
        }
    };
    // This fails only while the thread is exiting, when there is nowhere to keep a message.
    let _ = LAST_ERROR.try_with(|last| last.replace(CString::new(message).unwrap_or_default()));
    status
}

impl From<MotionError> for Failure {
    fn from(error: MotionError) -> Self {
        AcmStatus::from(error).because(error)
    }
}

impl From<DatError> for Failure {
    fn from(error: DatError) -> Self {
        AcmStatus::BadData.because(error)
    }
}

impl From<EncodeError> for Failure {
    fn from(error: EncodeError) -> Self {
        AcmStatus::BadData.because(error)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Missing(_) => AcmStatus::MissingRecords.because(error),
            _ => AcmStatus::BadData.because(error),
        }
    }
}

impl From<SnapshotError> for Failure {
    fn from(error: SnapshotError) -> Self {
        match error {
            SnapshotError::Missing { .. } => AcmStatus::MissingRecords.because(error),
            _ => AcmStatus::BadData.because(error),
        }
    }
}
