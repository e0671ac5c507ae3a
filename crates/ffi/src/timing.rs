//! How long motions take.

use acmotion::{Body, MotionCommand, Route, TimedHook, Timing, TimingError, World};

use crate::boundary::{List, check_size, sized, sized_slot};
use crate::records::ids;
use crate::status::{Outcome, guard};
use crate::world::reading;
use crate::{AcmHook, AcmStatus, AcmTransform, AcmVec3, AcmWorld};

/// A request to time, and the state that it is made in.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct AcmRoute {
    /// The size of this struct.
    pub size: u32,
    /// The motion table.
    pub table: u32,
    /// The setup, which is needed only for its own table.
    pub setup: u32,
    /// The stance.
    pub style: u32,
    /// The substate that is looping; 0 for the stance's default.
    pub from: u32,
    /// The stance, substate, action or modifier that is requested.
    pub motion: u32,
    /// Its speed.
    pub speed: f32,
}

/// Writes a route at speed 1, with no table, stance or motion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_route_init(out: *mut AcmRoute, size: usize) -> AcmStatus {
    guard(|| {
        // SAFETY: the caller keeps the contract on pointers.
        unsafe { sized_slot(out, size) }?.write(AcmRoute {
            size: size as u32,
            speed: 1.0,
            ..AcmRoute::default()
        });
        Ok(())
    })
}

/// What a request does between being made and completing, at scale 1.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct AcmTiming {
    /// The seconds until it completes; infinity if it `holds`.
    pub seconds: f64,
    /// The seconds of one lap of the cycle that it leaves looping; 0 for an action or a held frame.
    pub period: f64,
    /// Its root motion, in the axes that the object started with.
    pub displacement: AcmTransform,
    /// The cycle's mean velocity, in the object's own axes.
    pub velocity: AcmVec3,
    /// The cycle's mean turn rate, in radians a second: a turn to the right is negative.
    pub turn_rate: f32,
    /// The number of hooks that `acm_world_timed_hooks` lists.
    pub hook_count: u32,
    /// Whether it never completes, as when it ends in a node at rate 0. Test this before `seconds`.
    pub holds: u32,
    /// Whether it changes the stance or the substate with no link to play, so that `seconds` is no
    /// measure of an animation.
    pub missing_link: u32,
}

/// The lengths that the ACE server works out for a route. They differ from what plays.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct AcmAceTiming {
    /// `GetAnimationLength`: the seconds of the link; 0 if the table has none.
    pub animation_length: f32,
    /// `GetCycleLength`: the seconds of the cycle; 0 if the table has none.
    pub cycle_length: f32,
}

/// A hook and when it fires.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct AcmTimedHook {
    /// Seconds after the request, or into the lap.
    pub seconds: f64,
    /// Whether it belongs to a lap of the cycle.
    pub in_cycle: u32,
    /// The hook and its payload.
    pub hook: AcmHook,
}

fn ask<T>(
    world: &World,
    given: &AcmRoute,
    question: fn(&Body, Route, f32) -> Result<T, TimingError>,
) -> Outcome<T> {
    let route = Route::new(MotionCommand(given.style), MotionCommand(given.motion));
    let route = route.starting_from(MotionCommand(given.from));
    let (table, setup) = ids(given.table, given.setup);
    let timing = question(
        &world.library().shared_body(table, setup)?,
        route,
        given.speed,
    );
    timing.map_err(|error| match error {
        TimingError::InvalidSpeed(_) => AcmStatus::BadNumber.because(error),
        _ => AcmStatus::NoRoute.because(error),
    })
}

fn hooks(timing: &Timing) -> Vec<AcmTimedHook> {
    let flatten = |in_cycle: u32| {
        move |timed: &TimedHook| AcmTimedHook {
            seconds: timed.seconds,
            in_cycle,
            hook: AcmHook::of(timed.animation, timed.frame, &timed.hook),
        }
    };
    let lap = timing.cycle.iter().flat_map(|cycle| &cycle.hooks);
    let first = timing.hooks.iter().map(flatten(0));
    first.chain(lap.map(flatten(1))).collect()
}

/// Times a request by playing it. The table's records must be loaded; no object is needed. Any
/// number of threads may ask at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_time(
    world: *const AcmWorld,
    route: *const AcmRoute,
    out: *mut AcmTiming,
    size: usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            let timing = ask(world, sized(route, "route")?, Body::time)?;
            let cycle = timing.cycle.as_ref();
            sized_slot(out, size)?.write(AcmTiming {
                seconds: timing.seconds.unwrap_or(f64::INFINITY),
                period: cycle.and_then(|cycle| cycle.period).unwrap_or(0.0),
                displacement: timing.displacement.into(),
                velocity: cycle.map_or_else(AcmVec3::default, |cycle| cycle.velocity.into()),
                turn_rate: cycle.map_or(0.0, |cycle| cycle.turn_rate),
                hook_count: hooks(&timing).len() as u32,
                holds: timing.holds.is_some().into(),
                missing_link: timing.missing_link.into(),
            });
            Ok(())
        })
    }
}

/// Lists the hooks that a request fires until it completes, and then those of one lap of its cycle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_timed_hooks(
    world: *const AcmWorld,
    route: *const AcmRoute,
    out: *mut AcmTimedHook,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            check_size::<AcmTimedHook>(size)?;
            List::new(out, capacity, count)?.fill(hooks(&ask(
                world,
                sized(route, "route")?,
                Body::time,
            )?))
        })
    }
}

/// Measures a route as the ACE server does, for a server that must keep ACE's game timing. The list is
/// that of `GetAttackFrames`: each attack's place, as a fraction of the link's frames.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_ace_timing(
    world: *const AcmWorld,
    route: *const AcmRoute,
    lengths: *mut AcmAceTiming,
    size: usize,
    out: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        reading(world, |world| {
            let ace = ask(world, sized(route, "route")?, Body::ace_timing)?;
            sized_slot(lengths, size)?.write(AcmAceTiming {
                animation_length: ace.animation_length,
                cycle_length: ace.cycle_length,
            });
            List::new(out, capacity, count)?.fill(ace.attack_frames)
        })
    }
}
