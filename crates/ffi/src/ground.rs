//! What objects walk on: the game's landblocks, or a host's heights.

use std::ffi::{c_char, c_void};
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use acmotion::records::{Landblock, LandblockId, Region};
use acmotion::{LoadError, MotionError};

use crate::boundary::{List, array, borrow, slot};
use crate::values::optional;
use crate::world::{changing, reading};
use crate::{AcmLocation, AcmStatus, AcmWorld};

/// Has objects walk on a host's own ground, in place of any landblocks. `height` is given the metres
/// east and north of the map's south-west corner, which in cell 0 are a position's own x and y.
/// Indoors, and where the height is not finite, the ground is level.
///
/// It is called with `context` during calls that change this world, on their thread, until the world
/// is freed or given other heights. It must not use the world, or throw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_set_heights(
    world: *mut AcmWorld,
    height: Option<unsafe extern "C" fn(context: *mut c_void, east: f64, north: f64) -> f64>,
    context: *mut c_void,
) -> AcmStatus {
    // Unlike a bare pointer, this may go with the world to another thread.
    let context = AtomicPtr::new(context);
    // SAFETY: the caller keeps the contract on pointers, and vouches for the function and its context.
    unsafe {
        changing(world, |it| {
            let height = height.ok_or_else(|| AcmStatus::BadPointer.because("`height` is null"))?;
            it.world
                .set_heights(move |east, north| height(context.load(Relaxed), east, north));
            Ok(())
        })
    }
}

/// Says that there is a map, whose heights are in these bytes of the region record, 0x13000000. A body
/// then waits until its landblock is added or given up. `acm_world_load_waiting` does all this by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_offer_map(
    world: *mut AcmWorld,
    bytes: *const u8,
    length: usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let region = Region::from_bytes(array(bytes, length, "bytes")?);
            it.world.offer_map(region.map_err(LoadError::from)?);
            Ok(())
        })
    }
}

/// Lists the landblocks to fetch, each as 0xXXYYFFFF.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_needed_landblocks(
    world: *const AcmWorld,
    out: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            List::new(out, capacity, count)?.fill(world.needed_landblocks().iter().map(|id| id.0))
        })
    }
}

/// Adds a landblock from its bytes in the cell file. It is dropped once nothing is near it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_add_landblock(
    world: *mut AcmWorld,
    bytes: *const u8,
    length: usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let landblock =
                Landblock::from_bytes(array(bytes, length, "bytes")?).map_err(LoadError::from)?;
            Ok(it.world.add_landblock(&landblock, &mut it.events)?)
        })
    }
}

/// Says that a landblock will not come, so that the ground there is level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_mark_landblock_unavailable(
    world: *mut AcmWorld,
    landblock: u32,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            it.world
                .mark_landblock_unavailable(LandblockId::of_cell(landblock), &mut it.events);
            Ok(())
        })
    }
}

/// Writes the terrain's height under a point, or NaN unless it is within a landblock that is loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_terrain_height(
    world: *const AcmWorld,
    point: *const AcmLocation,
    out: *mut f32,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            let point = *borrow(point, "point")?;
            if !acmotion::Vec3::from(point.origin).is_finite() {
                return Err(MotionError::InvalidNumber.into());
            }
            slot(out, "out")?.write(world.terrain_height(point.into()).unwrap_or(f32::NAN));
            Ok(())
        })
    }
}

/// Writes the message that goes with a NoGround event, given its `value`. It names the file and the
/// fault, and is empty if there was none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_why_no_ground(
    world: *const AcmWorld,
    landblock: u32,
    out: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            let why = world.why_no_ground(optional(landblock, LandblockId::of_cell));
            List::new(out, capacity, count)?.fill_text(why.unwrap_or_default())
        })
    }
}
