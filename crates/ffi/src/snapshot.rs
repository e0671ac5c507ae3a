//! Saving and restoring a world.

use acmotion::SnapshotInfo;

use crate::boundary::{List, array};
use crate::world::{changing, reading};
use crate::{AcmDat, AcmStatus, AcmWorld};

/// Saves a world's whole state, at any moment, but for its records and its untaken events. The
/// bytes are the same from every language, and open in every later release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_snapshot(
    world: *const AcmWorld,
    out: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            List::new(out, capacity, count)?.fill(world.snapshot())
        })
    }
}

/// Becomes the world that was saved, and continues bit for bit. It needs the same strictness,
/// frame epsilon and numbering, and the snapshot's records.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_restore(
    world: *mut AcmWorld,
    bytes: *const u8,
    length: usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            Ok(it.world.restore(array(bytes, length, "bytes")?)?)
        })
    }
}

/// Lists the records that a snapshot needs and the world lacks. Adding them can bring more to light.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_missing_for_snapshot(
    world: *const AcmWorld,
    bytes: *const u8,
    length: usize,
    out: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            let info = SnapshotInfo::read(array(bytes, length, "bytes")?)?;
            List::new(out, capacity, count)?.fill(info.missing(world.library()))
        })
    }
}

/// Reads from a file whichever of a snapshot's records it has. After an error, those read so far
/// stay loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_load_for_snapshot(
    world: *mut AcmWorld,
    dat: *const AcmDat,
    bytes: *const u8,
    length: usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let info = SnapshotInfo::read(array(bytes, length, "bytes")?)?;
            Ok(info.load(it.world.library_mut(), &AcmDat::read(dat)?)?)
        })
    }
}
