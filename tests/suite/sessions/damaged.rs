//! A session whose capture loses, delays or repeats packets is scored and played fairly.

use acmotion::{Input, MotionCommand as M, Settings};
use replay::Timeline;
use replay::recording::{Direction, Recording, RecordingOptions, Score, Skip, extract, verify};

use super::client::Client;
use crate::captures::session::{Sent, capture, forwarded, send};
use crate::retail::{HUMAN, human, human_dat};

fn open(file: &[u8]) -> Recording<'_> {
    Recording::open(file, RecordingOptions::default()).unwrap()
}

fn score(file: &[u8]) -> Score {
    verify(&mut open(file), &human_dat(), &human()).unwrap()
}

fn timeline(packets: &[Sent]) -> String {
    let (mut out, file) = (Vec::new(), capture(packets));
    let played = open(&file).play(
        &human_dat(),
        Settings::default(),
        HUMAN,
        &mut Timeline::new(&mut out),
    );
    played.unwrap();
    String::from_utf8(out).unwrap()
}

/// A run with two turns, in which the client reports every 0.7 s.
fn weaving(start: f64) -> Vec<Sent> {
    let mut client = Client::settled();
    for input in [
        Input::Press(M::WALK_FORWARD.into()),
        Input::Press(M::TURN_LEFT.into()),
        Input::Release(M::TURN_LEFT),
        Input::Press(M::TURN_RIGHT.into()),
        Input::Release(M::TURN_RIGHT),
    ] {
        client.input(input);
        for _ in 0..3 {
            client.wait(0.7);
            client.report_position();
        }
    }
    send(client.log.as_bytes(), 2, start)
}

/// Where the client presses the left key.
fn turn(packets: &[Sent]) -> usize {
    let is_keys = |sent: &Sent| sent.payload[44..].starts_with(&[0x1C, 0xF6]);
    (0..packets.len())
        .filter(|&at| is_keys(&packets[at]))
        .nth(2)
        .unwrap()
}

#[test]
fn verify_skips_what_a_lost_key_touches_in_a_capture_and_in_its_extract() {
    let mut packets = weaving(0.0);
    let clean = score(&capture(&packets));
    packets.remove(turn(&packets));
    let file = capture(&packets);
    let lossy = score(&file);
    assert_eq!(
        (clean.exact, lossy.exact, &lossy.inexact[..]),
        (15, 10, &[][..])
    );
    assert_eq!(lossy.skipped_by_reason[&Skip::Loss], 6);

    let mut log = Vec::new();
    extract(&mut open(&file), &mut log).unwrap();
    assert_eq!(score(&log), lossy);
    assert!(timeline(&packets).contains("! messages may be missing between 3.600 s and 4.300 s"));
}

#[test]
fn verify_skips_from_a_loss_and_not_from_the_packet_that_shows_it() {
    let mut packets = weaving(0.0);
    let echo = turn(&packets) + 1;
    assert_eq!(packets.remove(echo).direction, Direction::ToClient);
    // Of the intervals with a length, six lie between the server's packets on either side, three
    // more before the next key, and two in the second after that.
    assert_eq!(score(&capture(&packets)).exact, 15 - 6 - 3 - 2);
}

#[test]
fn verify_does_not_blame_the_library_for_a_late_key() {
    let mut packets = weaving(0.0);
    let at = turn(&packets);
    let late = packets.remove(at);
    let time = late.time + 0.9;
    packets.insert(at + 2, late.resent_at(time));
    let score = score(&capture(&packets));
    assert_eq!(score.inexact, []);
    assert_eq!((score.exact, score.skipped_by_reason[&Skip::Loss]), (10, 7));
}

#[test]
fn a_capture_with_each_packet_twice_plays_as_the_clean_one() {
    let packets = weaving(0.0);
    assert_eq!(timeline(&forwarded(&packets)), timeline(&packets));
}

#[test]
fn appended_sessions_each_play_as_they_do_alone() {
    let (alone, both) = (weaving(0.0), [weaving(0.0), weaving(20.0)].concat());
    assert_eq!(
        score(&capture(&both)).exact,
        2 * score(&capture(&alone)).exact
    );
    let (alone, both) = (timeline(&alone), timeline(&both));
    for text in ["an echo of its own input", "has no create message"] {
        assert!(alone.contains(text));
        assert_eq!(both.matches(text).count(), 2 * alone.matches(text).count());
    }
    assert!(both.contains("another session starts") && !both.contains("DROPPED"));
}
