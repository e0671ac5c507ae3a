use std::fs;

use serde_json::Value;

use crate::support::{acmotion, refusal, stdout};

#[test]
fn the_dat_and_the_scenario_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = acmotion(&["demo", "-o", "demo.dat", "--scenario", "demo.jsonl"]);
    stdout(command.current_dir(&folder), 0);
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(read("demo.dat") == demo::dat());
    assert_eq!(read("demo.jsonl"), demo::SCENARIO.as_bytes());
    assert_eq!(
        stdout(&mut acmotion(&["demo", "--scenario", "-"]), 0),
        demo::SCENARIO
    );
}

#[test]
fn a_missing_shared_or_unwritable_destination_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (args, cause) in [
        (&["demo"][..], "--output"),
        (
            &["demo", "-o", "same", "--scenario", "./same"],
            "a file of their own",
        ),
        (
            &["demo", "-o", "absent/demo.dat"],
            "cannot write absent/demo.dat",
        ),
    ] {
        let message = refusal(acmotion(args).current_dir(&folder));
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

/// The trace of the scenario that `demo` writes, played on the DAT that it writes.
fn trace() -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| stdout(acmotion(args).current_dir(&folder), 0);
    run(&["demo", "-o", "demo.dat", "--scenario", "demo.jsonl"]);
    let trace = run(&["replay", "demo.jsonl", "--dat", "demo.dat", "--json"]);
    trace
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn the_scenario_has_one_refusal_and_a_chase_that_ends_in_a_fight_at_arms_length() {
    let trace = trace();
    let results = trace.iter().filter_map(|line| line["result"].as_str());
    assert_eq!(
        Vec::from_iter(results.filter(|&result| result != "None")),
        ["CantChatEmoteInCombat"]
    );

    let events = trace
        .iter()
        .flat_map(|line| line["events"].as_array().unwrap());
    let hooks = |kind| events.clone().filter(|event| event[3] == kind).count();
    assert_eq!((hooks("Attack"), hooks("Ethereal")), (3, 2));

    let makes_peace = |op: &str| op.contains("\"motion\":\"NonCombat\"");
    let peace = demo::SCENARIO.lines().position(makes_peace);
    let story = trace.partition_point(|line| line["step"].as_u64() <= peace.map(|at| at as u64));
    let [player, friend, rival, door, _] = trace[..story].last_chunk().unwrap();
    let ends = [player, friend, rival, door].map(|line| &line["substate"]);
    assert_eq!(ends, ["Ready", "Sitting", "Dead", "Off"]);
    let along = |axis: usize| {
        let [to, from] = [rival, player].map(|line| line["position"][axis].as_f64().unwrap());
        to - from
    };
    let gap = (along(0) * along(0) + along(1) * along(1)).sqrt();
    assert!((0.9..1.3).contains(&gap), "{gap} m");
}

#[test]
fn the_scenario_ends_with_an_arrow_in_the_hill_and_the_player_up_it() {
    let trace = trace();
    let [player, _, _, _, arrow, sword, _] = trace.last_chunk().unwrap();
    assert_eq!(sword["holder"], 1);
    for (line, east) in [(player, 33.0..36.0), (arrow, 24.5..25.5)] {
        let [x, z] = [0, 2].map(|axis| line["position"][axis].as_f64().unwrap());
        assert!(
            east.contains(&x) && (z - (x - 24.0) / 3.0).abs() < 0.1,
            "{line}"
        );
    }
    let built_in = stdout(&mut acmotion(&["replay"]), 0);
    assert_eq!(built_in.matches("strikes the ground").count(), 1);
}
