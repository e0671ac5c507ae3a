use serde_json::{Value, json};

use crate::support::{acmotion, refusal, stdout};

/// The worked example of wire.md 2.2.
const RUN_AND_WAVE: &str = "4C F7 00 00 01 00 00 50 01 00 07 00 02 00 01 00 00 01 3C 00 A7 00 00 00
    3c 00 07 00 0d 00 00 00 c0 3f 87 00 05 80 00 00 80 3f 00 00 02 00 00 80";

fn decoded(args: &[&str]) -> Value {
    let json = stdout(acmotion(&["decode", "--json"]).args(args), 0);
    serde_json::from_str(&json).unwrap()
}

#[test]
fn a_message_is_explained_in_words_and_in_json() {
    let words: Vec<_> = RUN_AND_WAVE.split_whitespace().collect();
    let text = stdout(acmotion(&["decode"]).args(words), 0);
    for word in ["UpdateMotion", "HandCombat", "RunForward", "1.5", "Wave"] {
        assert!(text.contains(word), "{text}");
    }
    let json = decoded(&[RUN_AND_WAVE]);
    for separator in [":", "-"] {
        assert_eq!(decoded(&[&RUN_AND_WAVE.replace(' ', separator)]), json);
    }
    assert_eq!(json["sticky"], "0x80000002");
    assert_eq!(json["sidestep"], Value::Null);
    let wave = json!({"motion": "Wave", "speed": 1.0, "stamp": 5, "autonomous": true});
    assert_eq!(json["actions"], json!([wave]));
}

#[test]
fn a_block_is_named_by_the_chosen_numbering() {
    let block = "00003D00 06000000 1801 0000C07F 0000";
    let json = decoded(&["--block", block]);
    assert_eq!(json["forward"], "SnowAngelState");
    assert_eq!(json["forward_speed"], "NaN");
    let json = decoded(&["--block", block, "--numbering", "2013"]);
    assert_eq!(json["forward"], "AFKState");
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let zeros = "00".repeat(32);
    let create =
        format!("45F70000 02000080 11000000 {zeros} 0200 1B0A 0700 0110 10000000 00000000");
    let text = stdout(&mut acmotion(&["decode", &create]), 0);
    assert!(text.contains("\\u{1b}\\n"), "{text}");
}

#[test]
fn bad_bytes_are_refused_by_cause() {
    let cases = [
        ("4CF70000 01000050 01", "UpdateMotion, byte 8: cut short"),
        ("4CF7000", "odd number"),
        ("00003D00 00000000", "add --block"),
        ("B1F70000 01000000 15000000", "game action 0x0015"),
    ];
    for (hex, cause) in cases {
        let message = refusal(&mut acmotion(&["decode", hex]));
        assert!(message.contains(cause), "{message}");
    }
}
