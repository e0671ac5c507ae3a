//! Real messages decode, encode to their own bytes, and play.

use acmotion::wire::{Message, MovementBlock};
use acmotion::*;
use replay::recording::Recording;

use crate::{LOGS, Recordings, human};

tests![
    every_message_in_the_logs_encodes_to_its_own_bytes,
    retails_messages_are_written_the_same_from_their_plain_values,
    every_movement_block_encodes_to_its_own_bytes,
    the_emulator_capture_yields_every_message,
    every_movement_block_plays,
];

fn blocks(recordings: &Recordings) -> Vec<Vec<u8>> {
    let table = String::from_utf8(recordings.read("movement-blocks.tsv")).unwrap();
    let hex = table
        .lines()
        .skip(1)
        .filter_map(|row| row.split('\t').next());
    hex.map(|hex| replay::parse_hex(hex).unwrap()).collect()
}

/// The recording's motion messages, each checked to encode to the bytes that it came from.
fn round_trip(recording: &mut Recording) -> Vec<Message> {
    let mut messages = Vec::new();
    while let Some(recorded) = recording.next_recorded().unwrap() {
        if let Some(message) = Message::decode(&recorded.bytes, Numbering::default()).unwrap() {
            assert_eq!(
                message.encode().unwrap(),
                recorded.bytes,
                "{}",
                recorded.place
            );
            messages.push(message);
        }
    }
    messages
}

fn every_message_in_the_logs_encodes_to_its_own_bytes(recordings: &Recordings) {
    let messages = LOGS
        .map(|name| round_trip(&mut recordings.open(name)))
        .concat();
    let from_client = messages.iter().filter(|m| matches!(m, Message::Client(_)));
    assert_eq!((messages.len(), from_client.count()), (201, 142));
}

fn retails_messages_are_written_the_same_from_their_plain_values(recordings: &Recordings) {
    for message in LOGS
        .map(|name| round_trip(&mut recordings.open(name)))
        .concat()
    {
        if let Message::Client(sent) = message {
            let afresh = wire::ClientMessage::new(sent.sequence, sent.report.clone());
            assert_eq!(afresh.encode(), sent.encode());
        }
    }
}

fn every_movement_block_encodes_to_its_own_bytes(recordings: &Recordings) {
    let blocks = blocks(recordings);
    assert_eq!(blocks.len(), 223);
    for bytes in blocks {
        let block = MovementBlock::decode(&bytes, Numbering::default()).unwrap();
        assert_eq!(block.encode().unwrap(), bytes);
    }
}

fn the_emulator_capture_yields_every_message(recordings: &Recordings) {
    let mut capture = recordings.open("emulator-capture.pcap");
    let messages = round_trip(&mut capture);
    let motions = messages.iter().filter(|m| m.name() == "UpdateMotion");
    let summary = capture.summary();
    assert_eq!((summary.packets, summary.fragments), (632, 2111));
    assert_eq!((summary.messages, motions.count()), (2088, 12));
    assert_eq!(summary.warnings(), [""; 0]);
}

fn every_movement_block_plays(recordings: &Recordings) {
    let (body, id) = (human(), ObjectId(1));
    for bytes in blocks(recordings) {
        let block = MovementBlock::decode(&bytes, Numbering::default()).unwrap();
        let (mut world, mut events) = (World::default(), Events::new());
        let mut spawn = Spawn::creature().with_id(id);
        spawn.movement = Some(block.movement.clone());
        world
            .spawn(body.clone(), spawn, Position::default(), &mut events)
            .unwrap();
        for _ in 0..2 {
            (0..30).for_each(|_| world.step(1.0 / 30.0, &mut events).unwrap());
            world.obey(id, &block.movement, &mut events).unwrap();
        }
        assert!(world.position(id).unwrap().is_finite(), "{block:?}");
    }
}
