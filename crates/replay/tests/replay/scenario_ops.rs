//! The ops that no vector has. What they expect is derived from the specification.

use acmotion::{Dat, Numbering, ObjectId, Position, PositionUpdate, Settings, Update, Vec3};
use replay::scenario::Scenario;
use replay::trace::TraceWriter;
use serde_json::{Value, json};
use wire::ServerMessage;

const PORTAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../dat-fixtures/portal.dat");

fn try_play(ops: &[Value], numbering: Numbering) -> Result<Vec<Value>, String> {
    let text: String = ops.iter().map(|op| format!("{op}\n")).collect();
    let dat = Dat::new(std::fs::read(PORTAL).unwrap()).unwrap();
    let mut trace = Vec::new();
    let scenario = Scenario::read(text.as_bytes(), numbering).map_err(|e| e.to_string())?;
    let played = scenario.play(
        &dat,
        Settings::default(),
        &mut TraceWriter::new(&mut trace, &mut |_| {}),
    );
    played.map_err(|error| error.to_string())?;
    let lines = serde_json::Deserializer::from_slice(&trace).into_iter();
    Ok(lines.map(Result::unwrap).collect())
}

fn play(ops: &[Value]) -> Vec<Value> {
    try_play(ops, Numbering::Final).unwrap()
}

fn spawn(local: bool) -> Value {
    json!({"op": "spawn", "id": 1, "table": "0x09000001", "local": local})
}

fn key(op: &str, motion: &str) -> Value {
    json!({"op": op, "id": 1, "motion": motion})
}

fn packet(update: Update) -> Value {
    let bytes = ServerMessage::new(ObjectId(1), update).encode().unwrap();
    json!({"op": "packet", "hex": hex::encode(bytes)})
}

#[test]
fn i23_the_newest_of_two_opposite_keys_wins_until_it_is_released() {
    let trace = play(&[
        spawn(true),
        key("press", "TurnRight"),
        key("press", "TurnLeft"),
        key("release", "TurnLeft"),
        key("release", "TurnRight"),
        json!({"op": "press", "id": 1, "motion": "WalkForward", "hold": "run"}),
    ]);
    let playing: Value = trace[1..]
        .iter()
        .map(|line| json!([line["substate"], line["speed"]]))
        .collect();
    let expected = json!([
        ["TurnRight", 1.0],
        ["TurnRight", -1.0],
        ["TurnRight", 1.0],
        ["Ready", 1.0],
        ["RunForward", 1.0]
    ]);
    assert_eq!(playing, expected);
}

#[test]
fn o8_a_teleport_cancels_a_turn_to_and_placing_does_not() {
    let turn = json!({"op": "packet", "hex": "4CF70000 01000000 0000 0100 0000 0000 09003D00 0FEE0100 0000803F 0000B442"});
    for (op, cancels) in [("place", false), ("teleport", true)] {
        let go =
            json!({"op": op, "id": 1, "cell": "0xA9B40001", "position": [5, 6, 0], "heading": 0});
        let trace = play(&[spawn(false), turn.clone(), go]);
        assert_eq!(trace[2]["position"], json!([5.0, 6.0, 0.0]));
        assert_eq!(
            trace[2]["events"][0] == json!(["moveto", "ITeleported"]),
            cancels
        );
    }
}

#[test]
fn s27_another_table_starts_from_its_own_default() {
    let door = json!({"op": "set_table", "id": 1, "table": "0x09000002"});
    let trace = play(&[spawn(true), key("press", "WalkForward"), door]);
    assert_eq!(trace[2]["substate"], "Off");
}

#[test]
fn o12_positions_are_smoothed_and_gated_only_under_the_full_rules() {
    let position = Position {
        cell: 0xA9B4_0001,
        origin: Vec3::new(1.0, 0.0, 0.0),
        ..Position::default()
    };
    let update = packet(Update::Position(PositionUpdate {
        sequence: 1,
        position,
        contact: true,
        ..PositionUpdate::default()
    }));
    let tick = json!({"op": "tick", "dt": 0.03125});
    let simple = play(&[spawn(false), update.clone(), update.clone()]);
    assert_eq!(simple[1]["position"][0], 1.0);
    assert_eq!(simple[2]["events"], json!([]));

    let full = play(&[
        json!({"op": "full_rules"}),
        spawn(false),
        update.clone(),
        update,
        tick,
    ]);
    assert_eq!(full[2]["events"], json!([["packet", "dropped"]]));
    // O13: twice the run speed of 4 m/s, for one tick.
    assert_eq!(full[3]["position"][0], 0.25);
}

#[test]
fn a_message_that_the_simple_rules_lack_asks_for_the_full_ones() {
    let (velocity, spin) = (Vec3::ZERO, Vec3::ZERO);
    let vector = packet(Update::Vector {
        instance: 0,
        sequence: 1,
        velocity,
        spin,
    });
    assert!(
        try_play(&[vector], Numbering::Final)
            .unwrap_err()
            .contains("full_rules")
    );
}

#[test]
fn a_command_that_the_numbering_lacks_is_refused() {
    let older = Numbering::September2013;
    let mut commands = Numbering::Final.commands();
    let newer = commands.find(|&command| Numbering::Final.translate(command, older).is_none());
    let press = key("press", &newer.unwrap().to_string());
    assert!(
        try_play(&[press], older)
            .unwrap_err()
            .contains("that numbering has no")
    );
}

#[test]
fn being_local_and_the_run_rate_outlast_deletion() {
    let mut player = spawn(true);
    player["run_rate"] = json!(2.0);
    let delete = packet(Update::Delete { instance: 0 });
    let trace = play(&[player, delete, spawn(false), key("press", "RunForward")]);
    assert_eq!(trace.last().unwrap()["speed"], 2.0);
}
