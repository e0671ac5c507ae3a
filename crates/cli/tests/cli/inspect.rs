use serde_json::Value;

use crate::support::{acmotion, refusal, stdout};

fn inspect(args: &[&str]) -> assert_cmd::Command {
    acmotion(&[&["inspect", "--dat", "dat-fixtures/portal.dat"], args].concat())
}

#[test]
fn a_census_lists_each_table() {
    let text = stdout(&mut inspect(&[]), 0);
    assert!(
        text.contains("motion tables: 3") && text.contains("0x09000003  NonCombat"),
        "{text}"
    );
    let census: Value = serde_json::from_str(&stdout(&mut inspect(&["--json"]), 0)).unwrap();
    assert_eq!(census["table_list"].as_array().map(Vec::len), Some(3));
}

#[test]
fn ids_and_names_are_taken_as_people_type_them() {
    let clean = stdout(
        &mut inspect(&[
            "0x09000001",
            "--style",
            "NonCombat",
            "--motion",
            "RunForward",
        ]),
        0,
    );
    assert!(
        clean.contains("Ready -> RunForward") && !clean.contains("Wave"),
        "{clean}"
    );
    for args in [
        ["9000001", "--style", "noncombat", "--motion", "RUNFORWARD"],
        [
            "0X0900 0001",
            "--style",
            "0x8000003d",
            "--motion",
            "0x44000007",
        ],
    ] {
        assert_eq!(stdout(&mut inspect(&args), 0), clean);
    }
}

#[test]
fn an_animation_and_a_setup_are_shown() {
    let hooks = stdout(&mut inspect(&["0x0300005d"]), 0);
    assert!(hooks.contains("mesh 0x01000100"), "{hooks}");
    let setup: Value =
        serde_json::from_str(&stdout(&mut inspect(&["0x02000001", "--json"]), 0)).unwrap();
    assert_eq!(
        (&setup["kind"], &setup["id"]),
        (&"setup".into(), &"0x02000001".into())
    );
}

#[test]
fn a_mistake_is_named_with_a_suggestion() {
    for (args, advice) in [
        (&["--motion", "runfoward"][..], "did you mean RunForward?"),
        (&["--style", "wave"], "did you mean --motion?"),
        (
            &["0x09000007"],
            "no motion table 0x09000007; the nearest is 0x09000003",
        ),
        (&["0x06000001"], "is not the id of a motion table"),
        (&["human"], "such as 0x09000001"),
        (
            &["0x02000001", "--motion", "Wave"],
            "a setup has no styles or motions",
        ),
    ] {
        let message = refusal(&mut inspect(args));
        assert!(message.contains(advice), "{message}");
    }
}
