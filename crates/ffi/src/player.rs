//! The local player: its keys, its walks, and what it can see.

use acmotion::{Location, ObjectId};

use crate::boundary::{array, borrow, sized};
use crate::world::changing;
use crate::{AcmInput, AcmLocation, AcmStatus, AcmWorld};

/// Gives the local player a key or any other input. Movement keys, the run key and abilities can come
/// before the player does, and outlast it. A positive result is a refusal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_player_input(
    world: *mut AcmWorld,
    input: *const AcmInput,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let input = sized(input, "input")?.read()?;
            Ok(it.world.player_input(input, &mut it.events)?)
        })
    }
}

/// Walks the local player in a straight line to within some metres of a point, by pressing its own
/// keys. A WalkEnded event says how it ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_walk_to(
    world: *mut AcmWorld,
    point: *const AcmLocation,
    within: f32,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let point = Location::from(*borrow(point, "point")?);
            Ok(it.world.walk_to(point, within, &mut it.events)?)
        })
    }
}

/// The same, to an object's body. It is refused if there is no such object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_walk_to_object(
    world: *mut AcmWorld,
    target: u32,
    within: f32,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            Ok(it.world.walk_to(ObjectId(target), within, &mut it.events)?)
        })
    }
}

/// Deletes every object and forgets who the player is, as the server's log-off message does. Call it
/// when the connection is lost. Records, the map, settings, keys, abilities and the time stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_reset(world: *mut AcmWorld) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            it.world.reset(&mut it.events);
            Ok(())
        })
    }
}

/// Tells the server, through the outbox, that the player is out of portal space. A world does so
/// itself unless the setting `reports_arrival` is off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_report_arrival(world: *mut AcmWorld) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            it.world.report_arrival();
            Ok(())
        })
    }
}

/// Says which cells are visible from the indoor cell that the player is in, that one included, and
/// whether the outdoors is. Call it again when the player's cell changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_set_visible_cells(
    world: *mut AcmWorld,
    cells: *const u32,
    length: usize,
    sees_outside: u32,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let cells = array(cells, length, "cells")?;
            it.world
                .set_visible_cells(cells, sees_outside != 0, &mut it.events);
            Ok(())
        })
    }
}
