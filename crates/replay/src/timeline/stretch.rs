//! What an actor did between two lines of the timeline.

use acmotion::{AnimationId, HookKind, Position};

use crate::label;

/// Travel below this, in metres, would print as 0.
const LEAST_TRAVEL: f64 = 0.005;
/// A turn below this, in degrees, would print as 0.
const LEAST_TURN: f64 = 0.5;

#[derive(Debug)]
pub(super) struct Stretch {
    position: Position,
    start: f64,
    end: f64,
    metres: f64,
    /// Degrees, clockwise.
    turned: f64,
    corrections: u64,
    /// Hooks that have had a line of their own.
    shown: Vec<(AnimationId, u32, HookKind)>,
    counted: Vec<(HookKind, u64)>,
}

impl Stretch {
    pub(super) fn new(position: Position, time: f64) -> Self {
        Self {
            position,
            start: time,
            end: time,
            metres: 0.0,
            turned: 0.0,
            corrections: 0,
            shown: Vec::new(),
            counted: Vec::new(),
        }
    }

    pub(super) fn position(&self) -> Position {
        self.position
    }

    /// The actor was put there, which is no travel.
    pub(super) fn skip_to(&mut self, position: Position) {
        self.position = position;
    }

    /// The clock jumped by `seconds` in which nothing was played.
    pub(super) fn shift(&mut self, seconds: f64) {
        self.start += seconds;
        self.end += seconds;
    }

    /// A step took the actor there.
    pub(super) fn travel_to(&mut self, position: Position, time: f64) {
        let from = std::mem::replace(&mut self.position, position);
        self.end = time;
        if from.location() != position.location() {
            self.metres += from.location().distance_to(position.location());
        }
        if from.rotation != position.rotation {
            let turn = f64::from(position.rotation.heading() - from.rotation.heading());
            self.turned += (turn + 180.0).rem_euclid(360.0) - 180.0;
        }
    }

    /// A move-to began or ended a turn on the way.
    pub(super) fn steer(&mut self, began: bool) {
        self.corrections += u64::from(began);
    }

    /// Takes note of a hook, and says whether it deserves a line. Sounds and repeats are counted.
    pub(super) fn absorb(&mut self, animation: AnimationId, frame: u32, kind: HookKind) -> bool {
        let is_sound = matches!(
            kind,
            HookKind::Sound | HookKind::SoundTable | HookKind::SoundTweaked
        );
        if !is_sound && !self.shown.contains(&(animation, frame, kind)) {
            self.shown.push((animation, frame, kind));
            return true;
        }
        match self.counted.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, count)) => *count += 1,
            None => self.counted.push((kind, 1)),
        }
        false
    }

    /// Begins a new stretch, and sums up the old one if anything happened in it.
    pub(super) fn close(&mut self, stepped_to: f64) -> Option<String> {
        self.end = self.end.max(stepped_to);
        let old = std::mem::replace(self, Self::new(self.position, self.end));
        let mut parts = Vec::new();
        if old.metres >= LEAST_TRAVEL {
            parts.push(format!("moved {:.2} m", old.metres));
        }
        if old.turned.abs() >= LEAST_TURN {
            let side = if old.turned > 0.0 { "right" } else { "left" };
            parts.push(format!("turned {:.0}° {side}", old.turned.abs()));
        }
        if let Some(last) = parts.last_mut() {
            *last += &format!(" to {}", label::position(old.position));
        }
        let counted =
            |count, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        if old.corrections > 0 {
            parts.push(counted(old.corrections, "course correction"));
        }
        for (kind, count) in old.counted {
            parts.push(counted(count, &format!("{kind} hook")));
        }
        (!parts.is_empty())
            .then(|| format!("over {:.2} s: {}", old.end - old.start, parts.join(", ")))
    }
}
