//! Checks on the raw recordings. They are not ours to publish, so each test here does nothing
//! unless `ACMOTION_RECORDINGS` names their folder.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use acmotion::wire::{Message, MovementBlock};
use acmotion::*;
use replay::recording::{Recording, RecordingOptions, Score, verify};

use super::{human, human_dat};

const LOGS: [&str; 5] = [
    "run-turn-jump",
    "stance-and-backwards",
    "move-to",
    "running-jump",
    "standing-jumps",
];

fn folder() -> Option<PathBuf> {
    std::env::var_os("ACMOTION_RECORDINGS").map(PathBuf::from)
}

fn open(path: &Path) -> Recording<'static> {
    let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    Recording::open(Cursor::new(bytes), RecordingOptions::default()).unwrap()
}

fn log(folder: &Path, name: &str) -> Recording<'static> {
    open(&folder.join("logs").join(name).with_extension("jsonl"))
}

fn blocks(folder: &Path) -> Vec<Vec<u8>> {
    let table = fs::read_to_string(folder.join("movement-blocks.tsv")).unwrap();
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

#[test]
fn every_message_in_the_logs_encodes_to_its_own_bytes() {
    let Some(folder) = folder() else { return };
    let messages = LOGS
        .map(|name| round_trip(&mut log(&folder, name)))
        .concat();
    let from_client = messages.iter().filter(|m| matches!(m, Message::Client(_)));
    assert_eq!((messages.len(), from_client.count()), (201, 142));
}

#[test]
fn retails_messages_are_written_the_same_from_their_plain_values() {
    let Some(folder) = folder() else { return };
    for message in LOGS
        .map(|name| round_trip(&mut log(&folder, name)))
        .concat()
    {
        if let Message::Client(sent) = message {
            let afresh = wire::ClientMessage::new(sent.sequence, sent.report.clone());
            assert_eq!(afresh.encode(), sent.encode());
        }
    }
}

#[test]
fn every_movement_block_encodes_to_its_own_bytes() {
    let Some(folder) = folder() else { return };
    let blocks = blocks(&folder);
    assert_eq!(blocks.len(), 223);
    for bytes in blocks {
        let block = MovementBlock::decode(&bytes, Numbering::default()).unwrap();
        assert_eq!(block.encode().unwrap(), bytes);
    }
}

#[test]
fn the_emulator_capture_yields_every_message() {
    let Some(folder) = folder() else { return };
    let mut capture = open(&folder.join("emulator-capture.pcap"));
    let messages = round_trip(&mut capture);
    let motions = messages.iter().filter(|m| m.name() == "UpdateMotion");
    let summary = capture.summary();
    assert_eq!((summary.packets, summary.fragments), (632, 2111));
    assert_eq!((summary.messages, motions.count()), (2088, 12));
    assert_eq!(summary.warnings(), [""; 0]);
}

#[test]
fn every_movement_block_plays() {
    let Some(folder) = folder() else { return };
    let (body, id) = (human(), ObjectId(1));
    for bytes in blocks(&folder) {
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

#[test]
fn the_logs_score_65_of_66() {
    let Some(folder) = folder() else { return };
    let scores = LOGS.map(|name| verify(&mut log(&folder, name), &human_dat(), &human()).unwrap());
    let total = |count: fn(&Score) -> u64| scores.iter().map(count).sum::<u64>();
    let each = scores.each_ref().map(|score| (score.exact, score.scored()));
    assert_eq!(
        each,
        [(6, 6), (5, 5), (21, 21), (31, 32), (2, 2)],
        "{scores:#?}"
    );
    assert_eq!((total(|s| s.idle), total(|s| s.idle_mismatched)), (25, 0));
    assert_eq!(total(|s| s.skipped), 46);
}
