//! `acmotion replay --explain`

use serde_json::Value;

use crate::support::{acmotion, refusal, stdout};

fn explain(options: &[&str]) -> Vec<Value> {
    let text = stdout(
        acmotion(&["replay", "--explain", "--json"]).args(options),
        0,
    );
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn the_demonstration_has_one_refusal_and_ends_with_nothing_in_the_way() {
    let lines = explain(&[]);
    let refused: Vec<_> = lines
        .iter()
        .filter(|line| line["verdict"] == "refused")
        .collect();
    assert_eq!(refused.len(), 1);
    let fields = ["object", "command", "rule", "error"].map(|field| &refused[0][field]);
    assert_eq!(
        fields,
        ["0x00000001", "Wave", "I19", "CantChatEmoteInCombat"]
    );
    for status in &lines[lines.len() - 7..] {
        assert_eq!(status["type"], "status");
        assert_eq!(status["problems"].as_array().unwrap().len(), 0);
    }
}

#[test]
fn ids_and_a_time_range_narrow_it() {
    let lines = explain(&["--id", "0X2", "--id", "4", "--from", "3", "--to", "4"]);
    let brief = |line: &Value| format!("{} {}", line["type"], line["object"]).replace('"', "");
    let expected = [
        "explanation 0x00000004",
        "explanation 0x00000002",
        "status 0x00000002",
        "status 0x00000004",
    ];
    assert_eq!(lines.iter().map(brief).collect::<Vec<_>>(), expected);
    // The friend is still sitting down when the range ends.
    assert_eq!(lines[2]["waiting"][0]["command"], "Sitting");
}

#[test]
fn a_status_says_how_long_the_oldest_request_has_waited() {
    let scenario = r#"{"op":"spawn","id":1,"table":"0x09000001"}
{"op":"state","id":1,"actions":[{"motion":"Wave","stamp":1}]}
{"op":"tick","dt":0.03125,"count":8}
{"op":"state","id":1,"actions":[{"motion":"Wave","stamp":2,"speed":0}]}
{"op":"tick","dt":0.03125,"count":320}"#;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("demo.dat"), demo::dat()).unwrap();
    let run = |options: &[&str]| {
        let mut command = acmotion(&["replay", "-", "--explain", "--dat", "demo.dat"]);
        command.current_dir(&folder).args(options);
        stdout(command.write_stdin(scenario), 0)
    };
    assert!(run(&[]).ends_with("its oldest request has waited 10.000 s\n"));
    let last: Value = serde_json::from_str(run(&["--json"]).lines().last().unwrap()).unwrap();
    assert_eq!(last["waited"], 10.0);
}

#[test]
fn an_object_that_was_created_is_not_said_to_wait_for_its_records() {
    let log = "tests/samples/session.log.jsonl";
    let lines = explain(&[log, "--dat", "tests/samples/records.dat"]);
    assert!(lines.iter().any(|line| line["object"] == "0x80000002"));
    assert!(lines.iter().all(|line| line["rule"] != "I43"));
}

#[test]
fn an_id_that_is_not_in_the_input_gets_a_warning() {
    let outcome = acmotion(&["replay", "--explain", "--id", "99"])
        .assert()
        .success();
    outcome
        .stdout("")
        .stderr("warning: nothing in the input is about object 99\n");
}

#[test]
fn bad_options_are_refused() {
    for (options, message) in [
        (
            &["--explain", "--from", "2", "--to", "1"][..],
            "--from is later than --to",
        ),
        (&["--explain", "--to", "NaN"], "a time is a number"),
        (&["--explain", "--id", "Bob"], "an actor's id"),
        (&["--id", "1"], "--explain"),
    ] {
        let said = refusal(acmotion(&["replay"]).args(options));
        assert!(said.contains(message), "{said}");
    }
}
