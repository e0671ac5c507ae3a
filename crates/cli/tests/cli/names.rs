//! Players' names stay out of everything that is written, unless they are asked for.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;

use crate::support::acmotion;

const PLAYER_FLAG: u32 = 0x8;
const PEOPLE: [&str; 4] = ["Aldric", "Brenna", "Cormac", "Dagny"];

/// A CreateObject of the human table and setup (wire.md 3).
fn create(id: u32, name: &str, object_flags: u32) -> String {
    let hex = |bytes: &[u8]| String::from_iter(bytes.iter().map(|byte| format!("{byte:02X}")));
    let mut text = [&(name.len() as u16).to_le_bytes(), name.as_bytes()].concat();
    text.resize(text.len().next_multiple_of(4), 0);
    let [id, flags] = [id, object_flags].map(|word| hex(&word.to_le_bytes()));
    let physics = "03800000 08040000 0100B4A9 00004041 0000A040 00007042 \
        0000803F 00000000 00000000 00000000 01000009 01000002";
    let (sequences, text) = ("00".repeat(20), hex(&text));
    let message = format!(
        "45F70000 {id} 11000000 {physics} {sequences} 00000000 {text} 0700 0110 10000000 {flags}"
    );
    format!("{{\"t\":0,\"dir\":\"s2c\",\"hex\":\"{message}\"}}\n")
}

/// What a command writes about a town, with whatever is compressed in it unpacked.
fn written(line: &str) -> String {
    let town = [
        create(0x8000_0001, "Brenna's Wisp", 0),
        create(0x5000_0001, "Aldric the Red", 0),
        create(0x8000_0002, "+Brenna", PLAYER_FLAG),
        create(0x8000_0003, "Drudge Skulker", 0),
        create(0x8000_0004, "Corpse of Drudge Skulker", 0),
        create(0x8000_0005, "Corpse of Aldric the Red", 0),
        create(0x8000_0006, "Corpse of Cormac", 0),
        create(0x8000_0007, "Dagny's Cottage", 0),
        create(0x8000_0008, "Sage's Staff", 0).replace("0700 0110 10000000", "0700 0110 01000000"),
        create(0x8000_0020, "Dagny's Golem", 0),
    ];
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("Aldric_the_red-1.jsonl");
    std::fs::write(&log, town.concat()).unwrap();
    let mut command = acmotion(&Vec::from_iter(line.split(' ')));
    let output = command.arg(log).unwrap().stdout;
    let mut text = String::from_utf8_lossy(&output).into_owned();
    if let Some((_, story)) = text.split_once("id=\"data-story\">") {
        let packed = BASE64_STANDARD
            .decode(story.split('<').next().unwrap())
            .unwrap();
        GzDecoder::new(&packed[..])
            .read_to_string(&mut text)
            .unwrap();
    }
    text
}

const SHOWING: [&str; 3] = ["view -o -", "export -o -", "replay"];

#[test]
fn no_player_is_named_by_default() {
    let others = [
        "replay --json",
        "replay --explain",
        "replay --explain --json",
    ];
    for line in SHOWING.into_iter().chain(others) {
        let text = written(line);
        for name in PEOPLE {
            assert!(!text.contains(name), "{line} names {name}");
        }
    }
}

#[test]
fn players_are_numbered_and_the_rest_keep_their_names() {
    for line in SHOWING {
        let text = written(line);
        let always = [
            "Player 1",
            "Player 2",
            "Corpse of Player 1",
            "Corpse of Drudge Skulker",
            "Cottage",
        ];
        let with_hindsight = ["Player 2's Wisp", "Sage's Staff"];
        for name in always
            .iter()
            .chain(with_hindsight.iter().filter(|_| line != "replay"))
        {
            assert!(text.contains(&format!("\"{name}\"")), "{line} lacks {name}");
        }
    }
}

#[test]
fn the_real_names_are_kept_on_request() {
    for line in SHOWING {
        let text = written(&format!("{line} --names"));
        assert!(PEOPLE.iter().all(|name| text.contains(name)), "{line}");
        assert!(!text.contains("Player 1"), "{line}");
    }
}
