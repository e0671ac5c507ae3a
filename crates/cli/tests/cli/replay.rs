use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::support::{ROOT, acmotion, refusal, stdout};

const DAT: &str = "dat-fixtures/portal.dat";
const CASE: &str = "tests/vectors/named/walk_run_stop";
const SPAWN: &str = "{\"op\":\"spawn\",\"id\":1,\"table\":\"0x09000001\",\"local\":true}\n";

fn read(path: &str) -> String {
    fs::read_to_string(format!("{ROOT}/{path}")).unwrap()
}

fn trace_of(scenario: &str, options: &[&str]) -> String {
    let mut command = acmotion(&["replay", "-", "--json", "--dat", DAT]);
    stdout(command.args(options).write_stdin(scenario), 0)
}

#[test]
fn the_demonstration_needs_no_files() {
    let timeline = stdout(&mut acmotion(&["replay"]), 0);
    for shown in [
        "WalkForward",
        "RunForward",
        "SideStepRight",
        "Wave ends",
        "Falling",
        "takes off",
        "be held by 1",
        "the server has control",
        "hook Attack",
        "course corrections",
        "REFUSED: no chat emotes",
    ] {
        assert!(timeline.contains(shown), "no `{shown}` in:\n{timeline}");
    }
}

#[test]
fn the_manuals_example_prints_the_manuals_timeline() {
    let manual = read("docs/scenarios.md");
    let between = |from, to| manual.split_once(from).unwrap().1.split_once(to).unwrap().0;
    let scenario = between("<<'END'\n", "END");
    let timeline = stdout(acmotion(&["replay", "-"]).write_stdin(scenario), 0);
    assert_eq!(timeline, between("```text\n", "```"));
}

#[test]
fn a_scenario_gives_its_trace_however_it_is_saved() {
    let scenario = read(&format!("{CASE}.scenario.jsonl"));
    let trace = trace_of(&scenario, &[]);
    let expected = format!("{CASE}.trace.jsonl");
    stdout(acmotion(&["diff", &expected, "-"]).write_stdin(&*trace), 0);

    let shouted = scenario.to_uppercase().replace("TRUE", "true");
    let shouted = shouted.replace("0X0900", "0X 0900 ");
    let saved = format!(
        "\u{FEFF}\r\n{}",
        shouted.trim_end().replace('\n', "\r\n\r\n")
    );
    assert_eq!(trace_of(&saved, &[]), trace);
}

#[test]
fn the_epsilon_options_move_the_start_of_a_reversed_cycle() {
    let turn = format!("{SPAWN}{}", r#"{"op":"press","id":1,"motion":"TurnLeft"}"#);
    for (options, epsilon) in [
        (&[][..], 1e-5),
        (&["--strict-retail"], 0.0002),
        (&["--strict-retail", "--frame-epsilon", "0.01"], 0.01),
    ] {
        let trace = trace_of(&turn, options);
        let line: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
        let frame = line["frame"].as_f64().unwrap();
        assert!((frame.ceil() - frame - epsilon).abs() < 1e-6, "{frame}");
    }
    assert!(refusal(&mut acmotion(&["replay", "--frame-epsilon", "NaN"])).contains("epsilon"));
}

#[test]
fn the_dat_may_be_a_folder_named_in_the_environment() {
    let folder = tempfile::Builder::new()
        .prefix("Ashéron's Call")
        .tempdir()
        .unwrap();
    let scenario = format!("{CASE}.scenario.jsonl");
    let mut command = acmotion(&["replay", &scenario, "--json"]);
    command.env("ACMOTION_DAT", folder.path());
    assert!(refusal(&mut command).contains("has no client_portal.dat"));

    fs::copy(
        format!("{ROOT}/{DAT}"),
        folder.path().join("Client_Portal.DAT"),
    )
    .unwrap();
    assert_eq!(stdout(&mut command, 0), trace_of(&read(&scenario), &[]));
}

#[test]
fn a_fault_on_the_last_line_prints_no_trace() {
    for (line, cause) in [
        (
            r#"{"op":"set_table","id":1,"table":"0x09000777"}"#,
            "0x09000777",
        ),
        (r#"{"op":"press","id":1,"motion":"Wav"}"#, "Wave"),
        (r#"{"op":"\u001b[2J"}"#, "\\u{1b}[2J"),
    ] {
        let mut command = acmotion(&["replay", "-", "--json", "--dat", DAT]);
        let message = refusal(command.write_stdin(format!("{SPAWN}{line}")));
        assert!(
            message.contains("line 2: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_mistyped_id_is_warned_of() {
    let scenario = format!("{SPAWN}{}", r#"{"op":"press","id":2,"motion":"Wave"}"#);
    let outcome = acmotion(&["replay", "-", "--json"])
        .write_stdin(scenario)
        .assert()
        .success();
    let output = outcome.get_output();
    assert!(
        output
            .stdout
            .ends_with(b"{\"step\":2,\"id\":2,\"exists\":false,\"events\":[]}\n")
    );
    assert!(
        output
            .stderr
            .starts_with(b"warning: line 2 does nothing to actor 2")
    );
}

#[test]
fn a_selection_is_spelt_as_for_view_and_needs_explain() {
    let explain = |options: &[&str]| stdout(acmotion(&["replay", "--explain"]).args(options), 0);
    assert_eq!(
        explain(&["--id", "1,0x 03", "--from", "-1"]),
        explain(&["--id", "1", "--id", "3"])
    );
    for option in ["--id", "--from", "--to"] {
        assert!(refusal(&mut acmotion(&["replay", option, "1"])).contains("--explain"));
    }
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.jsonl");
    fs::write(&path, SPAWN.repeat(5000)).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_acmotion"));
    command
        .args(["replay", "--json"])
        .arg(path)
        .env_remove("ACMOTION_DAT");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
