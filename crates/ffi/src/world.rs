//! The world handle and its settings.

use std::collections::VecDeque;
use std::mem::offset_of;

use acmotion::{Events, Library, Outgoing, Settings, World, WorldSettings};

use crate::boundary::{Grown, borrow, borrow_mut, slot};
use crate::status::{Outcome, guard};
use crate::{AcmNumbering, AcmStatus};

/// Records, objects by id, and the events that have not been taken yet.
///
/// The caller owns it, and ends it with `acm_world_free`. It may move between threads. Calls that
/// take it as `const` may run at the same time as each other; any other needs it to itself.
/// Different worlds are independent.
#[derive(Debug)]
pub struct AcmWorld {
    pub(crate) world: World,
    pub(crate) events: Events,
    /// How many of the events the host has taken.
    pub(crate) taken: usize,
    /// Messages that have left the outbox, and that the host has yet to take.
    pub(crate) outgoing: VecDeque<Outgoing>,
    /// Set during each change, so that one which panics leaves it set.
    broken: bool,
}

impl AcmWorld {
    fn create(library: Library, settings: WorldSettings) -> *mut Self {
        let mut world = World::new(library);
        *world.settings_mut() = settings;
        Box::into_raw(Box::new(Self {
            world,
            events: Events::new(),
            taken: 0,
            outgoing: VecDeque::new(),
            broken: false,
        }))
    }

    #[inline]
    fn check(&self) -> Outcome {
        if self.broken {
            return Err(AcmStatus::Internal.because("an earlier fault broke this world"));
        }
        Ok(())
    }
}

/// The body of a function that reads a world.
#[inline]
pub(crate) unsafe fn reading(
    handle: *const AcmWorld,
    body: impl FnOnce(&World) -> Outcome,
) -> AcmStatus {
    guard(|| {
        // SAFETY: the caller vouches that it is a live world that no thread is changing.
        let handle = unsafe { borrow(handle, "world") }?;
        handle.check()?;
        body(&handle.world)
    })
}

/// The body of a function that changes a world.
#[inline]
pub(crate) unsafe fn changing(
    handle: *mut AcmWorld,
    body: impl FnOnce(&mut AcmWorld) -> Outcome,
) -> AcmStatus {
    guard(|| {
        // SAFETY: the caller vouches that it is a live world that no other thread is using.
        let handle = unsafe { borrow_mut(handle, "world") }?;
        handle.check()?;
        handle.broken = true;
        let outcome = body(handle);
        handle.broken = false;
        outcome
    })
}

/// How a world plays.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AcmSettings {
    /// The size of this struct.
    pub size: u32,
    /// Whether to follow the September 2013 client where the default differs from it.
    pub strict_retail: u32,
    /// How far below the end of its range reversed playback starts; 0 for the usual value.
    pub frame_epsilon: f64,
    /// The `AcmNumbering` of the tables and the messages.
    pub numbering: u32,
    /// Whether animations keep their poses, as by default. Servers and bots load faster without.
    pub poses: u32,
    /// Whether the world moves bodies over the ground and through the air, as by default. A host with
    /// physics of its own turns it off.
    pub flat_ground: u32,
    /// Whether objects over 96 m from the local player stand still, as by default.
    pub limit_range: u32,
    /// The most objects that messages may bring the world to.
    pub max_objects: u64,
    /// Whether animations' hooks change objects' scale, translucency, state and spin, as by default.
    pub hooks_act: u32,
    /// Whether the server's objects are deleted after 25 s out of sight, as by default.
    pub forgets: u32,
    /// Whether the server is told at once that the player is out of portal space, as by default.
    pub reports_arrival: u32,
    /// Unused; it keeps the struct free of padding.
    pub reserved: u32,
}

impl Grown for AcmSettings {
    const EARLIER_SIZE: usize = offset_of!(Self, hooks_act);
}

impl AcmSettings {
    fn usual(size: usize) -> Self {
        let usual = WorldSettings::default();
        Self {
            size: size as u32,
            strict_retail: 0,
            frame_epsilon: 0.0,
            numbering: AcmNumbering::Final as u32,
            poses: 1,
            flat_ground: usual.flat_ground.into(),
            limit_range: usual.limit_range.into(),
            max_objects: usual.max_objects as u64,
            hooks_act: usual.hooks_act.into(),
            forgets: usual.forgets.into(),
            reports_arrival: usual.reports_arrival.into(),
            reserved: 0,
        }
    }
}

/// A world's clock and population.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct AcmWorldInfo {
    /// The seconds that have been stepped.
    pub now: f64,
    /// The number of objects.
    pub object_count: u64,
    /// The seconds that `acm_world_update` has not stepped yet: how far ahead to pose.
    pub lead: f32,
    /// The local player's id, or 0 unless there is exactly one.
    pub player: u32,
    /// Whether the player is waiting for the server to put it somewhere.
    pub in_portal_space: u32,
    /// Unused; it keeps the struct free of padding.
    pub reserved: u32,
}

impl Grown for AcmWorldInfo {
    const EARLIER_SIZE: usize = offset_of!(Self, in_portal_space);
}

/// Writes the default settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_settings_init(out: *mut AcmSettings, size: usize) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    guard(|| unsafe { AcmSettings::usual(size).write_to(out, size) })
}

/// Makes an empty world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_new(
    settings: *const AcmSettings,
    out: *mut *mut AcmWorld,
) -> AcmStatus {
    guard(|| {
        // SAFETY: the caller keeps the contract on pointers.
        let (given, out) = unsafe {
            (
                AcmSettings::usual(0).overlaid(settings, "settings")?,
                slot(out, "out")?,
            )
        };
        let mut playing = match given.strict_retail {
            0 => Settings::default(),
            _ => Settings::strict_retail(),
        };
        if given.frame_epsilon != 0.0 {
            playing = playing
                .with_frame_epsilon(given.frame_epsilon)
                .map_err(|error| AcmStatus::BadNumber.because(error))?;
        }
        let numbering = AcmNumbering::read(given.numbering)?;
        let mut library = Library::with_settings(playing.with_numbering(numbering));
        if given.poses == 0 {
            library = library.without_poses();
        }
        let mut settings = WorldSettings::default();
        settings.flat_ground = given.flat_ground != 0;
        settings.limit_range = given.limit_range != 0;
        settings.hooks_act = given.hooks_act != 0;
        settings.forgets = given.forgets != 0;
        settings.reports_arrival = given.reports_arrival != 0;
        settings.max_objects = given.max_objects.try_into().unwrap_or(usize::MAX);
        out.write(AcmWorld::create(library, settings));
        Ok(())
    })
}

/// Makes an empty world with another's settings, sharing the records that it has loaded so far, but
/// not its map or its heights. Either may be freed first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_new_sibling(
    world: *const AcmWorld,
    out: *mut *mut AcmWorld,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            slot(out, "out")?.write(AcmWorld::create(world.library().clone(), *world.settings()));
            Ok(())
        })
    }
}

/// Ends a world. Like `free`, it accepts null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_free(world: *mut AcmWorld) {
    if !world.is_null() {
        // SAFETY: it came from `AcmWorld::create`, and the caller gives it up.
        drop(unsafe { Box::from_raw(world) });
    }
}

/// Reads a world's clock and population.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_info(
    world: *const AcmWorld,
    out: *mut AcmWorldInfo,
    size: usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            let info = AcmWorldInfo {
                now: world.now(),
                object_count: world.len() as u64,
                lead: world.lead(),
                player: world.player().map_or(0, |id| id.0),
                in_portal_space: world.is_in_portal_space().into(),
                reserved: 0,
            };
            info.write_to(out, size)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::{acm_last_error, acm_world_step};

    #[test]
    fn a_panic_is_a_status_and_retires_the_world() {
        let world = AcmWorld::create(Library::new(), WorldSettings::default());
        // SAFETY: the world is live until it is freed, and the message until the next call.
        unsafe {
            assert_eq!(changing(world, |_| panic!("oops")), AcmStatus::Internal);
            assert_eq!(
                CStr::from_ptr(acm_last_error()),
                c"a fault in acmotion: oops"
            );
            assert_eq!(acm_world_step(world, 0.1), AcmStatus::Internal);
            assert_eq!(reading(world, |_| Ok(())), AcmStatus::Internal);
            acm_world_free(world);
        }
    }
}
