//! Finds the duration, near the recorded one, at which the library does what the client did.

use acmotion::wire::Report;
use acmotion::{Events, ObjectId, Outgoing, Position, World};

use super::change::{Change, Measure, Residual};
use super::score::Comparison;
use crate::recording::driver::TICK;

/// How old a reported pose can be, in seconds (P31).
pub(super) const JITTER: f64 = 0.05;

/// The seconds between two durations that are tried.
const GRAIN: f64 = 0.001;

/// How many durations must match. A smooth model passes through any distance for an instant.
const EXACT_MATCHES: usize = 5;

/// The metres that a body can fly in a grain, at the top speed (B24).
const LONGEST_GLIDE: f64 = 50.0 * GRAIN;

#[derive(Clone, Copy)]
struct Trial {
    seconds: f64,
    played: Change,
}

pub(super) struct Fit {
    pub(super) is_exact: bool,
    /// Whether any duration meets the tolerance.
    pub(super) matches: bool,
    /// Whether any comes near.
    pub(super) is_near: bool,
    /// The seconds to the middle match, or else the closest.
    pub(super) seconds: f64,
    pub(super) comparison: Comparison,
}

/// Plays a copy of `world` on for up to `seconds`, and compares the player's change from `from`.
pub(super) fn fit(
    world: &World,
    player: ObjectId,
    seconds: f64,
    from: Position,
    reported: Change,
    measure: Measure,
) -> Fit {
    let (mut world, mut events) = (world.clone(), Events::new());
    let grains = (seconds / GRAIN).round() as u32;
    let mut trials: Vec<_> = (0..=grains)
        .map(|grain| {
            if grain > 0 {
                // Only a time that is negative or not finite is refused.
                let _ = world.step(GRAIN as f32, &mut events);
            }
            Trial {
                seconds: f64::from(grain) * GRAIN,
                played: Change::between(from, world.position(player).unwrap_or(from)),
            }
        })
        .collect();
    if measure.is_smooth() && trials.len() > 1 {
        trials = trials
            .windows(2)
            .map(|pair| nearest(pair[0], pair[1], reported))
            .collect();
    }
    let residual = |trial: &Trial| measure.residual(reported, trial.played);
    let is_match = |trial: &Trial| residual(trial).is_within(measure.tolerance());
    let is_near = trials
        .iter()
        .any(|trial| residual(trial).is_within(Residual::NEAR));
    let matches = trials.iter().filter(|trial| is_match(trial)).count();
    if matches > 0 && !measure.is_smooth() {
        trials.retain(is_match);
    } else {
        // Whole frames make many durations equally close.
        let gap = |trial: &Trial| residual(trial).size();
        let least = trials.iter().map(gap).min_by(f64::total_cmp);
        trials.retain(|trial| least.is_some_and(|least| gap(trial).total_cmp(&least).is_eq()));
    }
    let best = trials[trials.len() / 2];
    Fit {
        is_exact: matches
            >= if measure.is_smooth() {
                1
            } else {
                EXACT_MATCHES
            },
        matches: matches > 0,
        is_near,
        seconds: best.seconds,
        comparison: Comparison {
            measure,
            error: residual(&best),
            reported,
            played: best.played,
        },
    }
}

/// The moment between two trials at which a flying or sliding body is nearest to `reported`.
fn nearest(a: Trial, b: Trial, reported: Change) -> Trial {
    let from_a = |to: Change| {
        [
            to.right - a.played.right,
            to.forward - a.played.forward,
            to.up - a.played.up,
        ]
    };
    let dot = |u: [f64; 3], v: [f64; 3]| u.iter().zip(v).map(|(u, v)| u * v).sum::<f64>();
    let path = from_a(b.played);
    let squared = dot(path, path);
    // A longer way is a frame of root motion, which has no points in between.
    if squared == 0.0 || squared > LONGEST_GLIDE * LONGEST_GLIDE {
        return a;
    }
    let share = (dot(from_a(reported), path) / squared).clamp(0.0, 1.0);
    Trial {
        seconds: a.seconds + share * GRAIN,
        played: Change {
            right: a.played.right + share * path[0],
            forward: a.played.forward + share * path[1],
            up: a.played.up + share * path[2],
            yaw: a.played.yaw,
        },
    }
}

/// The position report that a copy of `world` sends within `seconds`, left to itself, and when.
pub(super) fn foresee(world: &World, seconds: f64) -> Option<(f64, Report)> {
    let (mut world, mut events) = (world.clone(), Events::new());
    let steps = (seconds / TICK).ceil().max(1.0);
    (1..=steps as u32).find_map(|step| {
        world.step((seconds / steps) as f32, &mut events).ok()?;
        let Outgoing::Report(report) = world
            .drain_outgoing()
            .find(|message| matches!(message, Outgoing::Report(Report::Position(_))))?
        else {
            return None;
        };
        Some((f64::from(step) * seconds / steps, report))
    })
}
