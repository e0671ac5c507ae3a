//! The keys as held, with which MoveToState starts (wire.md 6.1).

use interpreter::{Action, HoldKey, RawState};
use motion_table::MotionCommand;

use crate::error::Fault;
use crate::reader::Reader;
use crate::writer::{Writer, flags_where};
use crate::{DecodeError, EncodeError};

const ACTION_COUNT_SHIFT: u32 = 11;

enum Field<'a> {
    Key(&'a mut HoldKey),
    Command(&'a mut MotionCommand),
    Speed(&'a mut f32),
}

/// The fields in wire order. Field n is present when bit n of the flags is set.
fn fields(state: &mut RawState) -> [Field<'_>; 11] {
    let motion = &mut state.motion;
    [
        Field::Key(&mut state.hold_key),
        Field::Command(&mut motion.style),
        Field::Command(&mut motion.forward),
        Field::Key(&mut state.forward_hold),
        Field::Speed(&mut motion.forward_speed),
        Field::Command(&mut motion.sidestep),
        Field::Key(&mut state.sidestep_hold),
        Field::Speed(&mut motion.sidestep_speed),
        Field::Command(&mut motion.turn),
        Field::Key(&mut state.turn_hold),
        Field::Speed(&mut motion.turn_speed),
    ]
}

/// Each field as the word that it is on the wire.
fn words(mut state: RawState) -> [u32; 11] {
    fields(&mut state).map(|field| match field {
        Field::Key(key) => *key as u32,
        Field::Command(command) => command.0,
        Field::Speed(speed) => speed.to_bits(),
    })
}

/// Retail writes a field exactly when it differs from its default.
fn retail_flags(state: &RawState, actions: &[Action]) -> u32 {
    let (words, absent) = (words(*state), words(RawState::default()));
    flags_where::<11>(std::array::from_fn(|n| (1 << n, words[n] != absent[n])))
        | (actions.len() as u32) << ACTION_COUNT_SHIFT
}

pub(crate) fn read(
    r: &mut Reader,
    surplus_flags: &mut u32,
) -> Result<(RawState, Vec<Action>), DecodeError> {
    let flags = r.u32()?;
    let mut state = RawState::default();
    for (n, field) in fields(&mut state).into_iter().enumerate() {
        match field {
            _ if flags & 1 << n == 0 => {}
            Field::Key(key) => *key = read_hold_key(r)?,
            Field::Command(command) => *command = MotionCommand(r.u32()?),
            Field::Speed(speed) => *speed = r.f32()?,
        }
    }
    let actions = r.actions(flags >> ACTION_COUNT_SHIFT)?;
    *surplus_flags = flags & !retail_flags(&state, &actions);
    Ok((state, actions))
}

fn read_hold_key(r: &mut Reader) -> Result<HoldKey, DecodeError> {
    match r.u32()? {
        0 => Ok(HoldKey::Current),
        1 => Ok(HoldKey::None),
        2 => Ok(HoldKey::Run),
        other => Err(r.reject(4, Fault::HoldKey(other))),
    }
}

pub(crate) fn write(
    w: &mut Writer,
    state: &RawState,
    actions: &[Action],
    surplus_flags: u32,
) -> Result<(), EncodeError> {
    let flags = retail_flags(state, actions) | surplus_flags;
    w.u32(flags);
    for (n, word) in words(*state).into_iter().enumerate() {
        w.field(flags & 1 << n != 0, word, Writer::u32);
    }
    w.actions(actions)
}
