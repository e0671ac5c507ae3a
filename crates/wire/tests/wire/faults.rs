//! Bad bytes get an error that names the message and the byte.

use interpreter::{Action, Movement, ServerState};
use motion_table::{MotionCommand, Numbering};
use wire::{EncodeError, MAX_ACTIONS, Message, MovementBlock};

use crate::samples::{self, bytes};

#[test]
fn every_cut_is_an_error() {
    for text in samples::ALL {
        let whole = bytes(text);
        // A Jump cut to 44 bytes is the short form.
        for length in (0..whole.len()).filter(|&n| (text, n) != (samples::JUMP, 44)) {
            let error = Message::decode(&whole[..length], Numbering::default()).unwrap_err();
            assert!(error.to_string().ends_with(": cut short"), "{error}");
            assert!(error.offset() <= length);
        }
    }
}

#[test]
fn each_fault_names_its_message_byte_and_cause() {
    let cases = [
        (
            samples::STOP,
            16,
            3,
            "UpdateMotion, byte 16: movement type 3",
        ),
        (samples::STOP, 21, 0x0F, "UpdateMotion, byte 24: cut short"),
        (
            samples::CREATE_OBJECT,
            8,
            0x12,
            "CreateObject, byte 8: the model",
        ),
        (
            samples::CREATE_OBJECT,
            27,
            0xFF,
            "CreateObject, byte 28: cut short",
        ),
        (
            samples::CREATE_OBJECT,
            24,
            8,
            "CreateObject, byte 36: cut short",
        ),
        (
            samples::MOVE_TO_STATE,
            16,
            7,
            "MoveToState, byte 16: hold key 7",
        ),
    ];
    for (text, offset, value, start) in cases {
        let mut bytes = bytes(text);
        bytes[offset] = value;
        let error = Message::decode(&bytes, Numbering::default()).unwrap_err();
        assert!(error.to_string().starts_with(start), "{error}");
    }
}

#[test]
fn a_list_too_long_for_its_count_is_refused() {
    let encode = |count| {
        let wave = Action {
            command: MotionCommand::WAVE,
            speed: 1.0,
            stamp: 1,
            autonomous: false,
        };
        let state = ServerState {
            actions: vec![wave; count],
            ..ServerState::default()
        };
        MovementBlock::from(Movement::from(state)).encode()
    };
    assert_eq!(encode(MAX_ACTIONS).unwrap().len(), 8 + 8 * 31);
    assert_eq!(encode(32), Err(EncodeError::TooManyActions(32)));
}
