use std::fs;

use crate::support::{ROOT, acmotion, refusal, stdout};

const TRACE: &str = "tests/vectors/named/walk_run_stop.trace.jsonl";

fn trace() -> String {
    fs::read_to_string(format!("{ROOT}/{TRACE}")).unwrap()
}

#[test]
fn a_trace_agrees_with_itself_however_it_is_saved() {
    let saved = format!("\u{FEFF}{}", trace().to_uppercase().replace("TRUE", "true"));
    let saved = saved.replace('\n', "\r\n\r\n");
    let report = stdout(acmotion(&["diff", TRACE, "-"]).write_stdin(saved), 0);
    assert!(report.starts_with("The traces agree"), "{report}");
}

#[test]
fn the_first_divergence_is_shown_with_both_values() {
    let wrong = trace().replace("WalkForward", "RunForward");
    let report = stdout(acmotion(&["diff", TRACE, "-"]).write_stdin(&*wrong), 1);
    let expected = "The traces diverge at step 2, actor 1 (line 2)
  substate must be equal
    expected  \"WalkForward\"
    actual    \"RunForward\"
";
    assert_eq!(report, expected);

    let json = stdout(
        acmotion(&["diff", TRACE, "-", "--json"]).write_stdin(wrong),
        1,
    );
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["divergence"]["differences"][0]["field"], "substate");
}

#[test]
fn bad_input_names_the_file_and_the_line() {
    let scenario = TRACE.replace("trace", "scenario");
    let message = refusal(&mut acmotion(&["diff", TRACE, &scenario]));
    assert!(message.contains(&format!("{scenario}: line 1: this is a scenario")));
    assert!(refusal(&mut acmotion(&["diff", "absent", TRACE])).contains("cannot open absent"));
}
