//! `verify`, and `replay` of a recording.

use serde_json::Value;

use crate::support::{acmotion, refusal, stdout};

const HUMAN: [&str; 2] = ["--dat", "dat-fixtures/human.dat"];

/// A client that stands for two seconds, then holds the forward key and is not moved by it.
fn stuck_client() -> String {
    let tail = "0100B4A9 00004041 0000A040 00007042 0000803F 00000000 00000000 00000000 \
        0100 0200 0000 0000 01000000";
    let reports = [
        (0, "1CF60000 00000000"),
        (2, "53F70000"),
        (3, "1CF60000 04000000 05000045"),
        (4, "53F70000"),
    ];
    let line = |(t, body)| {
        format!("{{\"t\":{t},\"dir\":\"c2s\",\"hex\":\"B1F70000 01000000 {body} {tail}\"}}\n")
    };
    reports.map(line).concat()
}

fn output(args: &[&str]) -> String {
    stdout(acmotion(args).args(HUMAN).write_stdin(stuck_client()), 0)
}

#[test]
fn the_counts_and_each_miss_are_printed() {
    let score: Value = serde_json::from_str(&output(&["verify", "-", "--json"])).unwrap();
    let counts = ["exact", "near", "missed", "idle", "skipped"].map(|name| score[name].clone());
    assert_eq!(counts, [0, 0, 1, 1, 1]);
    assert!(score["inexact"][0]["error"]["distance"].as_f64().unwrap() > 1.0);
    let counts = ["matched", "missing", "extra"].map(|name| score["messages"][name].clone());
    assert_eq!(counts, [3, 0, 0]);
    assert_eq!(score["messages"]["positions"]["matched"], 1);
    let text = output(&["verify", "-"]);
    assert!(text.starts_with("0 of 1 scored") && text.contains("t = 3.000 for 1.000 s: missed"));
}

#[test]
fn the_players_table_must_be_there() {
    assert!(refusal(&mut acmotion(&["verify", "-"])).contains("--dat"));
    let with_table = |id| refusal(acmotion(&["verify", "-", "--table", id]).args(HUMAN));
    assert!(with_table("0X0900ABCD").contains("0x0900ABCD"));
    assert!(with_table("0x03000001").contains("like 0x09000001"));
}

#[test]
fn replay_traces_a_log_after_each_message() {
    let trace = output(&["replay", "-", "--json"]);
    let lines = trace
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let substates: Vec<_> = lines.map(|line| line["substate"].clone()).collect();
    assert_eq!(substates, ["Ready", "Ready", "WalkForward", "WalkForward"]);
    assert!(output(&["replay", "-"]).contains("has no create message"));
}
