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
    for status in &lines[lines.len() - 4..] {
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
        (&["--explain", "--to", "NaN"], "a time in seconds"),
        (&["--explain", "--id", "Bob"], "an object's id"),
        (&["--id", "1"], "--explain"),
    ] {
        let said = refusal(acmotion(&["replay"]).args(options));
        assert!(said.contains(message), "{said}");
    }
}
