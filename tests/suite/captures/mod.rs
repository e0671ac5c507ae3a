//! Messages are lifted out of captures, which the tests build themselves.

mod build;
mod files;
mod order;
pub(crate) mod session;
mod transport;

use replay::recording::{Recorded, Recording, RecordingError, RecordingOptions, Summary, extract};

use build::{CLIENT, SERVER, ethernet, from_server, hex, packet, pcap, single};

fn try_read(file: &[u8]) -> Result<(Vec<Recorded>, Summary), RecordingError> {
    let mut recording = Recording::open(file, RecordingOptions::default())?;
    let messages = std::iter::from_fn(|| recording.next_recorded().transpose());
    Ok((
        messages.collect::<Result<_, _>>()?,
        recording.summary().clone(),
    ))
}

/// The messages in `file`, which the tests make of text.
#[track_caller]
fn texts(file: &[u8]) -> (Vec<String>, Summary) {
    let (messages, summary) = try_read(file).unwrap();
    let texts = messages
        .into_iter()
        .map(|m| String::from_utf8(m.bytes).unwrap());
    (texts.collect(), summary)
}

#[test]
fn an_extract_holds_motion_and_no_text() {
    let head = format!("45F70000 02000080 11000000 {}", "00".repeat(28));
    let named = hex(&format!(
        "{head} 01000000 0300 426F62 000000 0700 0110 10000000 00000000"
    ));
    let file = pcap(&[
        ethernet(CLIENT, SERVER, &packet(0x1_0000, b"account password")),
        from_server(&single(1, &[&named, &b"plural name"[..]].concat())),
        from_server(&single(2, b"\xE0\xF7\0\0 some chat")),
        from_server(&single(3, b"\x47\xF7\0\0\x02\0\0\x80\0\0 stray text")),
        from_server(&single(4, b"\x4C\xF7\0\0\x02")),
    ]);
    let mut recording = Recording::open(&file[..], RecordingOptions::default()).unwrap();
    let mut log = Vec::new();
    extract(&mut recording, &mut log).unwrap();

    let (messages, _) = try_read(&log).unwrap();
    let blank = hex(&format!(
        "{head} 00000000 0000 0000 0700 0110 10000000 00000000"
    ));
    let kept: Vec<_> = messages.into_iter().map(|m| (m.time, m.bytes)).collect();
    assert_eq!(
        kept,
        [(1.25, blank), (3.75, hex("47F70000 02000080 00000000"))]
    );
    let warning = "skipped: 1, the first in packet 5: UpdateMotion, byte 4: cut short";
    assert!(recording.summary().warnings()[0].ends_with(warning));
}
