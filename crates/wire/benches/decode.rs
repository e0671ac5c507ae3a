//! The time to decode one message of each common kind.

use divan::{Bencher, black_box};
use interpreter::{
    Action, Description, MotionState, MotionUpdate, ObjectId, PositionUpdate, ServerState, Update,
};
use motion_table::{MotionCommand, Numbering};
use wire::{ServerMessage, decode_update};

fn main() {
    divan::main();
}

fn decode(bencher: Bencher, update: Update) {
    let bytes = ServerMessage::new(ObjectId(1), update).encode().unwrap();
    bencher.bench(|| decode_update(black_box(&bytes), Numbering::default()));
}

fn running(actions: usize) -> MotionUpdate {
    let wave = Action {
        command: MotionCommand::WAVE,
        speed: 1.0,
        stamp: 1,
        autonomous: false,
    };
    let state = ServerState {
        motion: MotionState {
            forward: MotionCommand::RUN_FORWARD,
            forward_speed: 2.5,
            turn: MotionCommand::TURN_RIGHT,
            ..MotionState::default()
        },
        actions: vec![wave; actions],
        ..ServerState::default()
    };
    MotionUpdate {
        instance: 1,
        sequence: 2,
        control: 3,
        autonomous: true,
        movement: state.into(),
    }
}

#[divan::bench(args = [0, 1, 6])]
fn update_motion(bencher: Bencher, actions: usize) {
    decode(bencher, Update::Motion(running(actions)));
}

#[divan::bench]
fn update_position(bencher: Bencher) {
    decode(bencher, Update::Position(PositionUpdate::default()));
}

#[divan::bench]
fn create_object(bencher: Bencher) {
    let description = Description {
        movement: Some(running(0).movement),
        position: Some(Default::default()),
        ..Description::default()
    };
    decode(bencher, Update::Create(description.into()));
}
