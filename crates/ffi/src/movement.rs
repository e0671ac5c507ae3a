//! What a server tells an object to do. These structs follow the game's messages, and never grow.

use acmotion::{
    Action, MotionCommand, MotionState, MoveFlags, MoveParams, Movement, MovementKind, ObjectId,
    ServerState, wire,
};
use num_enum::TryFromPrimitive;

use crate::boundary::{array, borrow, slot, variant};
use crate::status::{Outcome, guard};
use crate::values::optional;
use crate::world::changing;
use crate::{AcmLocation, AcmStatus, AcmWorld};

/// A stance and three axes of movement. Commands are `ACM_MOTION_` values, and speeds are signed
/// multipliers: backwards and left are negative.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct AcmMotionState {
    /// The stance.
    pub style: u32,
    /// The forward command, or a posture; Ready when idle.
    pub forward: u32,
    /// The speed of `forward`.
    pub forward_speed: f32,
    /// The sidestep command, or 0.
    pub sidestep: u32,
    /// The speed of `sidestep`.
    pub sidestep_speed: f32,
    /// The turn command, or 0.
    pub turn: u32,
    /// The speed of `turn`.
    pub turn_speed: f32,
}

/// A one-shot motion in a state's list.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AcmAction {
    /// What to play.
    pub command: u32,
    /// How fast.
    pub speed: f32,
    /// A 15-bit counter that tells a resent action from a new one.
    pub stamp: u16,
    /// Whether the object's own client started it.
    pub autonomous: u16,
}

/// The parameters of a request.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AcmMoveParams {
    /// `ACM_MOVE_` bits.
    pub flags: u32,
    /// How near counts as arrived.
    pub distance_to_object: f32,
    /// How far counts as having got away.
    pub min_distance: f32,
    /// How far from the start the mover gives up.
    pub fail_distance: f32,
    /// The speed of each motion that is played.
    pub speed: f32,
    /// The distance left beyond which the mover runs.
    pub walk_run_threshold: f32,
    /// The heading to end on, in degrees clockwise from north.
    pub desired_heading: f32,
}

/// The type of a movement, numbered as in the messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, TryFromPrimitive)]
#[repr(u32)]
pub enum AcmMovementKind {
    /// A whole state, with its actions.
    State = 0,
    /// Go to `target`, or to `location` if that is unknown.
    MoveToObject = 6,
    /// Go to `location`.
    MoveToPosition = 7,
    /// Face `target`, or `heading` if that is unknown.
    TurnToObject = 8,
    /// Face the parameters' desired heading.
    TurnToHeading = 9,
}

/// The body of a movement message. The default is standing still, out of combat.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct AcmMovement {
    /// The `AcmMovementKind`.
    pub kind: u32,
    /// The header's stance, which is requested first; 0 for that of `state`.
    pub style: u32,
    /// A state's stance and axes.
    pub state: AcmMotionState,
    /// Whether a state is charging a standing long jump.
    pub long_jump: u32,
    /// A state's actions, of which only those with a new stamp play.
    pub actions: *const AcmAction,
    /// The number of actions: at most 31, as in a message.
    pub action_count: u32,
    /// The object to go to or to face; for a state, the one to stick to, or 0.
    pub target: u32,
    /// Where to go.
    pub location: AcmLocation,
    /// The heading to take if the target is unknown.
    pub heading: f32,
    /// The mover's run rate, which outlasts the move.
    pub run_rate: f32,
    /// How to go or to turn.
    pub params: AcmMoveParams,
}

impl Default for AcmMovement {
    fn default() -> Self {
        Self {
            kind: AcmMovementKind::State as u32,
            style: 0,
            state: MotionState::default().into(),
            long_jump: 0,
            actions: std::ptr::null(),
            action_count: 0,
            target: 0,
            location: AcmLocation::default(),
            heading: 0.0,
            run_rate: 1.0,
            params: MoveParams::default().into(),
        }
    }
}

impl AcmMovement {
    /// `actions` must keep the contract on pointers.
    #[inline]
    pub(crate) unsafe fn read(&self) -> Outcome<Movement> {
        let (target, location) = (ObjectId(self.target), self.location.into());
        let (params, run_rate) = (self.params.into(), self.run_rate);
        let kind = match variant(self.kind)? {
            AcmMovementKind::State => MovementKind::State(ServerState {
                motion: self.state.into(),
                // SAFETY: the caller's.
                actions: unsafe { self.read_actions() }?,
                sticky: optional(self.target, ObjectId),
                long_jump: self.long_jump != 0,
            }),
            AcmMovementKind::MoveToObject => MovementKind::MoveToObject {
                target,
                fallback: location,
                params,
                run_rate,
            },
            AcmMovementKind::MoveToPosition => MovementKind::MoveToPosition {
                target: location,
                params,
                run_rate,
            },
            AcmMovementKind::TurnToObject => MovementKind::TurnToObject {
                target,
                fallback_heading: self.heading,
                params,
            },
            AcmMovementKind::TurnToHeading => MovementKind::TurnToHeading { params },
        };
        let style = optional(self.style, MotionCommand).unwrap_or(MotionCommand(self.state.style));
        Ok(Movement { style, kind })
    }

    #[inline]
    unsafe fn read_actions(&self) -> Outcome<Vec<Action>> {
        let (count, most) = (self.action_count as usize, wire::MAX_ACTIONS);
        if count > most {
            let why = format!("a state has at most {most} actions, not {count}");
            return Err(AcmStatus::BadArgument.because(why));
        }
        // SAFETY: the caller's.
        let actions = unsafe { array(self.actions, count, "actions") }?.iter();
        let actions = actions.map(|action| Action {
            command: MotionCommand(action.command),
            speed: action.speed,
            stamp: action.stamp,
            autonomous: action.autonomous != 0,
        });
        Ok(actions.collect())
    }
}

/// Writes the default movement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_movement_init(out: *mut AcmMovement) -> AcmStatus {
    guard(|| {
        // SAFETY: the caller keeps the contract on pointers.
        unsafe { slot(out, "out") }?.write(AcmMovement::default());
        Ok(())
    })
}

/// Has an object obey a movement, with no check of sequence numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_obey(
    world: *mut AcmWorld,
    id: u32,
    movement: *const AcmMovement,
) -> AcmStatus {
    // SAFETY: the caller keeps the contract on pointers.
    unsafe {
        changing(world, |it| {
            let movement = borrow(movement, "movement")?.read()?;
            Ok(it.world.obey(ObjectId(id), &movement, &mut it.events)?)
        })
    }
}

impl From<MotionState> for AcmMotionState {
    fn from(state: MotionState) -> Self {
        Self {
            style: state.style.0,
            forward: state.forward.0,
            forward_speed: state.forward_speed,
            sidestep: state.sidestep.0,
            sidestep_speed: state.sidestep_speed,
            turn: state.turn.0,
            turn_speed: state.turn_speed,
        }
    }
}

impl From<AcmMotionState> for MotionState {
    #[inline]
    fn from(state: AcmMotionState) -> Self {
        Self {
            style: MotionCommand(state.style),
            forward: MotionCommand(state.forward),
            forward_speed: state.forward_speed,
            sidestep: MotionCommand(state.sidestep),
            sidestep_speed: state.sidestep_speed,
            turn: MotionCommand(state.turn),
            turn_speed: state.turn_speed,
        }
    }
}

impl From<MoveParams> for AcmMoveParams {
    fn from(params: MoveParams) -> Self {
        Self {
            flags: params.flags.bits(),
            distance_to_object: params.distance_to_object,
            min_distance: params.min_distance,
            fail_distance: params.fail_distance,
            speed: params.speed,
            walk_run_threshold: params.walk_run_threshold,
            desired_heading: params.desired_heading,
        }
    }
}

impl From<AcmMoveParams> for MoveParams {
    #[inline]
    fn from(params: AcmMoveParams) -> Self {
        Self {
            flags: MoveFlags::from_bits_retain(params.flags),
            distance_to_object: params.distance_to_object,
            min_distance: params.min_distance,
            fail_distance: params.fail_distance,
            speed: params.speed,
            walk_run_threshold: params.walk_run_threshold,
            desired_heading: params.desired_heading,
        }
    }
}
