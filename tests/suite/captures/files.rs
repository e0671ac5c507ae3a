//! File formats and link types (wire.md 9.1, 9.2).

use replay::recording::{Direction, Recording, RecordingOptions};

use super::build::*;
use super::{texts, try_read};

fn two_frames() -> [Vec<u8>; 2] {
    [(1, b"one"), (2, b"two")].map(|(id, text)| from_server(&single(id, text)))
}

#[track_caller]
fn times(file: &[u8]) -> Vec<f64> {
    try_read(file).unwrap().0.iter().map(|m| m.time).collect()
}

#[test]
fn pcap_is_read_in_either_byte_order_and_precision() {
    for order in [Order::Little, Order::Big] {
        assert_eq!(
            times(&order.pcap(0xA1B2_C3D4, 1, &two_frames())),
            [0.0, 1.25]
        );
        assert_eq!(
            times(&order.pcap(0xA1B2_3C4D, 1, &two_frames())),
            [0.0, 1.00025]
        );
    }
}

#[test]
fn pcapng_follows_each_sections_order_and_each_interfaces_clock() {
    let raw = |id| ip(SERVER, CLIENT, &single(id, b"text"));
    let framed = |id| from_server(&single(id, b"text"));
    let (little, big) = (Order::Little, Order::Big);
    let file = [
        little.section(),
        little.interface(1, 9),
        little.interface(101, 0x80 | 10),
        little.timed(0, 100_000_000_000, &framed(1)),
        little.block(0x0777, &[1, 2, 3], &[]),
        little.timed(1, 101 * 1024 + 512, &raw(2)),
        big.section(),
        big.interface(101, 3),
        big.timed(0, 102_250, &raw(3)),
        big.block(3, &[raw(4).len() as u32], &raw(4)),
    ];
    assert_eq!(times(&file.concat()), [0.0, 1.5, 2.25, 2.25]);
}

#[test]
fn every_link_type_leads_to_its_datagram() {
    let zeros = |count| "00".repeat(count);
    let headers = [
        (1, format!("{} 8100 0005 0800", zeros(12))),
        (0x1000_0001, format!("{} 0800", zeros(12))),
        (0, "02000000".to_owned()),
        (108, "00000002".to_owned()),
        (101, String::new()),
        (228, String::new()),
        (113, format!("{} 0800", zeros(14))),
        (276, format!("0800 {}", zeros(18))),
    ];
    for (link_type, header) in headers {
        let trailer = vec![0xEE; 4];
        let frame = [
            hex(&header),
            ip(SERVER, CLIENT, &single(1, b"one")),
            trailer,
        ]
        .concat();
        let (messages, summary) = texts(&Order::Little.pcap(0xA1B2_C3D4, link_type, &[frame]));
        assert_eq!(messages, ["one"], "link type {link_type}");
        assert_eq!(summary.warnings(), [""; 0]);
    }
    let (_, summary) = texts(&Order::Little.pcap(0xA1B2_C3D4, 105, &two_frames()));
    assert!(summary.warnings()[0].contains("link type 105"));
}

#[test]
fn the_server_is_the_side_on_a_game_port() {
    let mut ip_fragment = from_server(&single(5, b"split by IP"));
    ip_fragment[14 + 6] = 0x20;
    let file = pcap(&[
        ethernet(CLIENT, 10013, &single(1, b"up")),
        ethernet(9000, 9500, &single(2, b"down")),
        ethernet(8000, CLIENT, &single(3, b"elsewhere")),
        ip_fragment,
    ]);
    let directions: Vec<_> = try_read(&file)
        .unwrap()
        .0
        .iter()
        .map(|m| m.direction)
        .collect();
    assert_eq!(directions, [Direction::ToServer, Direction::ToClient]);

    let options = RecordingOptions {
        ports: 8000..=8000,
        ..RecordingOptions::default()
    };
    let first = Recording::open(&file[..], options).unwrap().next_recorded();
    assert_eq!(first.unwrap().unwrap().bytes, b"elsewhere");
}

#[test]
fn a_capture_cut_anywhere_in_a_record_yields_what_came_before() {
    let ([one, two], order) = (two_frames(), Order::Little);
    let first_ng = [
        order.section(),
        order.interface(1, 6),
        order.timed(0, 0, &one),
    ]
    .concat();
    let whole_ng = [first_ng.clone(), order.timed(0, 1, &two)].concat();
    for (first, whole) in [(pcap(&[one]), pcap(&two_frames())), (first_ng, whole_ng)] {
        for length in (first.len()..whole.len()).step_by(7) {
            let (messages, summary) = texts(&whole[..length]);
            assert_eq!(messages, ["one"]);
            assert_eq!(
                summary.cut_off_at,
                (length > first.len()).then_some(first.len())
            );
        }
    }
}

#[test]
fn a_damaged_file_is_refused_at_its_byte() {
    let error = |file: &[u8]| try_read(file).unwrap_err().to_string();
    let mut huge = pcap(&two_frames());
    huge[24 + 11] = 0x7F;
    assert!(error(&huge).starts_with("byte 24: a record is damaged, or longer than the limit"));
    assert!(error(&huge[..10]).starts_with("byte 0: the capture's header"));
    assert_eq!(error(&[]), "the file is empty");
    let undescribed = [Order::Big.section(), Order::Big.timed(0, 0, &[])].concat();
    assert!(error(&undescribed).starts_with("byte 28: a packet names an interface"));
}

#[test]
fn a_time_that_no_log_could_hold_is_refused_at_its_byte() {
    let ([one, two], order) = (two_frames(), Order::Little);
    let head = [order.section(), order.interface(1, 0)].concat();
    let limit = 1_000_000_000_000;
    let file = |first, second| {
        let first = [head.clone(), order.timed(0, first, &one)].concat();
        (first.len(), [first, order.timed(0, second, &two)].concat())
    };
    assert_eq!(times(&file(0, limit).1), [0.0, 1e12]);
    for (offset, file) in [file(0, limit + 1), file(limit + 1, 0)] {
        let error = try_read(&file).unwrap_err().to_string();
        assert!(error.starts_with(&format!("byte {offset}: a packet's time")));
    }
}

#[test]
fn a_capture_longer_than_the_buffer_is_streamed() {
    let frames: Vec<_> = (0..3000)
        .map(|id| from_server(&single(id, &[b'x'; 448])))
        .collect();
    let file = pcap(&frames);
    assert!(file.len() > replay::recording::MAX_CAPTURE_RECORD_BYTES);
    let (messages, summary) = texts(&file);
    assert_eq!((messages.len(), summary.warnings().len()), (3000, 0));
}

#[test]
fn a_section_has_at_most_65536_interfaces() {
    let order = Order::Little;
    let file = |count| [order.section(), order.interface(1, 6).repeat(count)].concat();
    assert!(try_read(&file(65_536).repeat(2)).is_ok());
    let message = try_read(&file(65_537)).unwrap_err().to_string();
    assert!(message.contains("limit of 65,536 interfaces"), "{message}");
}
