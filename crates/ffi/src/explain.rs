//! Why a request played or did not, as text.

use std::ffi::c_char;

use acmotion::{Explanation, MotionError, ObjectId};

use crate::boundary::List;
use crate::world::{changing, reading};
use crate::{AcmStatus, AcmWorld};

/// Starts or stops collecting an explanation of each request. Playback is the same either way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_set_explaining(world: *mut AcmWorld, on: u32) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            it.events.set_explaining(on != 0);
            Ok(())
        })
    }
}

/// Takes the explanations so far: a line for each, followed if `detailed` by an indented line for
/// each step of its table walk. If they do not fit, all are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_drain_explanations(
    world: *mut AcmWorld,
    detailed: u32,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    let lines = |explanation: &Explanation| match detailed {
        0 => format!("{explanation}\n"),
        _ => format!("{explanation:#}\n"),
    };
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let text: String = it.events.explanations().iter().map(lines).collect();
            List::new(out, capacity, count)?.fill_text(text)?;
            drop(it.events.drain_explanations());
            Ok(())
        })
    }
}

/// Says what an object is playing, what it is waiting on and for how long, and what is in its way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_status_text(
    world: *const AcmWorld,
    id: u32,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            let status = world.status(ObjectId(id));
            let status = status.ok_or(MotionError::UnknownObject)?;
            List::new(out, capacity, count)?.fill_text(status.to_string())
        })
    }
}
