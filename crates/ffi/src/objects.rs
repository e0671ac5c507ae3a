//! Making, placing, reading and removing objects.

use std::mem::offset_of;

use acmotion::{Actor, MotionError, ObjectId, PhysicsState, Position, Sampling, Spawn, World};

use crate::boundary::{Grown, borrow, sized, sized_slot};
use crate::status::{Outcome, guard};
use crate::world::{changing, reading};
use crate::{AcmAbilities, AcmContact, AcmMotionState, AcmPosition, AcmStatus, AcmVec3, AcmWorld};

/// What a new object is. The default is a remote creature standing at the origin, facing north.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AcmSpawn {
    /// The size of this struct.
    pub size: u32,
    /// Its motion table.
    pub table: u32,
    /// Its model.
    pub setup: u32,
    /// Whether it is a creature. Doors and scenery are not.
    pub creature: u32,
    /// Whether it is the character that this client controls.
    pub local: u32,
    /// Its size, relative to its model's.
    pub scale: f32,
    /// Its physics state word: `ACM_PHYSICS_` bits.
    pub physics: u32,
    /// Its `AcmContact`.
    pub contact: u32,
    /// Where it is.
    pub position: AcmPosition,
    /// Its skills and burden.
    pub abilities: AcmAbilities,
}

/// An object at one moment.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AcmObject {
    /// Its id.
    pub id: u32,
    /// Its footing.
    pub contact: AcmContact,
    /// Where it is.
    pub position: AcmPosition,
    /// What it is trying to do.
    pub state: AcmMotionState,
    /// The stance that its table is in; 0 without a table.
    pub style: u32,
    /// The substate whose cycle is queued.
    pub substate: u32,
    /// The number of its requests that have not completed.
    pub pending: u32,
    /// The number of parts in its pose.
    pub part_count: u32,
    /// The animation that is playing, or 0.
    pub animation: u32,
    /// The fractional position in that animation.
    pub frame: f64,
    /// The object that holds it, or 0.
    pub holder: u32,
    /// The holding location of its holder's setup at which it hangs: 1 is the right hand.
    pub holding_location: u32,
    /// The record in which to look up the types of its sounds, or 0.
    pub sound_table: u32,
    /// Its physics state word.
    pub physics: u32,
    /// Its size, relative to its model's.
    pub scale: f32,
    /// Whether it is the character that this client controls.
    pub local: u32,
    /// Whether it is in a cell that the player cannot see, and so is neither stepped nor drawn.
    pub out_of_sight: u32,
    /// Whether it stands still for the records of an object that one of its messages names.
    pub loading: u32,
    /// Its body's metres a second, in world axes. Root motion is no part of it.
    pub velocity: AcmVec3,
    /// Its body's radians a second, in world axes.
    pub spin: AcmVec3,
}

impl Grown for AcmObject {
    const EARLIER_SIZE: usize = offset_of!(Self, holder);
}

impl AcmObject {
    fn of(world: &World, (actor, position): (&Actor, Position)) -> Self {
        let (id, sequencer) = (actor.id(), actor.sequencer());
        Self {
            id: id.0,
            contact: AcmContact::of(actor.contact()),
            position: position.into(),
            state: (*actor.state()).into(),
            style: sequencer.style().0,
            substate: sequencer.substate().0,
            pending: sequencer.pending().len() as u32,
            part_count: actor.pose(Sampling::WholeFrames).part_count() as u32,
            animation: sequencer.nodes().next().map_or(0, |node| node.animation.0),
            frame: sequencer.frame(),
            holder: world.holder(id).map_or(0, |holder| holder.0),
            holding_location: world.holding_location(id).unwrap_or(0),
            sound_table: world.sound_table(id).unwrap_or(0),
            physics: actor.physics().bits(),
            scale: actor.scale(),
            local: actor.is_local().into(),
            out_of_sight: world.is_out_of_sight(id).into(),
            loading: world.is_loading(id).into(),
            velocity: world.velocity(id).unwrap_or_default().into(),
            spin: world.spin(id).unwrap_or_default().into(),
        }
    }
}

#[inline]
pub(crate) fn find(world: &World, id: u32) -> Outcome<(&Actor, Position)> {
    let found = world.actor(ObjectId(id)).zip(world.position(ObjectId(id)));
    found.ok_or_else(|| {
        AcmStatus::UnknownObject.because(format_args!("there is no object {}", ObjectId(id)))
    })
}

/// Writes the default spawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_spawn_init(out: *mut AcmSpawn, size: usize) -> AcmStatus {
    guard(|| {
        let usual = Spawn::creature();
        // SAFETY: the caller keeps the contract on pointers.
        unsafe { sized_slot(out, size) }?.write(AcmSpawn {
            size: size as u32,
            table: 0,
            setup: 0,
            creature: usual.creature.into(),
            local: usual.local.into(),
            scale: usual.scale,
            physics: usual.physics.bits(),
            contact: AcmContact::of(usual.contact) as u32,
            position: Position::default().into(),
            abilities: AcmAbilities::default(),
        });
        Ok(())
    })
}

/// Adds an object, in place of any with its id. Its records must be loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_spawn(
    world: *mut AcmWorld,
    id: u32,
    spawn: *const AcmSpawn,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe { changing(world, |it| add(it, id, sized(spawn, "spawn")?)) }
}

fn add(it: &mut AcmWorld, id: u32, given: &AcmSpawn) -> Outcome {
    let mut spawn = match given.local {
        0 => Spawn::creature(),
        _ => Spawn::player(),
    };
    spawn.id = ObjectId(id);
    spawn.creature = given.creature != 0;
    spawn.scale = given.scale;
    spawn.physics = PhysicsState::from_bits_retain(given.physics);
    spawn.contact = AcmContact::read(given.contact)?;
    spawn.abilities = given.abilities.into();
    let (body, position) = (it.body(given.table, given.setup)?, given.position.into());
    Ok(it.world.spawn(body, spawn, position, &mut it.events)?)
}

/// Removes an object. One that is still waiting for its records is forgotten, although unknown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_remove(world: *mut AcmWorld, id: u32) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let removed = it.world.remove(ObjectId(id), &mut it.events);
            Ok(removed.then_some(()).ok_or(MotionError::UnknownObject)?)
        })
    }
}

/// Puts an object somewhere and does nothing else to it. For a teleport, also apply
/// `ACM_INPUT_KIND_TELEPORT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_place(
    world: *mut AcmWorld,
    id: u32,
    position: *const AcmPosition,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let position = *borrow(position, "position")?;
            Ok(it.world.place(ObjectId(id), position.into())?)
        })
    }
}

/// Gives an object another body. With another table, what it was doing is forgotten.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_set_body(
    world: *mut AcmWorld,
    id: u32,
    table: u32,
    setup: u32,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let body = it.body(table, setup)?;
            Ok(it.world.set_body(ObjectId(id), body, &mut it.events)?)
        })
    }
}

/// Gives an object's body a velocity and a spin, in world axes, as a server's VectorUpdate does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_throw(
    world: *mut AcmWorld,
    id: u32,
    velocity: *const AcmVec3,
    spin: *const AcmVec3,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let (velocity, spin) = (*borrow(velocity, "velocity")?, *borrow(spin, "spin")?);
            Ok(it.world.throw(ObjectId(id), velocity.into(), spin.into())?)
        })
    }
}

/// Says whether an object overlaps another. While it does, a hook cannot make it solid, so a door does
/// not shut on whoever stands in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_set_overlapping(
    world: *mut AcmWorld,
    id: u32,
    overlaps: u32,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            Ok(it
                .world
                .set_overlapping(ObjectId(id), overlaps != 0, &mut it.events)?)
        })
    }
}

/// Reads one object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_object(
    world: *const AcmWorld,
    id: u32,
    out: *mut AcmObject,
    size: usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            AcmObject::of(world, find(world, id)?).write_to(out, size)
        })
    }
}

/// Lists every object, in an order that changes only when one is removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_objects(
    world: *const AcmWorld,
    out: *mut AcmObject,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            let objects = world.iter().map(|object| AcmObject::of(world, object));
            AcmObject::write_all(objects, (out, size, capacity, count))
        })
    }
}
