//! Retail's stepping clock, for hosts that step in two phases.

use std::mem::transmute;

use acmotion::StepClock;

use crate::AcmStatus;
use crate::boundary::{List, borrow, borrow_mut, slot};
use crate::status::guard;

/// Cuts frames into the steps that the retail client takes. One that is all zeros has no time on it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct AcmStepClock {
    /// The library's own.
    pub state: [f64; 2],
}

impl AcmStepClock {
    fn read(self) -> StepClock {
        // SAFETY: a clock is two `f64`s, which may have any values.
        unsafe { transmute(self) }
    }
}

/// Lets a frame's time pass, and lists the lengths of the steps that are due: at most ten.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_step_clock_advance(
    clock: *mut AcmStepClock,
    seconds: f64,
    out: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers, and the two clocks are as in `read`.
    guard(|| unsafe {
        let given = borrow_mut(clock, "clock")?;
        let mut clock = given.read();
        let steps = clock.advance(seconds)?;
        List::new(out, capacity, count)?.fill_within(steps.clone().count(), || steps)?;
        *given = transmute::<StepClock, AcmStepClock>(clock);
        Ok(())
    })
}

/// Writes the seconds that have passed but not been stepped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_step_clock_lead(
    clock: *const AcmStepClock,
    out: *mut f32,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    guard(|| unsafe {
        slot(out, "out")?.write(borrow(clock, "clock")?.read().lead());
        Ok(())
    })
}
