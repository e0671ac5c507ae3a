//! The messages about holding, effects and the player's comings and goings.

use interpreter::{Appearance, Description, ObjectId, ParentUpdate, PartSwap, Update};
use motion_table::{MeshId, Numbering, ScriptId};
use wire::{ClientRequest, EncodeError, Message, ServerMessage, decode_update};

use crate::samples::{self, bytes};
use crate::{message, server, update};

const ITEM: ObjectId = ObjectId(0x8000_0002);

fn swap(part: u8, mesh: u32) -> PartSwap {
    let mesh = MeshId(mesh);
    PartSwap { part, mesh }
}

#[test]
fn b2_a_parent_event_is_about_the_held_object() {
    let expected = ParentUpdate {
        holder: ObjectId(0x5000_0001),
        holder_instance: 1,
        location: 1,
        placement: 2,
        sequence: 3,
    };
    assert_eq!(update(samples::PARENT_EVENT), Update::Parent(expected));
    assert_eq!(server(samples::PARENT_EVENT).object, ITEM);
    let (instance, sequence) = (1, 4);
    assert_eq!(
        update(samples::PICKUP_EVENT),
        Update::Pickup { instance, sequence }
    );
}

#[test]
fn b48_scripts_sounds_and_appearances_decode() {
    let script = ScriptId(0x3300_0001);
    assert_eq!(
        update(samples::PLAY_SCRIPT_ID),
        Update::PlayScript { script }
    );
    let (script_type, intensity) = (0x58, 0.5);
    assert_eq!(
        update(samples::PLAY_SCRIPT_TYPE),
        Update::PlayScriptType {
            script_type,
            intensity
        }
    );
    let (sound, volume) = (0x37, 1.0);
    assert_eq!(update(samples::SOUND), Update::Sound { sound, volume });
    let appearance = Appearance {
        sequence: 7,
        part_swaps: vec![swap(2, 0x0100_1234)],
    };
    assert_eq!(
        update(samples::OBJ_DESC_EVENT),
        Update::Appearance {
            instance: 1,
            appearance
        }
    );
}

#[test]
fn a_teleport_and_a_log_off_name_no_object() {
    let teleport = Update::PlayerTeleport { sequence: 5 };
    for (text, expected) in [
        ("51F70000 0500 0000", teleport),
        ("53F60000", Update::LogOff),
    ] {
        assert_eq!((server(text).object, update(text)), (ObjectId(0), expected));
    }
}

#[test]
fn a_clients_requests_are_told_from_the_servers_log_off() {
    let asked = ClientRequest::ForceObjectDesc(ITEM);
    assert_eq!(message(samples::FORCE_OBJECT_DESC), Message::Request(asked));
    let leaving = ClientRequest::LogOff(ObjectId(0x5000_0001));
    assert_eq!(message("53F60000 01000050"), Message::Request(leaving));
    // What is known to come from a server is its answer, whatever follows the opcode.
    let answer = decode_update(&bytes("53F60000 01000050"), Numbering::default());
    assert_eq!(answer, Ok(Some((ObjectId(0), Update::LogOff))));
}

#[test]
fn part_swaps_that_no_message_can_carry_are_refused() {
    let encode = |part_swaps| {
        let mut description = Description::default();
        description.appearance.part_swaps = part_swaps;
        ServerMessage::new(ITEM, Update::Create(description.into())).encode()
    };
    assert!(encode(vec![swap(0, 0x0100_0001); 255]).is_ok());
    let too_many = encode(vec![swap(0, 0x0100_0001); 256]);
    assert_eq!(too_many, Err(EncodeError::TooManyPartSwaps(256)));
    assert_eq!(
        encode(vec![swap(0, 7)]),
        Err(EncodeError::NotAMesh(MeshId(7)))
    );
}
