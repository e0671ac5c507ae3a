use std::fs;

use assert_cmd::Command;
use flipbook::{Ani, AniFrame};
use serde_json::{Value, json};

use crate::support::{ROOT, acmotion, refusal, stdout};

fn flipbook(args: &str) -> Command {
    let mut command = acmotion(&["flipbook"]);
    command.args(args.split_whitespace());
    command
}

fn lines(command: &mut Command) -> Vec<Value> {
    let text = stdout(command.arg("--json"), 0);
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn column(args: &str, field: &str) -> Value {
    lines(&mut flipbook(args))
        .iter()
        .map(|line| line[field].clone())
        .collect()
}

fn file(event: &str) -> Vec<u8> {
    let frames = vec![AniFrame::new(1, 40), AniFrame::new(2, 80).with_event(event)];
    Ani::new("IMG", frames).to_bytes().unwrap()
}

#[test]
fn with_no_file_it_plays_one_lap_of_the_worked_swipe() {
    assert_eq!(column("", "tick"), json!([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]));
    assert_eq!(
        column("", "position"),
        json!([0, 0, 1, 1, 2, 2, 2, 2, 2, 0])
    );
    assert_eq!(
        column("", "elapsed_ms"),
        json!([16, 32, 8, 24, 0, 16, 32, 48, 64, 0])
    );
}

#[test]
fn the_manual_shows_what_is_printed() {
    let manual = fs::read_to_string(format!("{ROOT}/docs/flipbook.md")).unwrap();
    for args in ["--tick 50 --once", "--tick 50 --ticks 1 --json"] {
        let session = format!(
            "$ acmotion flipbook {args}\n{}",
            stdout(&mut flipbook(args), 0)
        );
        assert!(manual.contains(&session), "{session}");
    }
}

#[test]
fn options_choose_the_route_and_the_ticks() {
    assert_eq!(
        column("--tick 40 --direction Reverse", "position"),
        json!([2, 1, 0, 2])
    );
    for name in ["ping-pong", "PingPong"] {
        let args = format!("--tick 40 --direction {name}");
        assert_eq!(column(&args, "position"), json!([1, 2, 2, 1, 0]));
    }
    assert_eq!(
        column("--tick 100 --ticks 3 --once", "finished"),
        json!([false, true, true])
    );
    assert_eq!(
        column("--tick 16.667 --ticks 3", "elapsed_ms"),
        json!([16.667, 33.334, 10.001])
    );
    assert_eq!(column("--tick 0", "elapsed_ms"), json!([0]));
}

#[test]
fn a_file_gives_its_images_and_events() {
    let lines = lines(flipbook("- --tick 130 --once").write_stdin(file("STEP")));
    let reports = json!([
        {"kind": "entered", "position": 0, "image": 1},
        {"kind": "entered", "position": 1, "image": 2, "event": "STEP"},
        {"kind": "finished", "unused_ms": 10},
    ]);
    assert_eq!(lines[0]["reports"], reports);
}

#[test]
fn an_event_name_stays_text() {
    let text = stdout(flipbook("- --tick 40").write_stdin(file("\x1b[2J\n")), 0);
    assert!(text.contains(r#"entered 1 "\u{1b}[2J\n""#), "{text}");
}

#[test]
fn a_long_tick_lists_only_its_first_reports() {
    let lines = lines(&mut flipbook("--tick 86399890"));
    assert_eq!(lines[0]["reports"].as_array().unwrap().len(), 1000);
    assert_eq!(lines[0]["more_reports"], true);
    assert_eq!(lines[0]["elapsed_ms"], 10);
}

#[test]
fn bad_options_name_their_limits() {
    for (args, cause) in [
        ("--tick -1", "from 0 to 86400000"),
        ("--tick NaN", "from 0 to 86400000"),
        ("--tick 1e300", "from 0 to 86400000"),
        ("--tick 16,7", "such as 16.667"),
        ("--tick 0.00001", "give --ticks"),
        ("--ticks 1000001", "1000000"),
        ("--ticks -1", "1000000"),
        ("--direction sideways", "ping-pong"),
    ] {
        let message = refusal(&mut flipbook(args));
        assert!(message.contains(cause), "{args}: {message}");
    }
}

#[test]
fn bad_files_name_the_cause() {
    for (bytes, cause) in [
        (file("STEP")[..79].to_vec(), "byte 75: the event name"),
        (
            b"RIFF\x24\0\0\0ACONanih\x24\0\0\0".repeat(2),
            "Windows animated cursor",
        ),
        (vec![1; (1 << 20) + 1], "limit of 1048576 bytes"),
    ] {
        let message = refusal(flipbook("-").write_stdin(bytes));
        assert!(message.contains(cause), "{message}");
    }
    assert!(refusal(&mut flipbook("absent.ani")).contains("cannot open absent.ani"));
}
