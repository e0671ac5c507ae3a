//! Seeded properties: reading after writing is the identity, and no bytes cause a panic.

use interpreter::*;
use motion_table::{MotionCommand, Numbering};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use wire::{ClientMessage, Message, MovementBlock, Report};

use crate::samples;

fn command() -> impl Strategy<Value = MotionCommand> {
    (0..500_u16).prop_map(|index| Numbering::default().command(index))
}

fn speed() -> impl Strategy<Value = f32> {
    prop_oneof![Just(1.0), -4.0..4.0_f32]
}

prop_compose! {
    fn motion()(commands in vec(proptest::option::of(command()), 4), speeds in vec(speed(), 3))
        -> MotionState
    {
        let absent = MotionState::default();
        MotionState {
            style: commands[0].unwrap_or(absent.style),
            forward: commands[1].unwrap_or(absent.forward),
            sidestep: commands[2].unwrap_or(absent.sidestep),
            turn: commands[3].unwrap_or(absent.turn),
            forward_speed: speeds[0],
            sidestep_speed: speeds[1],
            turn_speed: speeds[2],
        }
    }
}

prop_compose! {
    fn action()(command in command(), speed in speed(), stamp in 0..0x8000_u16, autonomous: bool)
        -> Action
    {
        Action { command, speed, stamp, autonomous }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(500)
    })]

    #[test]
    fn a_server_state_survives(
        motion in motion(),
        actions in vec(action(), 0..32),
        sticky in proptest::option::of(1..u32::MAX),
        long_jump: bool,
    ) {
        let state = ServerState { motion, actions, sticky: sticky.map(ObjectId), long_jump };
        let block = MovementBlock::from(Movement::from(state));
        let bytes = block.encode().unwrap();
        prop_assert_eq!(bytes.len() % 4, 0);
        prop_assert_eq!(MovementBlock::decode(&bytes, Numbering::default()), Ok(block));
    }

    #[test]
    fn held_keys_survive(
        motion in motion(),
        actions in vec(action(), 0..32),
        keys in vec(select(&[HoldKey::Current, HoldKey::None, HoldKey::Run]), 4),
        contact: bool,
        long_jump: bool,
    ) {
        let state = RawState {
            motion,
            hold_key: keys[0],
            forward_hold: keys[1],
            sidestep_hold: keys[2],
            turn_hold: keys[3],
        };
        let keys = MoveToState { state, actions, contact, long_jump, ..MoveToState::default() };
        let message = Message::Client(ClientMessage::new(1, Report::MoveToState(keys)));
        let decoded = Message::decode(&message.encode().unwrap(), Numbering::default());
        prop_assert_eq!(decoded, Ok(Some(message)));
    }

    #[test]
    fn a_damaged_message_is_refused_or_encodes_stably(
        text in select(&samples::ALL),
        damage in vec(any::<(Index, u8)>(), 1..6),
        tail in vec(any::<u8>(), 0..200),
    ) {
        let mut bytes = samples::bytes(text);
        for (place, value) in damage {
            *place.get_mut(&mut bytes[4..]) = value;
        }
        bytes.extend(tail);
        match Message::decode(&bytes, Numbering::default()) {
            Err(error) => prop_assert!(error.offset() <= bytes.len()),
            Ok(None) => prop_assert_eq!(bytes[0], 0xB1),
            Ok(Some(message)) => {
                let once = message.encode().unwrap();
                let again = Message::decode(&once, Numbering::default()).unwrap().unwrap();
                prop_assert_eq!(again.encode().unwrap(), once);
            }
        }
    }
}
