//! Finds the duration, near the recorded one, at which the library does what the client did.

use acmotion::{Actor, EmptyScene, Events, Transform};

use super::change::{Change, Measure, Residual};

/// How old a reported pose can be, in milliseconds (P31).
const JITTER_MS: i32 = 50;

/// The longest stretch that is played, in seconds. Every link has ended long before.
const LONGEST_PLAY: f64 = 60.0;

/// Plays `seconds` in one step, which moves the player as any split of them would.
pub(super) fn play(actor: &mut Actor, seconds: f64) -> Transform {
    let seconds = seconds.clamp(0.0, LONGEST_PLAY) as f32;
    let offset = actor.begin_step(seconds, &EmptyScene, &mut Events::new());
    actor.end_step(
        actor.contact().unwrap_or_default(),
        &EmptyScene,
        &mut Events::new(),
    );
    offset.unwrap_or(Transform::IDENTITY)
}

#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub(super) duration: f64,
    pub(super) played: Change,
    pub(super) residual: Residual,
}

pub(super) struct Fit {
    /// How many durations meet the tolerance.
    pub(super) matches: usize,
    /// Whether any comes near.
    pub(super) is_near: bool,
    /// The middle match, or else the closest.
    pub(super) best: Trial,
}

/// Plays a copy of `actor` for `duration`.
fn trial(actor: &Actor, duration: f64, reported: Change, measure: Measure) -> Trial {
    let played = play(&mut actor.clone(), duration).into();
    Trial {
        duration,
        played,
        residual: measure.residual(reported, played),
    }
}

pub(super) fn fit(actor: &Actor, recorded: f64, reported: Change, measure: Measure) -> Fit {
    let mut trials: Vec<_> = (-JITTER_MS..=JITTER_MS)
        .map(|shift| recorded + f64::from(shift) / 1000.0)
        .filter(|&duration| duration >= 0.0)
        .map(|duration| trial(actor, duration, reported, measure))
        .collect();
    let is_match = |trial: &Trial| trial.residual.is_within(measure.tolerance());
    let is_near = trials
        .iter()
        .any(|trial| trial.residual.is_within(Residual::NEAR));
    let matches = trials.iter().filter(|trial| is_match(trial)).count();
    if matches > 0 {
        trials.retain(is_match);
    } else {
        // Whole frames make many durations equally close.
        let gap = |trial: &Trial| trial.residual.size();
        let least = trials.iter().map(gap).min_by(f64::total_cmp);
        trials.retain(|trial| least.is_some_and(|least| gap(trial).total_cmp(&least).is_eq()));
    }
    Fit {
        matches,
        is_near,
        best: trials[trials.len() / 2],
    }
}
