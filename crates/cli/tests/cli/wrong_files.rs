//! Every file argument of every command, given each kind of file that people mistake for it.

use std::fs;

use crate::support::{ROOT, acmotion, refusal};

/// `@` is the wrong file. The others are good ones.
const READERS: [&str; 16] = [
    "replay @",
    "view @ -o out",
    "export @ -o out",
    "extract @ -o out",
    "verify @ --dat portal",
    "diff @ trace",
    "diff trace @",
    "flipbook @",
    "replay log --dat @",
    "view log -o out --dat @",
    "export --motion Wave -o out --dat @",
    "verify log --dat @",
    "time --all --dat @",
    "inspect --dat @",
    "lint --dat @",
    "bundle -o out --dat @",
];

const WRITERS: [&str; 6] = [
    "view -o @",
    "export -o @",
    "extract log -o @",
    "bundle --dat portal -o @",
    "demo -o @",
    "demo --scenario @",
];

/// Each file, and what its refusal must call it.
const KINDS: [(&str, &str); 12] = [
    ("cell", "the cell DAT"),
    ("portal", "a portal DAT"),
    ("zip", "a zip archive"),
    ("gzip", "a gzip archive"),
    ("snapshot", "a snapshot"),
    ("png", "a PNG picture"),
    ("utf-16-le", "UTF-16 text"),
    ("utf-16-be", "UTF-16 text"),
    ("empty", "an empty file"),
    ("game", "folder"),
    ("capture", "a packet capture"),
    ("log", "JSON text"),
];

fn is_right_for(line: &str, file: &str) -> bool {
    let wants_dat = line.ends_with("--dat @");
    let wants_text = !wants_dat && !line.starts_with("flipbook");
    match file {
        "portal" => wants_dat,
        "capture" => wants_text && !line.starts_with("diff"),
        "log" => wants_text,
        _ => false,
    }
}

#[test]
fn the_wrong_kind_of_file_is_named_for_what_it_is() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let log = fs::read_to_string(format!("{ROOT}/tests/samples/session.log.jsonl"))?;
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| {
        let text = format!("\u{FEFF}{log}");
        text.encode_utf16().flat_map(bytes).collect()
    };
    let mut cell = demo::dat();
    // The header's data set (files.md 2.1).
    cell[0x14C] = 2;
    for (name, bytes) in [
        ("cell", cell),
        ("portal", demo::dat()),
        ("zip", b"PK\x03\x04\x14\0\0\0".repeat(99)),
        ("gzip", b"\x1F\x8B\x08\0".repeat(99)),
        (
            "snapshot",
            fs::read(format!("{ROOT}/tests/samples/actor.v1.snapshot"))?,
        ),
        ("png", b"\x89PNG\r\n\x1A\n".into()),
        ("utf-16-le", utf_16(u16::to_le_bytes)),
        ("utf-16-be", utf_16(u16::to_be_bytes)),
        ("empty", Vec::new()),
        ("capture", b"\xD4\xC3\xB2\xA1\x02\0\x04\0".repeat(3)),
        ("log", log.clone().into()),
        ("trace", br#"{"step":1,"id":1}"#.into()),
        ("out", Vec::new()),
    ] {
        fs::write(folder.path().join(name), bytes)?;
    }
    fs::create_dir(folder.path().join("game"))?;

    let reads = READERS
        .iter()
        .flat_map(|&line| KINDS.map(|kind| (line, kind)));
    let writes = WRITERS.map(|line| (line, ("game", "it is a folder")));
    for (line, (file, cause)) in reads.chain(writes) {
        if is_right_for(line, file) {
            continue;
        }
        let line = line.replace('@', file);
        let message = refusal(acmotion(&[]).args(line.split(' ')).current_dir(&folder));
        assert!(
            message.contains(file) && message.contains(cause),
            "{line}: {message}"
        );
    }
    assert!(fs::read(folder.path().join("out"))?.is_empty());
    Ok(())
}
