//! What `verify` makes of the retail client's logs, and of captures that are built from them.

use replay::recording::{Score, Verdict, verify};

use crate::session::{Sent, capture, forwarded, send};
use crate::{LOGS, Recordings, human, human_dat, open};

tests![
    the_logs_score_65_of_66,
    no_lost_packet_causes_a_miss,
    no_late_packet_causes_a_miss,
    appended_and_doubled_captures_score_as_the_clean_ones,
];

fn score(file: Vec<u8>) -> Score {
    verify(&mut open(file), &human_dat(), &human()).unwrap()
}

fn the_logs_score_65_of_66(recordings: &Recordings) {
    let scores = LOGS.map(|name| score(recordings.read(name)));
    let total = |count: fn(&Score) -> u64| scores.iter().map(count).sum::<u64>();
    let each = scores.each_ref().map(|score| (score.exact, score.scored()));
    assert_eq!(
        each,
        [(6, 6), (5, 5), (21, 21), (31, 32), (2, 2)],
        "{scores:#?}"
    );
    assert_eq!((total(|s| s.idle), total(|s| s.idle_mismatched)), (25, 0));
    assert_eq!(total(|s| s.skipped), 46);
}

/// Spoils each packet in turn, given its place and that of the next one to go the same way, and
/// lists the intervals that become inexact. Nothing can show that a first or last one is lost.
fn spoil_each(
    recordings: &Recordings,
    spoil: fn(&mut Vec<Sent>, usize, usize),
) -> Vec<(&'static str, usize, Verdict)> {
    let mut blamed = Vec::new();
    for name in LOGS {
        let clean = send(&recordings.read(name), 2, 0.0);
        let known: Vec<_> = score(capture(&clean)).inexact.iter().map(|i| i.t).collect();
        for at in 0..clean.len() {
            let same_way = |&other: &usize| clean[other].direction == clean[at].direction;
            let (Some(_), Some(next)) =
                ((0..at).find(same_way), (at + 1..clean.len()).find(same_way))
            else {
                continue;
            };
            let mut packets = clean.clone();
            spoil(&mut packets, at, next);
            let inexact = score(capture(&packets)).inexact.into_iter();
            let new = inexact.filter(|interval| !known.contains(&interval.t));
            blamed.extend(new.map(|interval| (name, at, interval.verdict)));
        }
    }
    blamed
}

fn no_lost_packet_causes_a_miss(recordings: &Recordings) {
    let blamed = spoil_each(recordings, |packets, at, _| drop(packets.remove(at)));
    // There the run starts in a skipped interval, whose duration is therefore not fitted.
    assert_eq!(blamed, [("logs/running-jump.jsonl", 1, Verdict::Near)]);
}

fn no_late_packet_causes_a_miss(recordings: &Recordings) {
    let blamed = spoil_each(recordings, |packets, at, next| {
        let time = packets[next].time + 0.001;
        let late = packets.remove(at);
        packets.insert(next, late.resent_at(time));
    });
    assert_eq!(blamed, []);
}

fn appended_and_doubled_captures_score_as_the_clean_ones(recordings: &Recordings) {
    let sessions = LOGS.iter().zip(0..);
    let appended: Vec<_> = sessions
        .flat_map(|(name, n)| send(&recordings.read(name), 2, f64::from(n) * 3600.0))
        .collect();
    for packets in [forwarded(&appended), appended] {
        let score = score(capture(&packets));
        assert_eq!((score.exact, score.scored(), score.idle), (65, 66, 25));
    }
}
