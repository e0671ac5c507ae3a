//! What is shown of a recording whose clock jumps, or that has no player.

use std::collections::BTreeSet;
use std::io;
use std::ops::RangeInclusive;

use acmotion::wire::ServerMessage;
use acmotion::{
    Dat, Description, ObjectId, PhysicsState, Position, PositionUpdate, Settings, SetupId, Update,
};
use replay::recording::{Recording, RecordingOptions};
use replay::{Applied, Explainer, Moment, Observer, Timeline};
use serde_json::{Value, json};

use crate::retail::HUMAN;
use crate::support::project_path;

const CREATE: &str = "45f70000010000801100000003800000080400000100b4a90000104100001041000000000000803f\
    000000000000000000000000010000090100000200000000000000000000000000000000000000000000000001007800\
    070001101000000000000000";
/// `NN` stands for a message's sequence number.
const WALK: &str = "4cf70000 01000080 0000 NN00 0000 0000 00003d00 02000000 05000000";
const STOP: &str = "4cf70000 01000080 0000 NN00 0000 0000 00003d00 00000000";
/// Another object's deletion, which only moves the clock.
const ELSEWHERE: &str = "47f70000 09000080 00000000";

/// Plays a creature that appears at `start`, and takes each message at its time.
fn play(start: f64, messages: &[(f64, &str)], observer: &mut dyn Observer) {
    let line = |t: f64, hex: &str| format!("{}\n", json!({"t": t, "dir": "s2c", "hex": hex}));
    let mut log = line(start, CREATE);
    for ((t, message), number) in messages.iter().zip(1..) {
        log += &line(*t, &message.replace("NN", &format!("{number:02x}")));
    }
    let dat = std::fs::read(project_path("dat-fixtures/portal.dat")).unwrap();
    let dat = Dat::new(dat).unwrap();
    let mut recording = Recording::open(log.as_bytes(), RecordingOptions::default()).unwrap();
    let played = recording.play(&dat, Settings::default(), HUMAN, observer);
    played.unwrap();
}

/// Two walks of 2 s, each a second after its start.
fn walks(first: f64, second: f64) -> [(f64, &'static str); 5] {
    [
        (first + 1.0, WALK),
        (first + 3.0, STOP),
        (second, WALK),
        (second + 2.0, STOP),
        (second + 4.0, STOP),
    ]
}

fn explained(start: f64, messages: &[(f64, &str)], seconds: RangeInclusive<f64>) -> Vec<Value> {
    let mut out = Vec::new();
    let mut explainer = Explainer::new(&mut out, true, Vec::new(), seconds);
    play(start, messages, &mut explainer);
    let lines = serde_json::Deserializer::from_slice(&out).into_iter();
    lines.map(Result::unwrap).collect()
}

#[test]
fn a_duration_is_the_time_played_after_a_gap_or_a_step_back() {
    for (first, second, expected) in [
        (0.0, 3600.0, &["2.00", "300.00", "2.00", "2.00"][..]),
        (3600.0, 0.0, &["2.00", "2.00", "2.00"]),
    ] {
        let mut out = Vec::new();
        play(first, &walks(first, second), &mut Timeline::new(&mut out));
        let text = String::from_utf8(out).unwrap();
        let durations: Vec<_> = (text.lines())
            .filter_map(|line| line.split_once("over ")?.1.split_once(" s: moved"))
            .map(|(seconds, _)| seconds)
            .collect();
        assert_eq!(durations, expected, "{text}");
    }
}

#[test]
fn a_wait_is_the_time_played_after_a_step_back() {
    let messages = [(3601.0, WALK), (0.0, ELSEWHERE), (0.1, ELSEWHERE)];
    let lines = explained(3600.0, &messages, 0.0..=f64::INFINITY);
    let waited = lines.last().unwrap()["waited"].as_f64().unwrap();
    assert!((waited - 0.1).abs() < 1e-6, "{waited}");
}

#[test]
fn a_span_is_explained_when_the_clock_steps_back_into_it() {
    let lines = explained(3600.0, &walks(3600.0, 0.0), 1.0..=3.0);
    let requests = lines.iter().filter(|line| line["type"] == "explanation");
    let times: Vec<_> = requests.map(|line| line["t"].as_f64()).collect();
    assert_eq!(times, [Some(2.0)], "{lines:?}");
}

#[test]
fn without_a_player_what_is_far_from_the_latest_object_is_forgotten() {
    for (landblock, is_forgotten) in [("b6a9", false), ("b7a9", true)] {
        let other = CREATE
            .replacen("01000080", "02000080", 1)
            .replace("b4a9", landblock);
        let text = timeline(&[(1.0, &other), (60.0, ELSEWHERE)]);
        let remains = |id| {
            text.lines()
                .any(|line| line.contains(id) && line.starts_with("   60.000"))
        };
        assert_eq!(
            ["0x80000001", "0x80000002"].map(remains),
            [!is_forgotten, true],
            "{text}"
        );
    }
}

/// The seconds in which the first creature was there and not frozen.
#[derive(Default)]
struct Playing(BTreeSet<u32>);

impl Observer for Playing {
    fn input(&mut self, _: &Applied, _: &Moment) -> io::Result<()> {
        Ok(())
    }

    fn step(&mut self, now: &Moment) -> io::Result<()> {
        let actor = now.world.actor(ObjectId(0x8000_0001));
        let playing = actor.filter(|actor| !actor.physics().contains(PhysicsState::FROZEN));
        self.0.extend(playing.map(|_| now.time as u32));
        Ok(())
    }

    fn note(&mut self, _: f64, _: &str) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn without_a_player_what_is_far_and_silent_is_frozen_until_that_is_in_doubt() {
    let create = |id, landblock| {
        CREATE
            .replacen("01000080", id, 1)
            .replace("b4a9", landblock)
    };
    let near = create("03000080", "b5a9");
    let playing = |landblock, doubt: &str| {
        let (mut playing, far) = (Playing::default(), create("02000080", landblock));
        play(
            0.0,
            &[(1.0, &far), (40.0, doubt), (60.0, ELSEWHERE)],
            &mut playing,
        );
        [10, 30, 45, 59].map(|second| playing.0.contains(&second))
    };
    assert_eq!(playing("b7a9", ELSEWHERE), [true, false, false, false]);
    assert_eq!(playing("b7a9", STOP), [true, false, true, true]);
    assert_eq!(playing("b7a9", &near), [true, false, true, true]);
    // It is 9 m from its landblock's southern edge, and 183 m from the northern.
    assert_eq!(playing("b6a9", ELSEWHERE), [true, false, false, false]);
    assert_eq!(playing("b2a9", ELSEWHERE), [true; 4]);
}

fn encoded(id: u32, update: Update) -> String {
    hex::encode(ServerMessage::new(ObjectId(id), update).encode().unwrap())
}

fn timeline(messages: &[(f64, &str)]) -> String {
    let mut out = Vec::new();
    play(0.0, messages, &mut Timeline::new(&mut out));
    String::from_utf8(out).unwrap()
}

#[test]
fn without_a_player_what_is_held_shares_its_holders_fate() {
    let item = Update::Create(Box::new(Description {
        setup: Some(SetupId(0x0200_0001)),
        parent: Some(ObjectId(0x8000_0001)),
        location: 1,
        ..Description::default()
    }));
    let item = encoded(0x8000_0002, item);
    let far = CREATE
        .replacen("01000080", "03000080", 1)
        .replace("b4a9", "b7a9");
    for (message, gone) in [(STOP, 0), (ELSEWHERE, 2)] {
        let mut messages = vec![(0.0, &*item), (1.0, &*far)];
        messages.extend([20.0, 40.0, 60.0].map(|time| (time, message)));
        let text = timeline(&messages);
        assert_eq!(text.matches("leaves the world").count(), gone, "{text}");
        assert_eq!(text.contains("there is no player"), gone > 0, "{text}");
        assert_eq!(text.contains("held by 0x80000001\n"), gone == 0, "{text}");
    }
}

#[test]
fn nothing_is_out_of_sight_of_the_visit_before() {
    const LOG_OFF: &str = "53f60000";
    let far = CREATE
        .replacen("01000080", "02000080", 1)
        .replace("b4a9", "b7a9");
    let unknown = Update::Position(PositionUpdate {
        position: Position {
            cell: 0xA9B4_0001,
            ..Position::default()
        },
        contact: true,
        ..PositionUpdate::default()
    });
    let unknown = encoded(0x8000_0003, unknown);
    let text = timeline(&[
        (1.0, &far),
        (2.0, LOG_OFF),
        (3.0, &unknown),
        (70.0, ELSEWHERE),
    ]);
    let is_there = |line: &str| line.starts_with("   70.000") && line.contains("0x80000003");
    assert!(text.lines().any(is_there), "{text}");
}
