//! Loading records, from bytes or from the game's file.

use std::ffi::c_char;

use acmotion::dat::{DiskFile, Storage};
use acmotion::{Body, Dat, SetupId, TableId};

use crate::boundary::{List, array, borrow, slot, text};
use crate::status::{Outcome, guard};
use crate::values::optional;
use crate::world::{changing, reading};
use crate::{AcmStatus, AcmWorld};

/// An open `client_portal.dat`.
///
/// The caller owns it, and ends it with `acm_dat_free`; worlds keep what they loaded from it. Any
/// number of threads may use it at once.
#[derive(Debug)]
pub struct AcmDat(Source);

#[derive(Debug)]
enum Source {
    Opened(Dat<DiskFile>),
    Copied(Dat<Vec<u8>>),
}

impl AcmDat {
    pub(crate) unsafe fn read<'a>(dat: *const Self) -> Outcome<Dat<&'a dyn Storage>> {
        // SAFETY: the caller vouches that it is a live handle.
        Ok(match &unsafe { borrow(dat, "dat") }?.0 {
            Source::Opened(dat) => dat.as_dyn(),
            Source::Copied(dat) => dat.as_dyn(),
        })
    }
}

pub(crate) fn ids(table: u32, setup: u32) -> (Option<TableId>, Option<SetupId>) {
    (optional(table, TableId), optional(setup, SetupId))
}

impl AcmWorld {
    pub(crate) fn body(&mut self, table: u32, setup: u32) -> Outcome<Body> {
        let (table, setup) = ids(table, setup);
        Ok(self.world.library_mut().body(table, setup)?)
    }
}

/// Opens a file, or the `client_portal.dat` in a folder. The path is UTF-8. If the file changes
/// while it is open, loading from it fails with a message that says so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_dat_open(path: *const c_char, out: *mut *mut AcmDat) -> AcmStatus {
    guard(|| {
        // SAFETY: the caller keeps the contract on pointers.
        let (path, out) = unsafe { (text(path, "path")?, slot(out, "out")?) };
        let dat = AcmDat(Source::Opened(Dat::open(path)?));
        out.write(Box::into_raw(Box::new(dat)));
        Ok(())
    })
}

/// Opens a copy of a file's bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_dat_from_bytes(
    bytes: *const u8,
    length: usize,
    out: *mut *mut AcmDat,
) -> AcmStatus {
    guard(|| {
        // SAFETY: the caller keeps the contract on pointers.
        let (bytes, out) = unsafe { (array(bytes, length, "bytes")?, slot(out, "out")?) };
        let dat = AcmDat(Source::Copied(Dat::new(bytes.to_vec())?));
        out.write(Box::into_raw(Box::new(dat)));
        Ok(())
    })
}

/// Writes a record's bytes; `count` is 0 if the file has no such record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_dat_read(
    dat: *const AcmDat,
    record: u32,
    out: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    guard(|| unsafe {
        let dat = AcmDat::read(dat)?;
        let bytes = dat.read(record)?.unwrap_or_default();
        List::new(out, capacity, count)?.fill(bytes.iter().copied())
    })
}

/// Closes a file. Like `free`, it accepts null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_dat_free(dat: *mut AcmDat) {
    if !dat.is_null() {
        // SAFETY: it came from a box, and the caller gives it up.
        drop(unsafe { Box::from_raw(dat) });
    }
}

/// Reads from a file everything that a body with this motion table and this setup needs. Without
/// a table, a body takes its setup's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_load(
    world: *mut AcmWorld,
    dat: *const AcmDat,
    table: u32,
    setup: u32,
) -> AcmStatus {
    let (table, setup) = ids(table, setup);
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let dat = AcmDat::read(dat)?;
            it.world.library_mut().load(&dat, table, setup)?;
            Ok(())
        })
    }
}

/// Reads from a file whatever objects from messages are waiting for, and creates them. As in
/// retail, they do without the records that the file lacks; `absent` is the number of those.
/// It also reads the landblocks that objects are in or near, if the file has a map, as the game's
/// folder does. Call it each frame. After an error, the records read so far stay loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_load_waiting(
    world: *mut AcmWorld,
    dat: *const AcmDat,
    absent: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let (dat, absent) = (AcmDat::read(dat)?, slot(absent, "absent")?);
            absent.write(it.world.load_waiting(&dat, &mut it.events)?.len());
            Ok(())
        })
    }
}

/// Adds a table, an animation, a setup or a script from its bytes. Objects that were waiting for it
/// appear at the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_add_record(
    world: *mut AcmWorld,
    bytes: *const u8,
    length: usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let bytes = array(bytes, length, "bytes")?;
            it.world.library_mut().add_record(bytes)?;
            Ok(())
        })
    }
}

/// The same for a record that can be fetched again. It is given back once no object has used it for
/// two to three minutes, and asked for again when one needs it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_cache_record(
    world: *mut AcmWorld,
    bytes: *const u8,
    length: usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let bytes = array(bytes, length, "bytes")?;
            it.world.library_mut().cache_record(bytes)?;
            Ok(())
        })
    }
}

/// Says that a record will not come, so that bodies do without it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_mark_unavailable(
    world: *mut AcmWorld,
    record: u32,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            it.world.library_mut().mark_unavailable(record);
            Ok(())
        })
    }
}

/// Lists the records that a body still needs. Adding them can bring more to light.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_missing(
    world: *const AcmWorld,
    table: u32,
    setup: u32,
    out: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    let (table, setup) = ids(table, setup);
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            List::new(out, capacity, count)?.fill(world.library().missing(table, setup))
        })
    }
}

/// Lists the records that objects from messages are waiting for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_needed_records(
    world: *const AcmWorld,
    out: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            List::new(out, capacity, count)?.fill(world.needed_records())
        })
    }
}
