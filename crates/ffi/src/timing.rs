//! How long motions take.

use acmotion::{MotionCommand, Route, TimedHook, Timing, TimingError};

use crate::boundary::{List, check_size, sized, sized_slot};
use crate::status::{Outcome, guard};
use crate::world::changing;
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

fn time(it: &mut AcmWorld, given: &AcmRoute) -> Outcome<Timing> {
    let route = Route::new(MotionCommand(given.style), MotionCommand(given.motion));
    let route = route.starting_from(MotionCommand(given.from));
    let timing = it.body(given.table, given.setup)?.time(route, given.speed);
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

/// Times a request by playing it. The table's records must be loaded; no object is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_time(
    world: *mut AcmWorld,
    route: *const AcmRoute,
    out: *mut AcmTiming,
    size: usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let timing = time(it, sized(route, "route")?)?;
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
    world: *mut AcmWorld,
    route: *const AcmRoute,
    out: *mut AcmTimedHook,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            check_size::<AcmTimedHook>(size)?;
            List::new(out, capacity, count)?.fill(hooks(&time(it, sized(route, "route")?)?))
        })
    }
}
