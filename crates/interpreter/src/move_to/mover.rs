//! The state of a move-to, and the choices that depend on it alone (M7, M13, M19).

use motion_table::MotionCommand as Command;

use crate::{EPSILON, Goal, HoldKey, Location, MoveFlags, MoveParams, ObjectId, Size};

/// The least speed, in m/s, that counts as progress (M19).
const LEAST_PROGRESS: f64 = 0.25;

/// How a move-to or turn-to is going.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveStatus {
    /// What it aims at.
    pub goal: Goal,
    /// The command that it is holding; `NONE` while it waits.
    pub command: Command,
    /// The steps in a row without progress. Retail never gives up on this count; a host may (M20).
    pub stalled_steps: u32,
}

#[derive(Clone, Debug, Default)]
#[doc(alias = "MoveToManager")]
pub(crate) struct Mover {
    /// `None` when idle.
    pub(crate) goal: Option<Goal>,
    pub(crate) params: MoveParams,
    pub(crate) hold: HoldKey,
    /// At most a turn, a move and a turn; the current one first.
    pub(crate) legs: [Option<Leg>; 3],
    pub(crate) start: Location,
    pub(crate) target: Location,
    pub(crate) target_size: Size,
    pub(crate) watched: Option<ObjectId>,
    pub(crate) reported: bool,
    pub(crate) current: Command,
    /// The turn that steers a move.
    pub(crate) auxiliary: Command,
    pub(crate) moving_away: bool,
    pub(crate) recent: Mark,
    pub(crate) original: Mark,
    pub(crate) previous_heading: f32,
    pub(crate) stalled_steps: u32,
}

/// The specification's "node".
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leg {
    Turn(f32),
    Move,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {
    pub(crate) distance: f64,
    pub(crate) time: f64,
}

/// How to cover a distance (M13).
#[derive(Clone, Copy)]
pub(super) struct Gait {
    pub(super) command: Command,
    pub(super) hold: HoldKey,
    pub(super) moving_away: bool,
}

impl Gait {
    /// Towards or away, at a walk or a run; `None` if it is there already (M13).
    pub(super) fn choose(params: &MoveParams, distance: f64) -> Option<Self> {
        let has = |flag| params.flags.contains(flag);
        let (beyond, within) = (
            distance - f64::from(params.distance_to_object),
            distance - f64::from(params.min_distance),
        );
        let (command, moving_away) = match (has(MoveFlags::MOVE_TOWARDS), has(MoveFlags::MOVE_AWAY))
        {
            (false, true) if within < 0.0 => (Command::WALK_FORWARD, true),
            (false, true) => return None,
            _ if beyond > 0.0 => (Command::WALK_FORWARD, false),
            (true, true) if within < EPSILON => (Command::WALK_BACKWARDS, true),
            _ => return None,
        };
        let too_far_to_walk =
            !has(MoveFlags::CAN_WALK) || beyond > f64::from(params.walk_run_threshold);
        let runs = has(MoveFlags::CAN_CHARGE) || (has(MoveFlags::CAN_RUN) && too_far_to_walk);
        Some(Self {
            command,
            hold: if runs { HoldKey::Run } else { HoldKey::None },
            moving_away,
        })
    }
}

impl Mover {
    #[inline]
    pub(crate) fn is_active(&self) -> bool {
        self.goal.is_some()
    }

    pub(crate) fn status(&self) -> Option<MoveStatus> {
        Some(MoveStatus {
            goal: self.goal?,
            command: self.current,
            stalled_steps: self.stalled_steps,
        })
    }

    pub(super) fn push(&mut self, leg: Leg) {
        if let Some(free) = self.legs.iter_mut().find(|leg| leg.is_none()) {
            *free = Some(leg);
        }
    }

    pub(super) fn drop_leg(&mut self) {
        self.legs = [self.legs[1], self.legs[2], None];
    }

    pub(super) fn set_marks(&mut self, distance: f64, time: f64) {
        self.recent = Mark { distance, time };
        self.original = self.recent;
    }

    /// Whether it has gained on its goal both lately and since it began (M19).
    pub(super) fn is_progressing(&mut self, distance: f64, time: f64) -> bool {
        let direction = if self.moving_away { -1.0 } else { 1.0 };
        let gains_on = |mark: Mark| {
            direction * (mark.distance - distance) / (time - mark.time) >= LEAST_PROGRESS
        };
        if time - self.recent.time <= 1.0 {
            return true;
        }
        if !gains_on(self.recent) {
            return false;
        }
        self.recent = Mark { distance, time };
        gains_on(self.original)
    }

    /// Near enough, or far enough if it is moving away (M18, step 3).
    pub(super) fn has_arrived(&self, distance: f64) -> bool {
        if self.moving_away {
            distance >= f64::from(self.params.min_distance)
        } else {
            distance <= f64::from(self.params.distance_to_object)
        }
    }
}
