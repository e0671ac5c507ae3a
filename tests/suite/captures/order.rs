//! Lost, late and doubled packets, and sessions that follow one another (wire.md 9.6).

use replay::recording::Direction::{ToClient, ToServer};
use replay::recording::{Breaks, Summary};

use super::session::{Sent, capture, forwarded};
use super::{texts, try_read};

/// The server's packet of this number, whose message is the number.
fn numbered(time: f64, number: u32) -> Sent {
    Sent::message(time, ToClient, number, number.to_string().as_bytes())
}

fn acknowledgement(time: f64, number: u32) -> Sent {
    Sent::new(time, ToClient, number, 0x4000, &[0; 4])
}

/// The messages, joined by spaces.
fn read(packets: &[Sent]) -> (String, Summary) {
    let (messages, summary) = texts(&capture(packets));
    (messages.join(" "), summary)
}

fn breaks(packets: &[Sent]) -> Vec<(f64, Breaks)> {
    let (messages, _) = try_read(&capture(packets)).unwrap();
    let broken = messages.iter().filter(|m| m.breaks != Breaks::default());
    broken.map(|m| (m.time, m.breaks)).collect()
}

#[track_caller]
fn assert_clean(packets: &[Sent], expected: &str) {
    let (messages, summary) = read(packets);
    assert_eq!((&messages[..], summary.warnings()), (expected, vec![]));
}

#[test]
fn a_lost_packet_is_a_value_on_the_next_message_and_a_warning_with_its_time() {
    let packets = [numbered(0.0, 6), numbered(1.1, 7), numbered(9.0, 9)];
    let lost = Breaks {
        lost: Some([1.1, 9.0].into()),
        ..Breaks::default()
    };
    assert_eq!(breaks(&packets), [(9.0, lost)]);
    let warning = "a packet from the server is missing between 1.100 s and 9.000 s";
    assert_eq!(read(&packets).1.warnings(), [warning]);
}

#[test]
fn packets_without_messages_keep_the_count_and_can_show_a_loss() {
    let echo = Sent::new(1.0, ToClient, 3, 0x400_0002, &[0; 8]);
    let mut packets = vec![
        numbered(0.0, 2),
        echo,
        acknowledgement(2.0, 3),
        numbered(3.0, 4),
    ];
    assert_clean(&packets, "2 4");
    packets.extend([acknowledgement(4.0, 4), acknowledgement(6.0, 6)]);
    let warning = "2 packets from the server are missing between 4.000 s and 6.000 s";
    assert_eq!(read(&packets).1.warnings(), [warning]);
}

#[test]
fn a_login_starts_the_count_afresh() {
    let connect = |time| Sent::new(time, ToClient, 0, 0x4_0000, &[0; 32]);
    let packets = [
        connect(0.0),
        numbered(0.1, 2),
        numbered(0.2, 3),
        connect(9.0),
        numbered(9.1, 2),
    ];
    assert_clean(&packets, "2 3 2");
}

#[test]
fn only_ten_losses_are_listed() {
    let packets: Vec<_> = (0..14).map(|n| numbered(n.into(), 3 * n)).collect();
    let warnings = read(&packets).1.warnings();
    assert_eq!(warnings[10..], ["more packets missing after those: 6"]);
}

#[test]
fn late_packets_are_put_back_in_order() {
    let packets = [
        numbered(0.0, 3),
        numbered(0.1, 2),
        numbered(1.0, 7),
        numbered(1.5, 5).resent_at(1.5),
        numbered(1.6, 6),
        acknowledgement(2.0, 8),
        numbered(2.5, 4),
        numbered(3.0, 8),
    ];
    assert_clean(&packets, "2 3 4 5 6 7 8");
    assert_eq!(read(&packets).1.late_packets, 5);
}

#[test]
fn a_late_packet_is_dated_no_later_than_the_one_that_overtook_it() {
    let mut packets = [numbered(0.0, 2), numbered(1.0, 4), numbered(1.5, 3)];
    let late = Breaks {
        late: Some([0.0, 1.5].into()),
        ..Breaks::default()
    };
    assert_eq!(breaks(&packets), [(1.0, late)]);

    // A sniffer with two queues writes packets out of order, but dates them rightly.
    packets[2].time = 0.5;
    assert_eq!(breaks(&packets), []);
    assert_clean(&packets, "2 3 4");
}

#[test]
fn a_packet_that_is_over_5_s_late_counts_as_lost_and_still_plays() {
    let (messages, summary) = read(&[
        numbered(0.0, 2),
        numbered(1.0, 4),
        numbered(6.1, 5),
        numbered(6.2, 3),
    ]);
    assert_eq!((&messages[..], summary.lost_packets), ("2 4 5 3", 1));
    assert_eq!(summary.later_sessions, 0);
}

#[test]
fn no_more_than_4096_packets_wait_for_a_late_one() {
    for (last, lost) in [(4098, 0), (4100, 1)] {
        let numbers = [2].into_iter().chain(4..=last).chain([3]);
        let packets: Vec<_> = numbers.map(|number| numbered(0.0, number)).collect();
        assert_eq!(read(&packets).1.lost_packets, lost);
    }
}

#[test]
fn a_packet_recorded_twice_counts_once_under_any_addresses() {
    let up = |time, number| Sent::message(time, ToServer, number, b"up");
    let clean = [up(0.0, 2), numbered(0.1, 2), numbered(0.2, 3), up(0.3, 3)];
    let mut doubled = forwarded(&clean);
    assert_clean(&doubled, "up 2 3 up");
    // The sniffer may miss either copy.
    doubled.remove(4);
    assert_clean(&doubled, "up 2 3 up");
    assert_clean(&[&clean[..], &[numbered(0.4, 2)]].concat(), "up 2 3 up");
}

#[test]
fn a_second_session_on_the_same_ports_loses_nothing() {
    let first = [numbered(1000.0, 500), numbered(1010.0, 501)];
    for (start, number) in [
        (1011.0, 500),
        (1011.0, 2),
        (2000.0, 9000),
        (0.0, 500),
        (0.0, 9000),
    ] {
        let second = [numbered(start, number), numbered(start + 1.0, number + 1)];
        let (messages, summary) = read(&[first.clone(), second].concat());
        assert_eq!(messages, format!("500 501 {number} {}", number + 1));
        let warning = format!(
            "the recording holds 2 sessions, which are played in turn; the second starts at {:.3} s",
            start - 1000.0
        );
        assert_eq!(summary.warnings(), [warning]);
    }
}

#[test]
fn what_is_held_back_is_read_before_a_damaged_record_is_refused() {
    let mut file = capture(&[numbered(0.0, 2)]);
    file.extend(super::build::Order::Little.timed(7, 0, &[]));
    let mut recording = replay::recording::Recording::open(&file[..], Default::default()).unwrap();
    assert_eq!(recording.next_recorded().unwrap().unwrap().bytes, b"2");
    assert!(recording.next_recorded().is_err());
}
