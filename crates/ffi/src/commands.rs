//! Command names and the run rate, which need no world.

use std::ffi::c_char;

use acmotion::{MotionCommand, MotionError, Numbering, skills};
use num_enum::TryFromPrimitive;

use crate::AcmStatus;
use crate::boundary::{List, slot, text, variant};
use crate::status::{Outcome, guard};

/// Which client's command numbers are in use. They agree up to index 0x10E.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromPrimitive)]
#[repr(u32)]
pub enum AcmNumbering {
    /// The final client's, which the named constants have.
    Final = 0,
    /// The September 2013 client's.
    September2013 = 1,
}

impl AcmNumbering {
    pub(crate) fn read(value: u32) -> Outcome<Numbering> {
        Ok(match variant(value)? {
            Self::Final => Numbering::Final,
            Self::September2013 => Numbering::September2013,
        })
    }
}

/// Finds a command from its name, in any letter case, or from its number in hex.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_command_parse(
    numbering: u32,
    name: *const c_char,
    out: *mut u32,
) -> AcmStatus {
    guard(|| {
        // SAFETY: the caller keeps the contract on pointers.
        let (name, out) = unsafe { (text(name, "name")?, slot(out, "out")?) };
        let command = AcmNumbering::read(numbering)?.parse(name);
        out.write(
            command
                .map_err(|why| AcmStatus::BadArgument.because(why))?
                .0,
        );
        Ok(())
    })
}

/// Writes a command's name, or its number in hex if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_command_name(
    numbering: u32,
    command: u32,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    guard(|| {
        let name = AcmNumbering::read(numbering)?.label(MotionCommand(command));
        // SAFETY: the caller keeps the contract on pointers.
        unsafe { List::new(out, capacity, count) }?.fill_text(name)
    })
}

/// Works out the run rate for a Run skill and a burden, given as a fraction of capacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_run_rate(run_skill: u32, load: f32, out: *mut f32) -> AcmStatus {
    guard(|| {
        if !load.is_finite() {
            return Err(MotionError::InvalidNumber.into());
        }
        // SAFETY: the caller keeps the contract on pointers.
        unsafe { slot(out, "out") }?.write(skills::run_rate(run_skill, load));
        Ok(())
    })
}
