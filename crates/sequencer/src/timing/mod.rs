//! How long a request takes, found by playing it on a real sequencer.

mod ace;
mod gaps;
mod missing;
mod route;
mod stopwatch;

use std::f64::consts::TAU;
use std::sync::Arc;

use motion_table::{AnimationId, Hook, Quat, Transform, Vec3};

pub use ace::AceTiming;
use gaps::Gaps;
pub use missing::MissingRoute;
pub use route::Route;
use stopwatch::{Stopwatch, Stride};

use crate::{Node, Rig, SMALL, Sequencer, SequencerError};

/// The frames that one timing plays: over half an hour at 30 a second. Shipped motions have
/// some hundreds.
const MAX_FRAMES: u64 = 65_536;
/// The hooks that one timing lists. Shipped motions have some tens.
const MAX_HOOKS: usize = 4096;

/// What a request does between being made and completing. It comes from [`Rig::time`].
///
/// The figures are those of steps no longer than one frame. A host sees each event at the end of
/// the step that contains it.
///
/// ```
#[doc = include_str!("../doctest_rig.txt")]
/// // The wave has 16 frames at 8 a second, and a sound on frame 3.
/// let timing = rig.time(Route::new(M::NON_COMBAT, M::WAVE), 1.0)?;
/// assert!((timing.seconds.unwrap() - 2.0).abs() < 1e-9);
/// assert!((timing.hooks[0].seconds - 0.5).abs() < 1e-9);
/// assert_eq!(timing.hooks[0].hook.kind(), HookKind::SoundTable);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Timing {
    /// The route, with its `from` filled in.
    pub route: Route,
    /// The seconds until the request completes; `None` if it never does.
    pub seconds: Option<f64>,
    /// Why it never completes, if it does not.
    pub holds: Option<Hold>,
    /// Whether it changes the stance or the substate with no link to play. The client accepts that
    /// and cuts straight to the new cycle, so `seconds` is then no measure of an animation.
    pub missing_link: bool,
    /// The hooks that fire until it completes or holds, in order.
    pub hooks: Vec<TimedHook>,
    /// The root motion until then, at scale 1, in the axes that the object started with.
    ///
    /// It includes the first frame of the next node, which is added as the last one ends (P21).
    /// Longer steps give the same, unless the object turns while the table gives it a velocity,
    /// which is not rotated within a step (P16).
    pub displacement: Transform,
    /// The cycle that then loops; `None` for an action, which goes back to the cycle it left.
    pub cycle: Option<Cycle>,
}

/// A hook and when it fires.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TimedHook {
    /// Seconds after the request, or into the lap.
    pub seconds: f64,
    /// The animation.
    pub animation: AnimationId,
    /// The frame that is left at that moment (P25).
    pub frame: u32,
    /// The sound, strike or other effect.
    pub hook: Hook,
}

/// One lap of a cycle, for dead reckoning.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Cycle {
    /// The seconds that a lap takes; `None` if the cycle holds one frame, as an open door's does.
    pub period: Option<f64>,
    /// The mean velocity in m/s, at scale 1, in the object's own axes as they turn.
    pub velocity: Vec3,
    /// The mean turn rate in rad/s about +Z: a turn to the right is negative.
    pub turn_rate: f32,
    /// The hooks of one lap, such as footsteps.
    pub hooks: Vec<TimedHook>,
}

/// Why a request never completes. Only a flush ends it (S26).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Hold {
    /// A node that must finish first has the rate 0 (P22).
    #[error("animation {0} is queued at rate 0, so it never finishes")]
    ZeroRate(AnimationId),
    /// The request counts a clip that was left out (P8).
    #[error("it waits for the end of an animation that is not loaded")]
    MissingAnimation,
    /// Only the cycle is left, and that never signals (P20).
    #[error("it waits for more animations than are queued")]
    NoSignal,
}

/// Why a request cannot be timed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TimingError {
    /// The rig has no table.
    #[error("there is no motion table")]
    NoTable,
    /// The table refuses the request, or cannot reach the state that it is made in.
    #[error(transparent)]
    NoRoute(#[from] MissingRoute),
    /// The speed is not finite, or would overflow the table's rates.
    #[error("the speed {0:?} is not finite or is too large")]
    InvalidSpeed(f32),
    /// The motion is far beyond any real one.
    #[error("the motion has more than {MAX_FRAMES} frames or {MAX_HOOKS} hooks")]
    TooLong,
}

impl Rig {
    /// Times a request made while the route's `from` is looping at speed 1 and nothing is pending.
    /// [`Timing`] has an example.
    #[doc(alias("GetAnimationLength", "GetAttackFrames", "GetCycleLength"))]
    pub fn time(self: &Arc<Self>, route: Route, speed: f32) -> Result<Timing, TimingError> {
        self.table_id().ok_or(TimingError::NoTable)?;
        let mut sequencer = route.set_out(self).map_err(|at| self.missing_route(at))?;
        let route = route.starting_from(sequencer.substate());
        let mut gaps = Gaps::default();
        sequencer
            .start(route.motion, speed, &mut gaps)
            .map_err(|refusal| match refusal {
                SequencerError::InvalidNumber => TimingError::InvalidSpeed(speed),
                _ => self.missing_route(route).into(),
            })?;
        if sequencer.nodes().map(frames).sum::<u64>() > MAX_FRAMES {
            return Err(TimingError::TooLong);
        }
        let cycle = (!route.motion.is_action()).then(|| lap(sequencer.clone()));
        let mut watch = Stopwatch::new(sequencer, Stride::Frame);
        let holds = watch.run_until_idle(gaps.animation).err();
        Ok(Timing {
            route,
            seconds: watch.completions().first().copied(),
            holds,
            missing_link: gaps.link,
            displacement: watch.displacement,
            hooks: watch.into_hooks()?,
            cycle: cycle.transpose()?,
        })
    }
}

impl Sequencer {
    /// For each of the [`pending`](Self::pending) requests, the seconds of playback until it
    /// completes if nothing else is requested, or why it never will.
    pub fn forecast(&self) -> Vec<Result<f64, Hold>> {
        let mut watch = Stopwatch::new(self.clone(), Stride::Node);
        let holds = watch.run_until_idle(self.may_have_skipped()).err();
        let mut forecast: Vec<_> = watch.completions().iter().copied().map(Ok).collect();
        if let Some(hold) = holds {
            forecast.resize(self.pending().len(), Err(hold));
        }
        forecast
    }

    /// Signals are anonymous (S23), so the request that is left waiting need not be the one that
    /// lost a clip. The other way to fall short of signals is a cycle with no clips.
    fn may_have_skipped(&self) -> bool {
        let cycle = self
            .rig
            .table
            .as_ref()
            .and_then(|table| table.cycle(self.style(), self.substate()));
        !self.rig.missing().is_empty() && cycle.is_none_or(|cycle| cycle.count > 0)
    }
}

fn frames(node: Node) -> u64 {
    u64::from(node.high - node.low) + 1
}

/// Plays the cycle alone, once round.
fn lap(mut sequencer: Sequencer) -> Result<Cycle, TimingError> {
    sequencer.flush(&mut ());
    let node = sequencer.nodes().next();
    let rate = node.map_or(0.0, |node| node.rate.abs());
    // P17: the table's omega does not act on a node that barely moves.
    let drifts = rate == 0.0 || rate > SMALL;
    let omega = f64::from(sequencer.omega().z) * f64::from(u8::from(drifts));
    let mut watch = Stopwatch::new(sequencer, Stride::Frame);
    let (mut travel, mut turn) = ([0.0; 3], 0.0);
    let mut gather = |offset: Transform, seconds: f64| {
        for (sum, step) in travel.iter_mut().zip(<[f32; 3]>::from(offset.origin)) {
            *sum += f64::from(step);
        }
        turn += yaw_near(offset.rotation, omega * seconds);
    };
    let mut period = None;
    for _ in 0..node.map_or(0, frames) {
        let Some(offset) = watch.step() else { break };
        gather(offset, 1.0 / f64::from(rate));
        period = Some(watch.boundary());
    }
    if period.is_none() {
        gather(watch.advance(1.0), 1.0);
    }
    let mean = |sum: f64| (sum / period.unwrap_or(1.0)) as f32;
    Ok(Cycle {
        period,
        velocity: travel.map(mean).into(),
        turn_rate: mean(turn),
        hooks: watch.into_hooks()?,
    })
}

/// A rotation's angle about Z. It has lost its whole turns, which `expected` restores.
fn yaw_near(rotation: Quat, expected: f64) -> f64 {
    let yaw = 2.0 * libm::atan2(rotation.z.into(), rotation.w.into());
    yaw + ((expected - yaw) / TAU).round() * TAU
}
