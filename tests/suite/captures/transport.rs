//! Packet headers, fragments and retransmission (wire.md 9.3 to 9.5).

use replay::recording::{MAX_UNFINISHED_BYTES, Place, Summary};

use super::build::*;
use super::{texts, try_read};

fn sent(payloads: &[Vec<u8>]) -> (Vec<String>, Summary) {
    texts(&pcap(
        &payloads.iter().map(|p| from_server(p)).collect::<Vec<_>>(),
    ))
}

#[test]
fn the_worked_example_yields_its_message() {
    let message = "4C F7 00 00 01 00 00 50 01 00 08 00 02 00 01 00 00 00 3D 00 00 00 00 00";
    let payload = hex(&format!(
        "2A 00 00 00  06 00 00 08  00 00 00 00  0B 00  00 10  2E 00  01 00  00 02 00 00 FF 0F
        63 00 00 00 00 00 00 80  01 00  28 00  00 00  0A 00  {message}"
    ));
    let (messages, _) = try_read(&pcap(&[from_server(&payload)])).unwrap();
    assert_eq!(messages[0].bytes, hex(message));
}

#[test]
fn every_optional_header_is_stepped_over() {
    let lists = hex("02000000 AAAAAAAA BBBBBBBB  01000000 CCCCCCCC");
    let before = vec![0xEE; 8 + 16 + 32];
    let after = vec![0xEE; 4 + 8 + 32 + 8 + 8 + 8 + 8 + 8 + 4 + 8 + 6];
    let body = [before, lists, after, fragment(1, 0, 1, b"one")].concat();
    assert_eq!(sent(&[packet(0x0F7E_FF07, &body)]).0, ["one"]);
}

#[test]
fn fragments_interleave_and_a_message_has_the_time_of_its_last() {
    let file = pcap(
        &[
            packet(
                4,
                &[fragment(1, 2, 3, b"c"), fragment(2, 0, 2, b"x")].concat(),
            ),
            packet(
                4,
                &[fragment(1, 0, 3, b"a"), fragment(2, 1, 2, b"y")].concat(),
            ),
            packet(
                4,
                &[fragment(1, 1, 3, b"b"), fragment(3, 0, 2, b"?")].concat(),
            ),
        ]
        .map(|payload| from_server(&payload)),
    );
    let (messages, summary) = try_read(&file).unwrap();
    let seen: Vec<_> = messages
        .iter()
        .map(|m| (&m.bytes[..], m.time, m.place))
        .collect();
    let expected = [
        (&b"xy"[..], 1.25, Place::Packet(2)),
        (b"abc", 2.5, Place::Packet(3)),
    ];
    assert_eq!((&seen[..], summary.unfinished_messages), (&expected[..], 1));
}

#[test]
fn a_resent_packet_counts_once_whether_or_not_the_first_copy_was_captured() {
    let resent = |id, index, count, text| packet(0x5, &fragment(id, index, count, text));
    let (messages, summary) = sent(&[
        single(1, b"one"),
        resent(1, 0, 1, b"one"),
        resent(2, 0, 2, b"tw"),
        resent(2, 0, 2, b"tw"),
        resent(2, 1, 2, b"o"),
        single(1 << 32 | 1, b"three"),
    ]);
    assert_eq!(messages, ["one", "two", "three"]);
    assert_eq!(
        (summary.repeated_fragments, summary.warnings().len()),
        (2, 0)
    );
}

#[test]
fn ids_belong_to_a_connection_and_direction_and_restart_with_it() {
    let (messages, summary) = texts(&pcap(&[
        ethernet(9051, CLIENT, &single(1, b"first")),
        ethernet(9052, CLIENT, &single(1, b"the same connection")),
        ethernet(CLIENT, 9051, &single(1, b"other way")),
        ethernet(9060, CLIENT, &single(1, b"other server")),
        ethernet(
            CLIENT,
            9051,
            &packet(0x1_0004, &fragment(9, 0, 1, b"password")),
        ),
        ethernet(9052, CLIENT, &single(1, b"after login")),
        ethernet(9051, CLIENT, &packet(0x4_0000, &[0; 32])),
        ethernet(9052, CLIENT, &single(1, b"after connect")),
    ]));
    let expected = [
        "first",
        "other way",
        "other server",
        "after login",
        "after connect",
    ];
    assert_eq!(
        (messages, summary.several_clients),
        (expected.map(String::from).into(), false)
    );
}

#[test]
fn of_several_clients_the_first_is_followed_until_it_ends() {
    let to = |port, id, text: &[u8]| ethernet(SERVER, port, &single(id, text));
    let (messages, summary) = texts(&pcap(&[
        to(50_000, 1, b"a1"),
        to(50_001, 1, b"b1"),
        to(50_000, 2, b"a2"),
        to(50_001, 2, b"b2"),
    ]));
    assert_eq!(messages, ["a1", "a2", "b2"]);
    assert_eq!((summary.several_clients, summary.later_sessions), (true, 1));
}

#[test]
fn a_client_that_has_crashed_does_not_hide_the_next() {
    let (messages, _) = texts(&pcap(&[
        ethernet(50_000, SERVER, &single(1, b"last words")),
        ethernet(50_001, SERVER, &single(1, b"hello")),
        ethernet(SERVER, 50_000, &single(1, b"unheard")),
        ethernet(50_001, SERVER, &single(2, b"again")),
    ]));
    assert_eq!(messages, ["last words", "hello", "again"]);
}

#[test]
fn damage_spoils_no_more_than_it_must() {
    let sized = |size: u16| {
        let mut bad = fragment(9, 0, 1, b"bad");
        bad[10..12].copy_from_slice(&size.to_le_bytes());
        bad
    };
    let whole = |id, text| fragment(id, 0, 1, text);
    let (messages, summary) = sent(&[
        packet(4, &[whole(1, b"a"), sized(15), whole(7, b"lost")].concat()),
        packet(4, &sized(400)),
        packet(4, &[fragment(8, 1, 1, b"index"), whole(2, b"b")].concat()),
        packet(
            4,
            &[fragment(3, 0, 2, b"c"), fragment(3, 1, 3, b"count")].concat(),
        ),
        packet(4, &fragment(3, 1, 2, b"d")),
        packet(0x14, &whole(4, b"unknown flag")),
        packet(0x1004, &[0xFF; 8]),
        packet(0x10, &whole(5, b"no fragments")),
        vec![0; 19],
    ]);
    assert_eq!(messages, ["a", "b", "cd"]);
    assert_eq!(summary.damaged_packets, 7);
}

#[test]
fn unfinished_messages_are_bounded() {
    let filler = [b'x'; 60_000];
    let half = |id, index, bytes: &[u8]| packet(4, &fragment(id, index, 2, bytes));
    let flood = (MAX_UNFINISHED_BYTES / filler.len()) as u64 + 1;
    let mut payloads = vec![half(0, 0, b"old")];
    payloads.extend((1..=flood).map(|id| half(id, 0, &filler)));
    payloads.extend([half(0, 1, b"est"), half(flood, 1, b"!")]);
    let (messages, summary) = sent(&payloads);
    assert_eq!(
        messages.iter().map(String::len).collect::<Vec<_>>(),
        [60_001]
    );
    assert_eq!(summary.unfinished_messages, flood + 1);
}

/// Whether a message that is sent again after `others` is taken for a new one.
fn is_forgotten_after(others: impl Iterator<Item = Vec<u8>>) -> bool {
    let first = from_server(&single(0, b"first"));
    let frames: Vec<_> = [first.clone()]
        .into_iter()
        .chain(others)
        .chain([first])
        .collect();
    texts(&pcap(&frames)).0.last().unwrap() == "first"
}

#[test]
fn the_idlest_of_4096_connections_is_forgotten() {
    let to = |client: u16| ethernet(SERVER, 20_000 + client, &single(client.into(), b"other"));
    assert!(!is_forgotten_after((1..4096).map(to)));
    assert!(is_forgotten_after((1..=4096).map(to)));
}

#[test]
fn the_oldest_of_65536_messages_is_forgotten() {
    let numbered = |id| from_server(&single(id, b"other"));
    assert!(!is_forgotten_after((1..65_536).map(numbered)));
    assert!(is_forgotten_after((1..=65_536).map(numbered)));
}
