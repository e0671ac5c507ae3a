//! The movement block (wire.md 2.1 to 2.3).

use interpreter::{
    MotionState, MoveFlags, MoveParams, Movement, MovementKind, ObjectId, ServerState,
};
use motion_table::Numbering;

use crate::error::Fault;
use crate::reader::{Reader, Result};
use crate::writer::{Writer, flags_where};
use crate::{DecodeError, EncodeError};

const STICKY: u32 = 0x01;
const LONG_JUMP: u32 = 0x02;

const STYLE: u32 = 0x01;
const FORWARD: u32 = 0x02;
const FORWARD_SPEED: u32 = 0x04;
const SIDESTEP: u32 = 0x08;
const SIDESTEP_SPEED: u32 = 0x10;
const TURN: u32 = 0x20;
const TURN_SPEED: u32 = 0x40;
const ACTION_COUNT_SHIFT: u32 = 7;

/// A movement on its own, as it lies inside UpdateMotion and the create messages.
///
/// ```
/// use interpreter::{MotionState, Movement};
/// use wire::MovementBlock;
///
/// let standing = MovementBlock::from(Movement::from(MotionState::default()));
/// assert_eq!(standing.encode()?, [0, 0, 0x3D, 0, 0, 0, 0, 0]);
/// # Ok::<(), wire::EncodeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MovementBlock {
    /// What the block says.
    pub movement: Movement,
    surplus: Surplus,
}

impl MovementBlock {
    /// Reads a block that starts at the first byte.
    pub fn decode(bytes: &[u8], numbering: Numbering) -> std::result::Result<Self, DecodeError> {
        let mut surplus = Surplus::default();
        let reader = &mut Reader::new(bytes, "movement block", numbering);
        let movement = read(reader, &mut surplus)?;
        Ok(Self { movement, surplus })
    }

    /// The block's bytes.
    pub fn encode(&self) -> std::result::Result<Vec<u8>, EncodeError> {
        let mut writer = Writer::default();
        write(&mut writer, &self.movement, self.surplus)?;
        Ok(writer.0)
    }
}

impl From<Movement> for MovementBlock {
    fn from(movement: Movement) -> Self {
        Self {
            movement,
            surplus: Surplus::default(),
        }
    }
}

/// The bits that a sender set and retail would not: ACE writes some fields that hold their default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Surplus {
    options: u32,
    flags: u32,
}

#[inline]
pub(crate) fn read(r: &mut Reader, surplus: &mut Surplus) -> Result<Movement> {
    let (kind, options, style) = (r.u8()?, u32::from(r.u8()?), r.command16()?);
    surplus.options = options;
    let kind = match kind {
        0 => {
            let flags = r.u32()?;
            let state = read_state(r, options, flags)?;
            surplus.options &= !retail_options(&state);
            surplus.flags = flags & !retail_flags(&state);
            MovementKind::State(state)
        }
        6 => MovementKind::MoveToObject {
            target: r.object()?,
            fallback: r.location()?,
            params: read_move_params(r)?,
            run_rate: r.f32()?,
        },
        7 => MovementKind::MoveToPosition {
            target: r.location()?,
            params: read_move_params(r)?,
            run_rate: r.f32()?,
        },
        8 => MovementKind::TurnToObject {
            target: r.object()?,
            fallback_heading: r.f32()?,
            params: read_turn_params(r)?,
        },
        9 => MovementKind::TurnToHeading {
            params: read_turn_params(r)?,
        },
        other => return Err(r.reject(4, Fault::MovementType(other))),
    };
    Ok(Movement { style, kind })
}

#[inline]
fn read_state(r: &mut Reader, options: u32, flags: u32) -> Result<ServerState> {
    let has = |bit| flags & bit != 0;
    let absent = MotionState::default();
    // Every command comes before any speed, which is not the order of the bits.
    let motion = MotionState {
        style: r.field(has(STYLE), absent.style, Reader::command16)?,
        forward: r.field(has(FORWARD), absent.forward, Reader::command16)?,
        sidestep: r.field(has(SIDESTEP), absent.sidestep, Reader::command16)?,
        turn: r.field(has(TURN), absent.turn, Reader::command16)?,
        forward_speed: r.field(has(FORWARD_SPEED), 1.0, Reader::f32)?,
        sidestep_speed: r.field(has(SIDESTEP_SPEED), 1.0, Reader::f32)?,
        turn_speed: r.field(has(TURN_SPEED), 1.0, Reader::f32)?,
    };
    let actions = r.actions(flags >> ACTION_COUNT_SHIFT)?;
    r.align()?;
    let sticky = r.field(options & STICKY != 0, 0, Reader::u32)?;
    Ok(ServerState {
        motion,
        actions,
        sticky: (sticky != 0).then_some(ObjectId(sticky)),
        long_jump: options & LONG_JUMP != 0,
    })
}

fn read_move_params(r: &mut Reader) -> Result<MoveParams> {
    Ok(MoveParams {
        flags: MoveFlags::from_bits_retain(r.u32()?),
        distance_to_object: r.f32()?,
        min_distance: r.f32()?,
        fail_distance: r.f32()?,
        speed: r.f32()?,
        walk_run_threshold: r.f32()?,
        desired_heading: r.f32()?,
    })
}

fn read_turn_params(r: &mut Reader) -> Result<MoveParams> {
    Ok(MoveParams {
        flags: MoveFlags::from_bits_retain(r.u32()?),
        speed: r.f32()?,
        desired_heading: r.f32()?,
        ..MoveParams::default()
    })
}

#[inline]
fn retail_options(state: &ServerState) -> u32 {
    flags_where([
        (STICKY, state.sticky.is_some()),
        (LONG_JUMP, state.long_jump),
    ])
}

/// Retail writes a field exactly when it differs from its default.
#[inline]
fn retail_flags(state: &ServerState) -> u32 {
    let (motion, absent) = (state.motion, MotionState::default());
    flags_where([
        (STYLE, motion.style != absent.style),
        (FORWARD, motion.forward != absent.forward),
        (SIDESTEP, motion.sidestep != absent.sidestep),
        (TURN, motion.turn != absent.turn),
        (FORWARD_SPEED, motion.forward_speed != 1.0),
        (SIDESTEP_SPEED, motion.sidestep_speed != 1.0),
        (TURN_SPEED, motion.turn_speed != 1.0),
    ]) | (state.actions.len() as u32) << ACTION_COUNT_SHIFT
}

pub(crate) fn write(
    w: &mut Writer,
    movement: &Movement,
    surplus: Surplus,
) -> std::result::Result<(), EncodeError> {
    let mut header = |kind: u8, options: u32| {
        w.u8(kind);
        w.u8((options | surplus.options) as u8);
        w.command16(movement.style);
    };
    match movement.kind {
        MovementKind::State(ref state) => {
            header(0, retail_options(state));
            write_state(w, state, surplus)?;
        }
        MovementKind::MoveToObject {
            target,
            fallback,
            params,
            run_rate,
        } => {
            header(6, 0);
            w.u32(target.0);
            w.location(fallback);
            write_move_params(w, params, run_rate);
        }
        MovementKind::MoveToPosition {
            target,
            params,
            run_rate,
        } => {
            header(7, 0);
            w.location(target);
            write_move_params(w, params, run_rate);
        }
        MovementKind::TurnToObject {
            target,
            fallback_heading,
            params,
        } => {
            header(8, 0);
            w.u32(target.0);
            w.f32(fallback_heading);
            write_turn_params(w, params);
        }
        MovementKind::TurnToHeading { params } => {
            header(9, 0);
            write_turn_params(w, params);
        }
    }
    Ok(())
}

fn write_state(
    w: &mut Writer,
    state: &ServerState,
    surplus: Surplus,
) -> std::result::Result<(), EncodeError> {
    let (motion, flags) = (state.motion, retail_flags(state) | surplus.flags);
    let has = |bit| flags & bit != 0;
    w.u32(flags);
    w.field(has(STYLE), motion.style, Writer::command16);
    w.field(has(FORWARD), motion.forward, Writer::command16);
    w.field(has(SIDESTEP), motion.sidestep, Writer::command16);
    w.field(has(TURN), motion.turn, Writer::command16);
    w.field(has(FORWARD_SPEED), motion.forward_speed, Writer::f32);
    w.field(has(SIDESTEP_SPEED), motion.sidestep_speed, Writer::f32);
    w.field(has(TURN_SPEED), motion.turn_speed, Writer::f32);
    w.actions(&state.actions)?;
    w.align();
    if (retail_options(state) | surplus.options) & STICKY != 0 {
        w.u32(state.sticky.unwrap_or_default().0);
    }
    Ok(())
}

fn write_move_params(w: &mut Writer, params: MoveParams, run_rate: f32) {
    w.u32(params.flags.bits());
    w.f32s([
        params.distance_to_object,
        params.min_distance,
        params.fail_distance,
        params.speed,
        params.walk_run_threshold,
        params.desired_heading,
        run_rate,
    ]);
}

fn write_turn_params(w: &mut Writer, params: MoveParams) {
    w.u32(params.flags.bits());
    w.f32s([params.speed, params.desired_heading]);
}
