//! The body of a movement message (I37).

use bitflags::bitflags;
use motion_table::{MotionCommand, Vec3};

use super::{Action, Location, MotionState, ObjectId};

/// What a server tells an object to do.
#[derive(Clone, Debug, PartialEq)]
pub struct Movement {
    /// The header's stance, which is requested before `kind` is looked at.
    pub style: MotionCommand,
    /// The order itself.
    pub kind: MovementKind,
}

/// The five movement types that have a wire form.
#[derive(Clone, Debug, PartialEq)]
pub enum MovementKind {
    /// Type 0: a whole state.
    State(ServerState),
    /// Type 6: go to an object.
    MoveToObject {
        /// Where to go.
        target: ObjectId,
        /// Where to go if the target is unknown.
        fallback: Location,
        /// How to go.
        params: MoveParams,
        /// The mover's run rate, which outlasts the move.
        run_rate: f32,
    },
    /// Type 7: go to a point.
    MoveToPosition {
        /// Where to go.
        target: Location,
        /// How to go.
        params: MoveParams,
        /// The mover's run rate, which outlasts the move.
        run_rate: f32,
    },
    /// Type 8: face an object.
    TurnToObject {
        /// What to face.
        target: ObjectId,
        /// The heading to take if the target is unknown.
        fallback_heading: f32,
        /// How to turn.
        params: MoveParams,
    },
    /// Type 9: face `params.desired_heading`.
    TurnToHeading {
        /// How and where to turn.
        params: MoveParams,
    },
}

/// A state as the server sends it: whole, never a change to the last one (I39).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ServerState {
    /// The stance and the three axes.
    pub motion: MotionState,
    /// Actions, of which only those with a new stamp play (I40).
    pub actions: Vec<Action>,
    /// An object to stay at arm's length from (M25).
    pub sticky: Option<ObjectId>,
    /// Whether a standing long jump is being charged (I38).
    pub long_jump: bool,
}

/// The parameters of a move-to or turn-to (I7). Distances are metres and headings degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "MovementParameters")]
pub struct MoveParams {
    /// What the mover may do.
    pub flags: MoveFlags,
    /// How near counts as arrived.
    pub distance_to_object: f32,
    /// How far counts as having got away.
    pub min_distance: f32,
    /// How far from the start the mover gives up.
    pub fail_distance: f32,
    /// The speed of each motion that the move plays.
    pub speed: f32,
    /// The distance left beyond which the mover runs.
    pub walk_run_threshold: f32,
    /// The heading to end on.
    pub desired_heading: f32,
}

impl Default for MoveParams {
    fn default() -> Self {
        Self {
            flags: MoveFlags::default(),
            distance_to_object: 0.6,
            min_distance: 0.0,
            fail_distance: f32::MAX,
            speed: 1.0,
            walk_run_threshold: 15.0,
            desired_heading: 0.0,
        }
    }
}

bitflags! {
    /// The flag word of a request (I6). Unknown bits are kept.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct MoveFlags: u32 {
        /// The mover may walk.
        const CAN_WALK = 0x1;
        /// The mover may run.
        const CAN_RUN = 0x2;
        /// Carried, but never read.
        const CAN_SIDESTEP = 0x4;
        /// Carried, but never read.
        const CAN_WALK_BACKWARDS = 0x8;
        /// The mover runs at any distance.
        const CAN_CHARGE = 0x10;
        /// Carried, but never read.
        const FAIL_WALK = 0x20;
        /// End with a turn to the desired heading.
        const USE_FINAL_HEADING = 0x40;
        /// Stick to the target on arrival.
        const STICKY = 0x80;
        /// Keep at least the minimum distance.
        const MOVE_AWAY = 0x100;
        /// Close in on the target.
        const MOVE_TOWARDS = 0x200;
        /// Measure between bodies and not between origins.
        const USE_SPHERES = 0x400;
        /// The request's hold key becomes the current key.
        const SET_HOLD_KEY = 0x800;
        /// The object's own client made the request.
        const AUTONOMOUS = 0x1000;
        /// Record the request in the raw state.
        const MODIFY_RAW_STATE = 0x2000;
        /// Record the request in the interpreted state.
        const MODIFY_INTERPRETED_STATE = 0x4000;
        /// Cancel any move-to first.
        const CANCEL_MOVE_TO = 0x8000;
        /// Stop everything before a turn.
        const STOP_COMPLETELY = 0x1_0000;
        /// Refuse jumps until the motion's links have played.
        const DISABLE_JUMP_DURING_LINK = 0x2_0000;
        const _ = !0;
    }
}

impl Default for MoveFlags {
    fn default() -> Self {
        Self::from_bits_retain(0x1_EE0F)
    }
}

impl MoveParams {
    pub(crate) fn is_finite(&self) -> bool {
        let distances = [
            self.distance_to_object,
            self.min_distance,
            self.fail_distance,
        ];
        let others = [self.speed, self.walk_run_threshold, self.desired_heading];
        distances.into_iter().chain(others).all(f32::is_finite)
    }
}

impl Movement {
    /// Whether no number is NaN or infinite. A movement with one is never obeyed.
    #[inline]
    pub fn is_finite(&self) -> bool {
        let MovementKind::State(ServerState {
            motion, actions, ..
        }) = &self.kind
        else {
            return self.is_finite_order();
        };
        Vec3::new(
            motion.forward_speed,
            motion.sidestep_speed,
            motion.turn_speed,
        )
        .is_finite()
            && (actions.is_empty() || actions.iter().all(|action| action.speed.is_finite()))
    }

    fn is_finite_order(&self) -> bool {
        match &self.kind {
            MovementKind::State(_) => true,
            MovementKind::MoveToObject {
                fallback: target,
                params,
                run_rate,
                ..
            }
            | MovementKind::MoveToPosition {
                target,
                params,
                run_rate,
            } => target.origin.is_finite() && params.is_finite() && run_rate.is_finite(),
            MovementKind::TurnToObject {
                fallback_heading,
                params,
                ..
            } => fallback_heading.is_finite() && params.is_finite(),
            MovementKind::TurnToHeading { params } => params.is_finite(),
        }
    }
}

impl From<MotionState> for Movement {
    /// A type 0 movement with no actions, whose header has the state's own stance.
    fn from(motion: MotionState) -> Self {
        ServerState {
            motion,
            ..ServerState::default()
        }
        .into()
    }
}

impl From<ServerState> for Movement {
    /// A type 0 movement whose header has the state's own stance.
    fn from(state: ServerState) -> Self {
        Self {
            style: state.motion.style,
            kind: MovementKind::State(state),
        }
    }
}
