//! Each worked example decodes to what its commentary says, and those values encode to its bytes.

use interpreter::*;
use motion_table::{MeshId, MotionCommand, Quat, SetupId, TableId, Vec3};
use wire::{ClientMessage, Jump, Message, PartSwap, Report, ServerMessage};

use crate::{message, samples, server};

const PLAYER: ObjectId = ObjectId(0x5000_0001);
const IMP: ObjectId = ObjectId(0x8000_0002);
const PLACE: Position = Position {
    cell: 0xA9B4_0001,
    origin: Vec3::new(12.0, 5.0, 60.0),
    rotation: Quat::IDENTITY,
};
const SEEN: ClientSequences = ClientSequences {
    instance: 1,
    control: 2,
    teleport: 0,
    force: 0,
};

#[track_caller]
fn assert_motion(text: &str, object: ObjectId, numbers: [u16; 3], movement: Movement) {
    let [instance, sequence, control] = numbers;
    let motion = MotionUpdate {
        instance,
        sequence,
        control,
        autonomous: object == PLAYER,
        movement,
    };
    assert_eq!(
        server(text),
        ServerMessage::new(object, Update::Motion(motion))
    );
}

#[test]
fn an_interpreted_state_has_its_commands_before_its_speeds() {
    let state = ServerState {
        motion: MotionState {
            style: MotionCommand::HAND_COMBAT,
            forward: MotionCommand::RUN_FORWARD,
            forward_speed: 1.5,
            turn: MotionCommand::TURN_RIGHT,
            ..MotionState::default()
        },
        actions: vec![Action {
            command: MotionCommand::WAVE,
            speed: 1.0,
            stamp: 5,
            autonomous: true,
        }],
        sticky: Some(IMP),
        long_jump: false,
    };
    assert_motion(samples::INTERPRETED_STATE, PLAYER, [1, 7, 2], state.into());
}

#[test]
fn the_shortest_state_is_every_default() {
    assert_motion(
        samples::STOP,
        PLAYER,
        [1, 8, 2],
        MotionState::default().into(),
    );
}

#[test]
fn move_to_and_turn_to_carry_their_parameters() {
    let order = |kind| Movement {
        style: MotionCommand::NON_COMBAT,
        kind,
    };
    let approach = MovementKind::MoveToObject {
        target: PLAYER,
        fallback: PLACE.location(),
        params: MoveParams::default(),
        run_rate: 1.25,
    };
    assert_motion(samples::MOVE_TO_OBJECT, IMP, [0, 3, 3], order(approach));
    let params = MoveParams {
        desired_heading: 90.0,
        ..MoveParams::default()
    };
    let turn = MovementKind::TurnToHeading { params };
    assert_motion(samples::TURN_TO_HEADING, IMP, [0, 4, 4], order(turn));
}

#[test]
fn a_create_message_gives_a_description_a_name_and_part_swaps() {
    let sitting = MotionState {
        forward: MotionCommand::SITTING,
        ..MotionState::default()
    };
    let mesh = MeshId(0x0100_1234);
    let description = Description {
        appearance: Appearance {
            sequence: 0,
            part_swaps: vec![PartSwap { part: 2, mesh }],
        },
        table: Some(TableId(0x0900_0001)),
        setup: Some(SetupId(0x0200_0001)),
        creature: true,
        state: PhysicsState::from_bits_retain(0x408),
        movement: Some(sitting.into()),
        position: Some(PLACE),
        scale: 1.25,
        sequences: Sequences {
            movement: 2,
            control: 2,
            ..Sequences::default()
        },
        ..Description::default()
    };
    let created = server(samples::CREATE_OBJECT);
    assert_eq!(created.update, Update::Create(description.into()));
    assert_eq!(created.object_name().unwrap(), "Imp");
    assert_eq!(created.part_swaps(), [PartSwap { part: 2, mesh }]);
}

#[test]
fn a_position_omits_the_rotation_components_that_are_zero() {
    let update = PositionUpdate {
        sequence: 9,
        position: Position {
            rotation: Quat::new(0.8, 0.0, 0.0, 0.6),
            ..PLACE
        },
        contact: true,
        ..PositionUpdate::default()
    };
    let expected = ServerMessage::new(IMP, Update::Position(update));
    assert_eq!(server(samples::UPDATE_POSITION), expected);
}

#[test]
fn a_vector_update_has_velocity_and_spin() {
    let update = Update::Vector {
        instance: 1,
        sequence: 3,
        velocity: Vec3::new(0.0, 4.0, 5.0),
        spin: Vec3::ZERO,
    };
    assert_eq!(
        server(samples::VECTOR_UPDATE),
        ServerMessage::new(PLAYER, update)
    );
}

#[test]
fn move_to_state_holds_only_the_fields_that_differ_from_their_default() {
    let keys = MoveToState {
        state: RawState {
            motion: MotionState {
                forward: MotionCommand::WALK_FORWARD,
                turn: MotionCommand::TURN_LEFT,
                ..MotionState::default()
            },
            hold_key: HoldKey::Run,
            ..RawState::default()
        },
        position: PLACE,
        sequences: SEEN,
        contact: true,
        ..MoveToState::default()
    };
    let expected = ClientMessage::new(10, Report::MoveToState(keys));
    assert_eq!(message(samples::MOVE_TO_STATE), Message::Client(expected));
}

#[test]
fn a_jump_has_its_position() {
    let jump = Jump {
        extent: 0.5,
        velocity: Vec3::new(0.0, 4.0, 5.0),
        position: Some(PLACE),
        sequences: SEEN,
    };
    let expected = ClientMessage::new(11, Report::Jump(jump));
    assert_eq!(message(samples::JUMP), Message::Client(expected));
}
