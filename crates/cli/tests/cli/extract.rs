use crate::support::{acmotion, refusal, stdout};

const PLAYER: &str = "{\"t\":1.5,\"dir\":\"s2c\",\"hex\":\"46f7000001000050\"}\n";

#[test]
fn a_log_as_people_save_it_comes_out_clean_and_without_its_chat() {
    let saved = "\u{FEFF}{\"t\":1.5,\"Dir\":\"S2C\",\"HEX\":\"46 F7 00 00 01 00 00 50\"}\r\n\r\n\
        {\"t\":2,\"dir\":\"c2s\",\"hex\":\"B1F70000 01000000 15000000 0200 6869\"}";
    assert_eq!(
        stdout(acmotion(&["extract", "-"]).write_stdin(saved), 0),
        PLAYER
    );

    let mut dash = acmotion(&["extract", "-", "-o", "-"]);
    assert_eq!(stdout(dash.write_stdin(saved), 0), PLAYER);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mon relevé.jsonl");
    let mut to_file = acmotion(&["extract", "-", "-o", path.to_str().unwrap()]);
    assert_eq!(stdout(to_file.write_stdin(saved), 0), "");
    assert_eq!(std::fs::read_to_string(path).unwrap(), PLAYER);
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    let cases = [
        ("\"hex\"", "\"hexx\"", "did you mean `hex`?"),
        ("\"t\"", "\"op\"", "this is a scenario, not a message log"),
        ("\"t\"", "\"step\"", "this is a trace, not a message log"),
        ("s2c", "in", "`dir` is \"in\""),
        (
            "s2c",
            "c2s",
            "PlayerCreate is marked with the wrong direction",
        ),
        ("0050", "", "PlayerCreate, byte 4: cut short"),
        ("1.5", "1e300", "`t` is past the limit"),
    ];
    for (good, bad, cause) in cases {
        let log = format!("\n{}", PLAYER.replace(good, bad));
        let message = refusal(acmotion(&["extract", "-"]).write_stdin(log));
        assert!(
            message.contains("line 2") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_log_of_blank_lines_is_refused_as_an_empty_one_is() {
    let message = refusal(acmotion(&["extract", "-"]).write_stdin("\u{FEFF}\r\n"));
    assert!(message.contains("the file is empty"), "{message}");
}

#[test]
fn a_capture_with_nothing_on_the_ports_says_so() {
    let header = "D4C3B2A1 02000400 00000000 00000000 FFFF0000 01000000 00";
    let mut command = acmotion(&["extract", "-", "--ports", "9050-9051"]);
    let warnings = refusal(command.write_stdin(replay::parse_hex(header).unwrap()));
    assert!(warnings.contains("cut off at byte 24"), "{warnings}");
    assert!(warnings.contains("no packet uses UDP ports 9050-9051"));
    assert!(refusal(&mut acmotion(&["extract", "-", "--ports", "2-1"])).contains("lower port"));
}

#[test]
fn a_recording_with_no_motion_is_not_passed_over_in_silence() {
    let chat = r#"{"t":0,"dir":"s2c","hex":"E0F70000"}"#;
    let kept = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&kept, PLAYER).unwrap();
    let mut extract = acmotion(&["extract", "-", "-o"]);
    let message = refusal(extract.arg(kept.path()).write_stdin(chat));
    assert!(message.contains("no motion to keep"), "{message}");
    assert_eq!(std::fs::read_to_string(kept).unwrap(), PLAYER);

    let warnings = acmotion(&["replay", "-"]).write_stdin(chat).unwrap().stderr;
    assert!(
        String::from_utf8(warnings)
            .unwrap()
            .contains("no message bears on motion")
    );
}

#[test]
fn a_log_that_may_be_piped_in_is_replaced_only_by_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, twice) = (folder.path().join("only.jsonl"), PLAYER.repeat(2));
    let extract = || acmotion(&["extract", "-", "-o", path.to_str().unwrap()]);
    for _ in 0..2 {
        stdout(extract().write_stdin(twice.clone()), 0);
    }
    assert!(refusal(extract().write_stdin(PLAYER)).contains("piped in"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), twice);
}
