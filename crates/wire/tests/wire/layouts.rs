//! The layouts and special cases that have no worked example. The bytes are derived from wire.md.

use interpreter::{MovementKind, ObjectId, PhysicsState, Sequences, Update};
use motion_table::{MeshId, MotionCommand, Numbering, SetupId, TableId, Vec3};
use wire::{Message, MovementBlock, Report, decode_update};

use crate::samples::{self, bytes};
use crate::{message, server, update};

/// Every optional field but the placement, wide and narrow ids, and text after the name.
const FULL_CREATE: &str = "
    DB F7 00 00  02 00 00 80
    11 01 01 01  7E 00  01 80 00 00 05 06  03 01 00 02 80 00 00  04 02 80 34 12
    FF FF 05 00  00 04 00 00  00 00 00 00
    01 00 B4 A9 00 00 40 41 00 00 A0 40 00 00 70 42
    00 00 80 3F 00 00 00 00 00 00 00 00 00 00 00 00
    02 00 00 09  01 00 00 20  01 00 00 34  03 00 00 02
    01 00 00 50 01 00 00 00   01 00 00 00 09 00 00 80 02 00 00 00
    00 00 00 40  00 00 00 3F  00 00 80 3E  00 00 00 3E
    00 00 80 3F 00 00 00 00 00 00 00 00  00 00 00 00 00 00 00 40 00 00 00 00
    00 00 00 00 00 00 00 00 00 00 40 40  5A 00 00 00  00 00 80 3F
    01 00 02 00 03 00 04 00 05 00 06 00 07 00 08 00 09 00  00 00
    01 00 00 00  04 00 80 70 E9 65 00 00
    01 C0 07 00  01 10  80 00 00 00  00 00 00 00  00 00
    06 00 53 65 63 72 65 74";

#[test]
fn a_create_message_is_walked_past_every_optional_field() {
    let created = server(FULL_CREATE);
    assert_eq!(created.object_name().unwrap(), "€pée");
    assert_eq!(created.part_swaps()[0].mesh, MeshId(0x0102_1234));
    let Update::Recreate(d) = created.update else {
        panic!()
    };
    assert_eq!((d.movement, d.creature, d.scale), (None, false, 2.0));
    assert_eq!(d.table, Some(TableId(0x0900_0002)));
    assert_eq!(d.setup, Some(SetupId(0x0200_0003)));
    assert_eq!(d.parent, Some(ObjectId(0x5000_0001)));
    let child = (ObjectId(0x8000_0009), 2);
    assert!(d.children.iter().map(|c| (c.id, c.location)).eq([child]));
    assert_eq!((d.location, d.appearance.sequence), (1, 8));
    assert_eq!(
        (d.friction, d.elasticity, d.translucency),
        (Some(0.5), Some(0.25), 0.125)
    );
    assert_eq!(d.sound_table, Some(0x2000_0001));
    assert_eq!(d.script_table.unwrap().0, 0x3400_0001);
    assert_eq!((d.default_script, d.default_script_intensity), (0x5A, 1.0));
    assert_eq!((d.velocity.x, d.spin.z), (1.0, 3.0));
    let sequences = Sequences {
        position: 1,
        movement: 2,
        state: 3,
        vector: 4,
        teleport: 5,
        control: 6,
        force: 7,
        instance: 9,
    };
    assert_eq!(d.sequences, sequences);
}

#[test]
fn removing_text_leaves_the_motion() {
    let mut created = server(FULL_CREATE);
    created.remove_text();
    let bytes = created.encode().unwrap();
    assert!(!bytes.windows(3).any(|w| w == b"Sec" || w == b"p\xE9e"));
    let blank = server(&hex::encode(bytes));
    assert_eq!(blank.object_name().unwrap(), "");
    assert_eq!(blank.update, update(FULL_CREATE));
}

#[test]
fn a_placement_is_read_only_without_the_movement_flag() {
    let placement = |flags| {
        let word = if flags == "03" { "00" } else { "65" };
        let head = format!("45F70000 02000080 11000000 0000{flags}00 00000000 {word}000000");
        match update(&(head + &"00".repeat(40))) {
            Update::Create(description) => description.placement,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!((placement("02"), placement("03")), (0x65, 0));
}

#[test]
fn position_and_movement_shares_its_instance_and_pads_three_bytes() {
    let text = "19 F6 00 00  02 00 00 80  7B 00 00 00
        01 00 B4 A9 00 00 40 41 00 00 A0 40 00 00 70 42
        00 00 80 3F 00 00 00 00 00 00 00 00  65 00 00 00  04 00 05 00 06 00 07 00
        08 00 09 00 01 00 00 00
        08 00 3D 00  01 00 00 50 00 00 B4 42  0F EE 01 00 00 00 80 3F 00 00 00 00";
    let Update::PositionAndMotion(position, motion) = update(text) else {
        panic!()
    };
    assert_eq!(<[f32; 4]>::from(position.position.rotation), [0.0; 4]);
    assert_eq!((position.placement, position.contact), (0x65, false));
    assert_eq!(
        [position.sequence, position.teleport, position.force],
        [5, 6, 7]
    );
    assert_eq!(
        [motion.instance, motion.sequence, motion.control],
        [4, 8, 9]
    );
    assert!(matches!(
        motion.movement.kind,
        MovementKind::TurnToObject {
            fallback_heading: 90.0,
            ..
        }
    ));
}

#[test]
fn the_fixed_size_messages_decode() {
    assert_eq!(update("46F70000 01000050"), Update::Player);
    assert_eq!(
        update("47F70000 01000050 0500 0000"),
        Update::Delete { instance: 5 }
    );
    let unpadded = decode_update(&bytes("47F70000 01000050 0500"), Numbering::default());
    assert_eq!(unpadded.unwrap().unwrap().1, Update::Delete { instance: 5 });
    let state = Update::State {
        instance: 1,
        sequence: 2,
        state: PhysicsState::GRAVITY | PhysicsState::HIDDEN,
    };
    assert_eq!(update("4BF70000 01000050 00440000 0100 0200"), state);
}

#[test]
fn defaults_that_ace_writes_survive_but_are_not_written_afresh() {
    let written = bytes("00 01 3D00  07 00 00 80  3D00 0300 0000803F  00000000");
    let block = MovementBlock::decode(&written, Numbering::default()).unwrap();
    assert_eq!(block.encode().unwrap(), written);
    let afresh = MovementBlock::from(block.movement).encode().unwrap();
    assert_eq!(afresh, bytes("00 00 3D00 00000000"));
}

#[test]
fn only_type_0_reads_a_sticky_object() {
    let turn = bytes("09 01 3D00  0FEE0100 0000803F 0000B442");
    let block = MovementBlock::decode(&turn, Numbering::default()).unwrap();
    assert_eq!(block.encode().unwrap(), turn);
}

#[test]
fn commands_are_rebuilt_by_the_numbering_and_unknown_ones_survive() {
    let written = bytes("00 00 0000  0A000000 1001 3412");
    let commands = |numbering| {
        let block = MovementBlock::decode(&written, numbering).unwrap();
        assert_eq!(block.encode().unwrap(), written);
        let MovementKind::State(state) = block.movement.kind else {
            panic!()
        };
        [
            block.movement.style,
            state.motion.forward,
            state.motion.sidestep,
        ]
    };
    let expected = |forward| [0x8000_0000, forward, 0x1234].map(MotionCommand);
    assert_eq!(commands(Numbering::Final), expected(0x1000_0110));
    assert_eq!(commands(Numbering::September2013), expected(0x0900_0110));
}

#[test]
fn numbers_that_are_not_finite_decode() {
    let text = samples::VECTOR_UPDATE.replace("00 00 A0 40", "00 00 80 7F");
    let Update::Vector { velocity, .. } = update(&text) else {
        panic!()
    };
    assert_eq!(velocity, Vec3::new(0.0, 4.0, f32::INFINITY));
}

fn report(text: &str) -> Report {
    match message(text) {
        Message::Client(message) => message.report,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_short_jump_is_told_by_its_length() {
    let jump = report(
        "B1F70000 0B000000 1BF60000 0000003F 00000000 00008040 0000A040
        0100 0200 0300 0400  01000050 07000000",
    );
    assert_eq!((jump.position(), jump.sequences().force), (None, 4));
}

#[test]
fn an_autonomous_position_has_contact_at_byte_52() {
    let here = report(
        "B1F70000 0C000000 53F70000 0100B4A9 00004041 0000A040 00007042
        0000803F 00000000 00000000 00000000 0100 0200 0300 0400 01000000",
    );
    assert_eq!(here.position().unwrap().origin, Vec3::new(12.0, 5.0, 60.0));
    assert_eq!((here.contact(), here.sequences().teleport), (true, 3));
}

#[test]
fn other_opcodes_and_game_actions_are_skipped() {
    for text in ["B0F70000 01", "B1F70000 01000000 15000000 0200 6869"] {
        assert_eq!(
            Message::decode(&bytes(text), Numbering::default()),
            Ok(None)
        );
    }
    assert_eq!(
        decode_update(&bytes(samples::JUMP), Numbering::default()),
        Ok(None)
    );
}

#[test]
fn every_opcode_that_is_read_is_written_back() {
    let mut names = std::collections::BTreeSet::new();
    for opcode in 0..=0xFFFF_u32 {
        // Zeros will do for any field but the byte that starts a model description.
        let decoded = [0, 0x11].map(|ninth| {
            let mut bytes = [0; 128];
            bytes[..4].copy_from_slice(&opcode.to_le_bytes());
            bytes[8] = ninth;
            Message::decode(&bytes, Numbering::default())
        });
        let [first, second] = decoded;
        if let Some(message) = first.or(second).unwrap() {
            assert_eq!(message.encode().unwrap()[..4], opcode.to_le_bytes());
            assert!(names.insert(message.name()), "{opcode:#X}");
        }
    }
    assert_eq!(names.len(), 18);
}
